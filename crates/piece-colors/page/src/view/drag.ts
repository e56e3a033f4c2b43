// Carrying a man with the mouse or a finger.

import { signal } from "@preact/signals";

import { put } from "../state/problem";
import type { Man, Square } from "../types";

/** A press that strays no further, in pixels, is a click. */
const SLACK = 6;

export const carried = signal<{ man: Man; from?: Square; x: number; y: number } | null>(null);

function squareAt({ clientX, clientY }: PointerEvent): Square | undefined {
  const under = document.elementFromPoint(clientX, clientY);
  return under?.closest<HTMLElement>(".editor [data-square]")?.dataset.square;
}

/** Follows a press on a man of the palette, or of the board. Off the board he is gone. */
export function pickUp(press: PointerEvent, man: Man, from?: Square): void {
  if (press.button !== 0 || !press.isPrimary) return;
  const listening = new AbortController();
  const letGo = (): void => {
    listening.abort();
    carried.value = null;
  };
  const follow = ({ clientX: x, clientY: y }: PointerEvent): void => {
    const isFar = Math.hypot(x - press.clientX, y - press.clientY) > SLACK;
    if (isFar || carried.value) carried.value = { man, from, x, y };
  };
  const drop = (release: PointerEvent): void => {
    const to = squareAt(release);
    if (carried.value && to !== from) {
      if (to) put(to, man, from);
      else if (from) put(from, undefined);
    }
    letGo();
  };
  addEventListener("pointermove", follow, { signal: listening.signal });
  addEventListener("pointerup", drop, { signal: listening.signal });
  addEventListener("pointercancel", letGo, { signal: listening.signal });
}
