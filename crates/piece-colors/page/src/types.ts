// What passes between the page and the library, as JSON. Generated from the crate's `src/page` by
// `cargo test -p piece-colors --features page --lib`. Do not edit.

export type Square = string;
export type Color = "w" | "b";
/** A gray man is of unknown color. */
export type Shade = Color | "g";
export type Role = "K" | "Q" | "R" | "B" | "N" | "P";
/** After a colon stands a letter of a rebus. */
export type Man = `${Shade}${Role}` | `:${string}`;
/** What stands before the `=` of a given. */
export type Key = "white" | "black" | "unknown" | "turn" | "add" | "may-castle" | "last" | "unmoved" | "promoted" | "original" | "promotions" | "came-from" | "promoted-on" | "captured" | "dead" | "fifty-moves" | "cluster" | "mate-in" | "helpmate-in" | "retract" | "intend";

/**
 * It need not pose a problem: a king may be lacking, and a last move may be half typed.
 */
export type Draft = { men: Men,
/**
 * Whether the men are letters.
 */
rebus: boolean, title: string,
/**
 * A FEN's castling and en passant fields, which are exact. `?` is unknown.
 */
fields: Array<string>, missing: Array<Missing>,
/**
 * What the commas part after each other key. Last moves are in the user's letters.
 */
givens: Partial<Record<Key, string[]>>,
/**
 * The givens that the form cannot show.
 */
rest: Array<string>, };

/**
 * What the program would print or write.
 */
export type Files = { svg: string, print: string, tex: string, pgn: string, txt: string, json: string, };

export type Frame = {
/**
 * As the list has it, where it may stand for several moves.
 */
text: string,
/**
 * The move that the board shows.
 */
caption: string, squares: Array<string>,
/**
 * Where it is not known what was uncaptured.
 */
open: Array<string>, men: Men, };

export type LetterSet = { name: string,
/**
 * From the king down to the pawn.
 */
alphabet: string,
/**
 * Kinds of last moves: as the line has them, and in plain words.
 */
lastMoves: Array<[string, string]>, };

export type Men = Partial<Record<Square, Man>>;

export type Missing = { color: Color | null, role: Role | null, square: string | null, };

/**
 * What a search sends while it runs. An interim report is worded as if it had stopped there.
 */
export type News = { "kind": "progress", activity: string, } | { "kind": "interim", report: Report, } | { "kind": "final", report: Report, };

export type Notice = { text: string, remedies: Array<Remedy>, };

export type Paragraph = { passages: Array<Passage>, table: Table | null, points: Array<Paragraph>, };

export type ParsedLine = {
/**
 * Absent if not even the diagram can be read.
 */
draft: Draft | null, fault: Notice | null,
/**
 * Whether the diagram is a FEN with both capitals and small letters.
 */
hasBothCases: boolean,
/**
 * Whether the text is meant as a whole diagram in some letters, and not as a part of one.
 */
isPosition: boolean, command: string, };

export type Passage = { text: string, squares: Array<string>,
/**
 * The position that it speaks of, if it has one to show.
 */
men: Men | null, };

export type Play = { heading: string | null, start: Men, frames: Array<Frame>, remarks: string | null, standing: Standing | null, };

/**
 * Some plays under one heading.
 */
export type Plays = { name: string, plays: Array<Play>, leftOut: number, };

/**
 * The fields after `line` are the program's flags.
 */
export type Query = { line: string, colored: boolean, rebus: boolean,
/**
 * English unless it is chosen.
 */
letters: string | null, lastMoves: number, facts: boolean, history: boolean, vary: boolean, retroplay: boolean, explain: boolean, why: string | null, noProof: boolean, timeLimit: number, max: number, };

/**
 * A button, and what it asks instead.
 */
export type Remedy = { label: string, query: Query, };

export type Report = { title: string | null, question: string, verdict: string, notices: Array<Notice>, standing: Standing, diagram: Men, settled: Array<string>, unsettled: Array<string>,
/**
 * What holds for all solutions, listed or not.
 */
notes: Array<Paragraph>, solutions: Array<Solution>, solutionsLeftOut: number, steps: Array<Paragraph>,
/**
 * Whether reasons are due, and have not been looked for yet.
 */
awaitsReasons: boolean, remark: string | null, versions: Versions | null, files: Files, };

export type Solution = { men: Men, added: Array<string>, placement: string, caption: string, standing: Standing,
/**
 * Its mates, its facts, its history and its release.
 */
notes: Array<Paragraph>, plays: Array<Plays>,
/**
 * They come after the reasons.
 */
games: Array<Plays>,
/**
 * For a composer whose problem has several solutions.
 */
intend: Remedy | null, };

export type Standing = "proved" | "undecided" | "refuted";

export type Table = { head: Array<string>, rows: Array<Array<string>>, };

export type Version = { men: Men, changed: Array<string>, text: string, query: Query, };

export type Versions = {
/**
 * What they show of the problem itself.
 */
notes: Array<Paragraph>,
/**
 * The most promising first.
 */
listed: Array<Version>, };

export type Vocabulary = {
/**
 * Each man's outline and inner lines, as SVG paths.
 */
figurines: Record<Role, [string, string]>,
/**
 * What the form calls the controls of the keys.
 */
controls: Partial<Record<Key, string>>,
/**
 * The default comes first.
 */
letterSets: [LetterSet, LetterSet, LetterSet, LetterSet], };

/**
 * A line, and the flag with which to read it.
 */
export type Written = { line: string,
/**
 * Absent for a rebus, whose board does not tell.
 */
colored?: boolean, };
