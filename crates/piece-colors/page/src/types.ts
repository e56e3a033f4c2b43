// What passes between the page and the library, as JSON. Generated from the crate's `src/page` by
// `cargo test -p piece-colors --features page --lib`. Do not edit.

export type Square = string;
export type Color = "w" | "b";
/** A gray man is of unknown color. */
export type Shade = Color | "g";
export type Role = "K" | "Q" | "R" | "B" | "N" | "P";
export type Man = `${Shade}${Role}`;

/**
 * It need not pose a problem: a king may be lacking, and a last move may be half typed.
 */
export type Draft = { men: Men, title: string, turn: Color | null,
/**
 * A FEN's castling and en passant fields, which are exact. `?` is unknown.
 */
fields: Array<string>, missing: Array<Missing>, mayCastle: Array<string>,
/**
 * As the user writes them, in his letters.
 */
last: Array<string>, unmoved: Array<string>, promoted: Array<string>, original: Array<string>, promotions: number | null, dead: "no" | "yes" | "ignore" | null, fiftyMoves: boolean, mateIn: number | null,
/**
 * The givens that the form cannot show.
 */
rest: Array<string>, };

/**
 * What the program would print or write.
 */
export type Files = { svg: string, pgn: string, txt: string, json: string, };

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

export type Paragraph = { text: string, squares: Array<string>, points: Array<Paragraph>, };

export type ParsedLine = {
/**
 * Absent if not even the diagram can be read.
 */
draft: Draft | null, fault: string | null,
/**
 * Whether the diagram is a FEN with both capitals and small letters.
 */
hasBothCases: boolean, command: string, };

export type Play = { heading: string | null, start: Men, frames: Array<Frame>, remarks: string | null, standing: Standing | null, };

/**
 * The fields after `line` are the program's flags.
 */
export type Query = { line: string, colored: boolean,
/**
 * English unless it is chosen.
 */
letters: string | null, lastMoves: number, facts: boolean, retroplay: boolean, explain: boolean, why: string | null, noProof: boolean, timeLimit: number, max: number, };

export type Report = { title: string | null, question: string, verdict: string,
/**
 * What the answer rests on that may not be meant: the reading of the FEN, or the dead rule.
 */
notices: Array<string>, standing: Standing, diagram: Men, settled: Array<string>, unsettled: Array<string>,
/**
 * What holds for all solutions, listed or not.
 */
notes: Array<Paragraph>, solutions: Array<Solution>, solutionsLeftOut: number, steps: Array<Step>, remark: string | null, files: Files, };

export type Solution = { men: Men, added: Array<string>, placement: string, caption: string, standing: Standing,
/**
 * Its mates, its facts and its release.
 */
notes: Array<Paragraph>, game: Play | null, lastMoves: Array<Play>, lastMovesLeftOut: number, retroplay: Array<Play>, };

export type Standing = "proved" | "undecided" | "refuted";

export type Step = {
/**
 * The diagram with the colors that are known before this step, and after it.
 */
before: Men, after: Men, paragraph: Paragraph, };

export type Vocabulary = {
/**
 * Each man's outline and inner lines, as SVG paths.
 */
figurines: Record<Role, [string, string]>,
/**
 * The default comes first.
 */
letterSets: [LetterSet, LetterSet, LetterSet, LetterSet], };

/**
 * A line, and the flag with which to read it.
 */
export type Written = { line: string, colored: boolean, };
