// The problem that is being set up. The line and the draft follow each other.

import { computed, signal } from "@preact/signals";

import { read, write } from "../engine";
import type { Draft, Man, Query, Square } from "../types";
import { DEFAULTS } from "./link";

interface Problem {
  query: Query;
  /** Kept beside the line, so that the board stays while a line is half typed. */
  draft: Draft;
}

const EMPTY: Draft = {
  men: {},
  title: "",
  turn: null,
  fields: [],
  missing: [],
  mayCastle: [],
  last: [],
  unmoved: [],
  promoted: [],
  original: [],
  promotions: null,
  dead: null,
  fiftyMoves: false,
  mateIn: null,
  rest: [],
};

const problem = signal<Problem>({ query: DEFAULTS, draft: EMPTY });
const earlier = signal<Problem[]>([]);
/** A run of keystrokes in one field is undone at once. */
let typingIn: string | undefined;

export const query = computed(() => problem.value.query);
export const draft = computed(() => problem.value.draft);
export const reading = computed(() => read(query.value));
export const canUndo = computed(() => earlier.value.length > 0);

function become(next: Problem, field?: string): void {
  if (field === undefined || field !== typingIn) earlier.value = [...earlier.value, problem.value];
  typingIn = field;
  problem.value = next;
}

export function undo(): void {
  problem.value = earlier.value.at(-1) ?? problem.value;
  earlier.value = earlier.value.slice(0, -1);
  typingIn = undefined;
}

export function forgetUndo(): void {
  earlier.value = [];
}

export function load(next: Query): void {
  become({ query: next, draft: read(next).draft ?? EMPTY });
}

export function clear(): void {
  const { letters, noProof, timeLimit, max, explain } = query.value;
  load({ ...DEFAULTS, letters, noProof, timeLimit, max, explain });
}

export function ask(flags: Partial<Query>): void {
  become({ query: { ...query.value, ...flags }, draft: draft.value });
}

/** Changes the line or the way to read it, and lets the board follow. */
export function reread(change: Partial<Query>, field?: string): void {
  const next = { ...query.value, ...change };
  const parts = read(next).draft ?? draft.value;
  become({ query: forMen(next, parts), draft: parts }, field);
}

/** A FEN in both cases is meant in colors, and one in a single case is not, until told otherwise. */
export function type(line: string): void {
  const { hasBothCases } = read({ ...query.value, line });
  const isNewKind = hasBothCases !== reading.value.hasBothCases;
  reread({ line, colored: isNewKind ? hasBothCases : query.value.colored }, "line");
}

/** A line that makes sense is translated. Any other may have been waiting for these letters. */
export function useLetters(letters: string): void {
  const translated = reading.value.fault ? {} : write(draft.value, query.value.letters, letters);
  reread({ ...translated, letters });
}

/** Changes the board or the form, and lets the line follow. */
export function edit(change: Partial<Draft>, field?: string): void {
  const next = { ...draft.value, ...change };
  const line = write(next, query.value.letters);
  become({ query: forMen({ ...query.value, ...line }, next), draft: next }, field);
}

/** Puts a man on a square or empties it. A man who comes `from` a square brings his marks. */
export function put(square: Square, man: Man | undefined, from?: Square): void {
  const { men, unmoved, promoted, original } = draft.value;
  const isSameMan = !from && men[square]?.[1] === man?.[1];
  const follow = (marks: Square[]): Square[] =>
    marks.filter((it) => isSameMan || it !== square).map((it) => (it === from ? square : it));
  edit({
    men: { ...men, ...(from && { [from]: undefined }), [square]: man },
    unmoved: follow(unmoved),
    promoted: follow(promoted),
    original: follow(original),
  });
}

/** A question about a man who has left becomes one about all. */
function forMen(asked: Query, { men }: Draft): Query {
  return asked.why && !men[asked.why] ? { ...asked, why: null, explain: true } : asked;
}
