// The one history of problem and answer. Its present step is all that the page shows.

import { type Signal, computed, signal } from "@preact/signals";

import type { Query } from "../types";
import { DEFAULTS } from "./link";
import { type Search, stopAllBut } from "./search";

export interface Step {
  query: Query;
  /** Whether the user has said how to take a FEN's capitals, so that his typing leaves that be. */
  isCaseChosen: boolean;
  /** The latest answer on this problem. The steps that edit the problem share it. */
  search: Signal<Search> | null;
}

export interface Timeline {
  /** In both lists the step that is nearest to the present comes first. */
  past: Step[];
  present: Step;
  future: Step[];
}

/** How far Undo reaches, and how many answers it keeps on the way. One may take megabytes. */
const MOST_STEPS = 500;
const MOST_ANSWERS = 20;

export const timeline = signal<Timeline>({
  past: [],
  present: { query: DEFAULTS, isCaseChosen: false, search: null },
  future: [],
});
export const present = computed(() => timeline.value.present);
export const query = computed(() => present.value.query);
export const search = computed(() => present.value.search?.value ?? null);

/** The run of keystrokes that made the present step. The same run goes on in that step. */
let openRun: string | undefined;

function go(next: Timeline, run?: string): void {
  openRun = run;
  stopAllBut(next.present.search);
  timeline.value = next;
}

function bounded(past: Step[]): Step[] {
  const answers = [...new Set(past.map((step) => step.search))];
  const kept = new Set(answers.slice(0, MOST_ANSWERS));
  const recent = past.slice(0, MOST_STEPS);
  return recent.map((step) => (kept.has(step.search) ? step : { ...step, search: null }));
}

export function record(change: Partial<Step>, run?: string): void {
  const { past, present } = timeline.value;
  const next = { ...present, ...change };
  const isSame =
    next.search === present.search && JSON.stringify(next.query) === JSON.stringify(present.query);
  if (isSame) return;
  const goesOn = run !== undefined && run === openRun;
  go({ past: goesOn ? past : bounded([present, ...past]), present: next, future: [] }, run);
}

/** Gives the present step an answer. One to the same question stays as a step of its own. */
export function attach(answer: Signal<Search>): void {
  const { search: old, query } = present.value;
  if (JSON.stringify(old?.value.query) === JSON.stringify(query)) record({ search: answer });
  else go({ ...timeline.value, present: { ...present.value, search: answer } });
}

export function undo(): void {
  const { past, present, future } = timeline.value;
  if (past[0]) go({ past: past.slice(1), present: past[0], future: [present, ...future] });
}

export function redo(): void {
  const { past, present, future } = timeline.value;
  if (future[0]) go({ past: [present, ...past], present: future[0], future: future.slice(1) });
}

/** The name of the run that a change of text belongs to. Only single keystrokes make runs. */
export function runOf(field: string, before: string, after: string): string | undefined {
  const [shorter, longer] = before.length < after.length ? [before, after] : [after, before];
  let at = 0;
  while (at < shorter.length && shorter[at] === longer[at]) at += 1;
  const isKeystroke = longer !== shorter && longer.slice(at + 1) === shorter.slice(at);
  return isKeystroke ? `${field} ${longer === after ? "grows" : "shrinks"}` : undefined;
}
