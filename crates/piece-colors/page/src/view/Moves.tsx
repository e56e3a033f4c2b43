// Stepping through a game, a retro-play or a line of last moves.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Play } from "../types";
import { Badge } from "./Badge";
import type { Focus, Position } from "./focus";

/** Each button has its name, its key, its icon, and the number of moves that it leads to. */
const BUTTONS: [string, string, string, (moves: number) => number][] = [
  ["Start", "Home", "M7 6v12M17 6l-6 6 6 6", () => 0],
  ["Previous move", "ArrowLeft", "M15 6l-6 6 6 6", (moves) => moves - 1],
  ["Next move", "ArrowRight", "M9 6l6 6-6 6", (moves) => moves + 1],
  ["End", "End", "M17 6v12M7 6l6 6-6 6", () => Infinity],
];

export function at(id: string, play: Play, wanted: number): Position {
  const moves = Math.max(0, Math.min(wanted, play.frames.length));
  const frame = play.frames[moves - 1];
  if (!frame) return { id, play, moves, men: play.start, marks: {}, caption: "At the start" };
  const { men, squares, open, caption } = frame;
  return { id, play, moves, men, marks: { lit: squares, vacant: open }, caption };
}

function stepByKey(event: KeyboardEvent, focus: Focus): void {
  const shown = focus.value;
  const go = BUTTONS.find(([, key]) => key === event.key)?.[3];
  if (!go || !shown || !("play" in shown) || event.altKey || event.metaKey) return;
  event.preventDefault();
  focus.value = at(shown.id, shown.play, go(shown.moves));
}

export function Moves({ id, play, focus }: { id: string; play: Play; focus: Focus }): JSX.Element {
  const shown = focus.value;
  const current = shown?.id === id && "play" in shown ? shown.moves : null;
  return (
    <div class="play" onKeyDown={(event) => stepByKey(event, focus)}>
      <p class="moves">
        {play.heading && <span class="heading">{play.heading} </span>}
        {play.frames.map(({ text }, index) => (
          <>
            <button
              // One stop for the Tab key; the arrow keys do the rest.
              tabIndex={index === 0 ? 0 : -1}
              aria-current={current === index + 1}
              onClick={() => (focus.value = at(id, play, index + 1))}
            >
              {text}
            </button>{" "}
          </>
        ))}
        {play.remarks && <span class="remarks">{play.remarks}</span>}
      </p>
      {play.standing && <Badge standing={play.standing} />}
    </div>
  );
}

export function Stepper({ position, focus }: { position: Position; focus: Focus }): JSX.Element {
  const { id, play, moves } = position;
  const stepper = useRef<HTMLDivElement>(null);
  // It may take the place of the button that called for it, and then of that button's focus.
  useLayoutEffect(() => {
    const next = stepper.current?.querySelector<HTMLElement>("[aria-label='Next move']");
    if (!document.activeElement?.closest(".play")) next?.focus({ preventScroll: true });
  }, []);
  return (
    <div ref={stepper} class="stepper" onKeyDown={(event) => stepByKey(event, focus)}>
      {BUTTONS.map(([name, , icon, go]) => {
        const target = at(id, play, go(moves));
        return (
          <button
            key={name}
            aria-label={name}
            aria-disabled={target.moves === moves}
            onClick={() => (focus.value = target)}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={icon} />
            </svg>
          </button>
        );
      })}
    </div>
  );
}
