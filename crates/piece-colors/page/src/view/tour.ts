// What the large board can step through: the moves of a play, or the passages of some paragraphs.

import type { Signal } from "@preact/signals";

import type { Men, Paragraph, Passage, Play } from "../types";
import type { Marks } from "./Board";

export interface Scene {
  men: Men;
  marks: Marks;
  caption: string;
}

export interface Tour {
  id: string;
  /** What one step of it is called. */
  unit: "move" | "step";
  scenes: Scene[];
}

/** What the large board shows in place of the solution. */
export type Shown = Signal<{ tour: Tour; index: number } | null>;

export function show(shown: Shown, tour: Tour, index: number): void {
  shown.value = { tour, index: Math.max(0, Math.min(index, tour.scenes.length - 1)) };
}

export function isShown(shown: Shown, tour: Tour, index: number): boolean {
  return shown.value?.tour.id === tour.id && shown.value.index === index;
}

export function ofPlay(id: string, { start, frames }: Play): Tour {
  const scenes = frames.map(({ men, squares, open, caption }) => ({
    men,
    marks: { lit: squares, vacant: open },
    caption,
  }));
  return {
    id,
    unit: "move",
    scenes: [{ men: start, marks: {}, caption: "At the start" }, ...scenes],
  };
}

/** Those that have a board, in the order of the text. */
export function passagesOf({ passages, points }: Paragraph): Passage[] {
  return [...passages.filter((it) => it.men), ...points.flatMap(passagesOf)];
}

/** The caption tells where the board is not the one that the paragraph sets out from. */
export function ofParagraphs(id: string, all: Paragraph[], name: (at: number) => string): Tour {
  const scenes = all.flatMap((paragraph, at) =>
    passagesOf(paragraph).map(({ men, squares }) => {
      const isOwn = JSON.stringify(men) === JSON.stringify(paragraph.passages[0]?.men);
      const caption = name(at) + (isOwn ? "" : ", as supposed");
      return { men: men ?? {}, marks: { lit: squares }, caption };
    }),
  );
  return { id, unit: "step", scenes };
}
