// The problem that is being set up. Its line is the one truth: the board and the form show what
// the line says, and change it by writing another.

import { computed } from "@preact/signals";

import { read, write } from "../engine";
import type { Draft, Key, Man, Query, Square } from "../types";
import { attach, present, query, record, runOf } from "./history";
import { start } from "./search";

const EMPTY: Draft = {
  men: {},
  rebus: false,
  title: "",
  fields: [],
  missing: [],
  givens: {},
  rest: [],
};
/** The givens whose items begin with the square of a man. */
const OF_MEN: Key[] = [
  "unmoved",
  "promoted",
  "original",
  "came-from",
  "promoted-on",
  "white",
  "black",
];

export const reading = computed(() => read(query.value));
/** A line without a diagram that can be read has nothing to show, and nothing to edit. */
export const isEditable = computed(() => reading.value.draft !== null);
export const draft = computed(() => reading.value.draft ?? EMPTY);

export function given(key: Key): string[] {
  return draft.value.givens[key] ?? [];
}

/** A question about a man who has left becomes one about all. */
export function forMen(asked: Query): Query {
  if (!asked.why) return asked;
  const parts = read(asked).draft;
  const isThere = parts?.men[asked.why] ?? parts?.missing.some((it) => it.square === asked.why);
  return isThere === false ? { ...asked, why: null, explain: true } : asked;
}

export function ask(flags: Partial<Query>, run?: string): void {
  record({ query: forMen({ ...query.value, ...flags }) }, run);
}

export function solve(): void {
  if (!reading.value.fault) attach(start(query.value));
}

export function solveInstead(asked: Query): void {
  ask(asked);
  solve();
}

/** A FEN in both cases is meant in colors, and one in a single case is not, until told otherwise. */
export function type(line: string): void {
  const old = query.value;
  const isCaseChosen = present.value.isCaseChosen || old.colored !== reading.value.hasBothCases;
  const colored = isCaseChosen || old.rebus ? old.colored : read({ ...old, line }).hasBothCases;
  record({ query: forMen({ ...old, line, colored }), isCaseChosen }, runOf("line", old.line, line));
}

export function chooseCase(colored: boolean): void {
  record({ query: { ...query.value, colored }, isCaseChosen: true });
}

/** The men of a diagram become the letters of its FEN. */
export function chooseRebus(rebus: boolean): void {
  const old = query.value;
  const fen = rebus && isEditable.value ? write(draft.value, old.letters) : {};
  const colored = !rebus && reading.value.hasBothCases;
  record({ query: { ...old, ...fen, rebus, colored }, isCaseChosen: false });
}

/** The same men in other letters. A line that cannot be read may have been waiting for them. */
export function inLetters(asked: Query, letters: string | null): Query {
  const parts = letters !== asked.letters && asked.line !== "" && read(asked).draft;
  return { ...asked, ...(parts && write(parts, asked.letters, letters)), letters };
}

export function edit(change: Partial<Draft>, run?: string): void {
  if (!isEditable.value) return;
  const line = write({ ...draft.value, ...change }, query.value.letters);
  record({ query: forMen({ ...query.value, ...line }), isCaseChosen: false }, run);
}

/** An empty list takes a given away. */
export function give(change: Draft["givens"], run?: string): void {
  edit({ givens: { ...draft.value.givens, ...change } }, run);
}

/** Puts a man on a square or empties it. A man who comes `from` a square brings his givens. */
export function put(square: Square, man: Man | undefined, from?: Square): void {
  const { men, givens } = draft.value;
  if (!man && !men[square]) return;
  const isSameMan = !from && men[square]?.[1] === man?.[1];
  const follow = (key: Key): [Key, string[]] => {
    const kept = given(key).filter((it) => isSameMan || !it.startsWith(square));
    return [key, kept.map((it) => (from && it.startsWith(from) ? it.replace(from, square) : it))];
  };
  // An intended man is written as `wKe5`.
  const isTouched = (it: string): boolean =>
    /^[wb][A-Z]/.test(it) && [square, from].includes(it.slice(2));
  const intend = given("intend").filter((it) => !isTouched(it));
  edit({
    men: { ...men, ...(from && { [from]: undefined }), [square]: man },
    givens: { ...givens, ...Object.fromEntries(OF_MEN.map(follow)), intend },
  });
}
