// What passes between the page and the library, as JSON. `src/page` of the crate has the originals.

export type Square = string;
export type Color = "w" | "b";
/** A gray man is of unknown color. */
export type Shade = Color | "g";
export type Role = "K" | "Q" | "R" | "B" | "N" | "P";
export type Man = `${Shade}${Role}`;
export type Men = Partial<Record<Square, Man>>;

/** A line and its flags: all that a link holds. */
export interface Query {
  line: string;
  colored: boolean;
  /** English unless it is chosen. */
  letters: string | null;
  lastMoves: number;
  facts: boolean;
  retroplay: boolean;
  explain: boolean;
  why: Square | null;
  noProof: boolean;
  timeLimit: number;
  max: number;
}

export type Written = Pick<Query, "line" | "colored">;

/** A line taken apart for the board and the form. It need not pose a problem yet. */
export interface Draft {
  men: Men;
  title: string;
  turn: Color | null;
  /** A FEN's castling and en passant fields, which are exact. `?` is unknown. */
  fields: string[];
  missing: Missing[];
  mayCastle: string[];
  last: string[];
  unmoved: Square[];
  promoted: Square[];
  original: Square[];
  promotions: number | null;
  dead: "no" | "yes" | "ignore" | null;
  mateIn: number | null;
  /** Givens that the form cannot show. */
  rest: string[];
}

export interface Missing {
  color: Color | null;
  role: Role | null;
  square: Square | null;
}

export interface Reading {
  /** Absent if not even the diagram can be read. */
  draft: Draft | null;
  fault: string | null;
  /** Whether the diagram is a FEN with both capitals and small letters. */
  hasBothCases: boolean;
  command: string;
}

export interface Vocabulary {
  /** Each man's outline and inner lines, as SVG paths. */
  figurines: Record<Role, [string, string]>;
  /** The default comes first. */
  letterSets: [LetterSet, ...LetterSet[]];
}

export interface LetterSet {
  name: string;
  /** In the order of `ROLES`. */
  alphabet: string;
  /** Kinds of last moves: as the line has them, and in plain words. */
  lastMoves: [string, string][];
}

export type Standing = "proved" | "undecided" | "refuted";

export interface Report {
  title: string | null;
  question: string;
  verdict: string;
  /** What the answer rests on that may not be meant: the reading of the FEN, or the dead rule. */
  notices: string[];
  standing: Standing;
  diagram: Men;
  settled: Square[];
  unsettled: Square[];
  notes: Paragraph[];
  solutions: Solution[];
  solutionsLeftOut: number;
  steps: Step[];
  remark: string | null;
  files: Record<"svg" | "pgn" | "txt" | "json", string>;
}

export interface Solution {
  men: Men;
  added: Square[];
  placement: string;
  caption: string;
  standing: Standing;
  notes: Paragraph[];
  game: Play | null;
  lastMoves: Play[];
  lastMovesLeftOut: number;
  retroplay: Play[];
}

/** Moves to step through, forwards or backwards in time. */
export interface Play {
  heading: string | null;
  start: Men;
  frames: Frame[];
  remarks: string | null;
  standing: Standing | null;
}

export interface Frame {
  text: string;
  caption: string;
  squares: Square[];
  /** Where it is not known what was uncaptured. */
  open: Square[];
  men: Men;
}

export interface Step {
  /** The diagram with the colors that are known before this step, and after it. */
  before: Men;
  after: Men;
  paragraph: Paragraph;
}

export interface Paragraph {
  text: string;
  squares: Square[];
  points: Paragraph[];
}

/** What a search sends while it runs. An `interim` report is worded as if it had stopped there. */
export type News =
  | { kind: "progress"; activity: string }
  | { kind: "interim"; report: Report }
  | { kind: "final"; report: Report };
