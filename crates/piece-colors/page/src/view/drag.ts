// Carrying a man with the mouse, or with a finger that has rested on him. A finger that moves at
// once scrolls the page.

import { signal } from "@preact/signals";

import { put } from "../state/problem";
import type { Man, Square } from "../types";

/** A press that strays no further, in pixels, is a click. */
const SLACK = 6;
const REST_MS = 400;

export const carried = signal<{ man: Man; from?: Square; x: number; y: number } | null>(null);

function squareAt({ clientX, clientY }: PointerEvent): Square | undefined {
  const under = document.elementFromPoint(clientX, clientY);
  return under?.closest<HTMLElement>(".editor [data-square]")?.dataset.square;
}

/** Keeps the browser from scrolling, or from showing its menu, while a man is carried. */
export function holdStill(event: Event): void {
  if (carried.value) event.preventDefault();
}

/** Follows a press on a man of the palette, or of the board. The mouse can throw him away. */
export function pickUp(press: PointerEvent, man: Man, from?: Square): void {
  if (press.button !== 0 || !press.isPrimary) return;
  const isMouse = press.pointerType === "mouse";
  const listening = new AbortController();
  const carry = ({ clientX: x, clientY: y }: PointerEvent): void => {
    carried.value = { man, from, x, y };
  };
  const resting = isMouse ? undefined : setTimeout(() => carry(press), REST_MS);
  const letGo = (): void => {
    clearTimeout(resting);
    listening.abort();
    carried.value = null;
  };
  const follow = (move: PointerEvent): void => {
    const isFar = Math.hypot(move.clientX - press.clientX, move.clientY - press.clientY) > SLACK;
    if (carried.value || (isFar && isMouse)) carry(move);
    else if (isFar) letGo();
  };
  const drop = (release: PointerEvent): void => {
    const to = squareAt(release);
    if (carried.value && to !== from) {
      if (to) put(to, man, from);
      else if (from && isMouse) put(from, undefined);
    }
    letGo();
  };
  addEventListener("pointermove", follow, { signal: listening.signal });
  addEventListener("pointerup", drop, { signal: listening.signal });
  addEventListener("pointercancel", letGo, { signal: listening.signal });
}
