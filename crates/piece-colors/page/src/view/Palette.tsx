import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";

import { ROLES, letterOf, nameOf, otherCase } from "../board";
import { draft } from "../state/problem";
import type { Man, Shade } from "../types";
import { Figurine } from "./Board";
import { pickUp } from "./drag";

type Action = "move" | "recolor" | "remove";

/** What a click on the board does: one of the actions, or putting this man. */
export const tool = signal<Action | Man>("move");

/** Each row has the men of one shade, and an action with its icon. */
const ROWS: [Shade, Action, string][] = [
  ["w", "move", "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3"],
  ["b", "recolor", "M12 4a8 8 0 0 0 0 16 8 8 0 0 0 0-16v16M14 5v14M16 6v12M18 8v8"],
  ["g", "remove", "M6 6l12 12M18 6L6 18"],
];

// No man gets into a rebus, and no letter among men.
computed(() => draft.value.rebus).subscribe(() => (tool.value = "move"));

/** A rebus has capitals in place of the white men, and small letters in place of the black. */
function menOf(shade: Shade): Man[] {
  if (!draft.value.rebus) return ROLES.map((role) => `${shade}${role}` as const);
  const used = Object.values(draft.value.men).map((man) => (man && letterOf(man)) ?? "A");
  const all = new Set([...used.map((it) => it.toUpperCase()), "A", "B", "C", "D", "E", "F"]);
  const capitals = [...all].slice(0, ROLES.length).sort();
  const letters = { w: capitals, b: capitals.map(otherCase), g: [] }[shade];
  return letters.map((letter) => `:${letter}` as const);
}

export function Palette(): JSX.Element {
  return (
    <div class="palette" role="group" aria-label="Palette">
      {ROWS.map(([shade, action, icon]) => (
        <>
          {menOf(shade).map((man) => (
            <Pick key={man} man={man} />
          ))}
          <button
            class="action"
            aria-pressed={tool.value === action}
            onClick={() => (tool.value = action)}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={icon} />
            </svg>
            {action}
          </button>
        </>
      ))}
    </div>
  );
}

function Pick({ man }: { man: Man }): JSX.Element {
  return (
    <button
      class="pick"
      aria-label={nameOf(man)}
      title={nameOf(man)}
      aria-pressed={tool.value === man}
      onClick={() => (tool.value = tool.value === man ? "move" : man)}
      onPointerDown={(press) => pickUp(press, man)}
    >
      <Figurine man={man} />
    </button>
  );
}
