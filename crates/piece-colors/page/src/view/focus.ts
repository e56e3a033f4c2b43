import type { Signal } from "@preact/signals";

import type { Men, Play } from "../types";
import type { Marks } from "./Board";

/** A paragraph of the explanation, on the board. */
export interface Passage {
  id: string;
  men: Men;
  marks: Marks;
  caption: string;
}

/** The board after so many moves of a play. */
export interface Position extends Passage {
  play: Play;
  moves: number;
}

/** What the large board shows in place of the solution. */
export type Focus = Signal<Position | Passage | null>;
