import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { FILES, RANKS, ROLES, beside, nameOf, recolored, roleOf } from "../board";
import { letterSet } from "../engine";
import { canUndo, clear, draft, edit, put, query, undo } from "../state/problem";
import type { Shade, Square } from "../types";
import { Coordinates, Figurine, census, squareClass } from "./Board";
import { Palette, tool } from "./Palette";
import { carried, pickUp } from "./drag";

const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The square that the keyboard acts on. */
const cursor = signal<Square>("e4");
/** The first click of a move in two clicks. */
const lifted = signal<Square | null>(null);
tool.subscribe(() => (lifted.value = null));
/** A typed man has the shade of the one typed before. */
let typedShade: Shade = "g";

function click(square: Square): void {
  const { men } = draft.value;
  const [man, from] = [men[square], lifted.value];
  lifted.value = null;
  switch (tool.value) {
    case "move":
      if (!from || !men[from]) lifted.value = man ? square : null;
      else if (from !== square) put(square, men[from], from);
      break;
    case "recolor":
      if (man) put(square, recolored(man));
      break;
    case "remove":
      if (man) put(square, undefined);
      break;
    default:
      put(square, man === tool.value ? undefined : tool.value);
  }
}

/** Whether the key meant something. */
function press(key: string, square: Square, board: HTMLElement): boolean {
  const man = draft.value.men[square];
  const arrow = ARROWS[key];
  const { alphabet } = letterSet(query.value.letters);
  const role = ROLES.find((_, index) => alphabet[index] === key.toUpperCase());
  if (arrow) {
    const next = beside(square, ...arrow) ?? square;
    board.querySelector<HTMLElement>(`[data-square=${next}]`)?.focus();
  } else if (role) {
    const typed = man && roleOf(man) === role ? recolored(man) : (`${typedShade}${role}` as const);
    typedShade = typed[0] as Shade;
    put(square, typed);
  } else if (key === "Enter" || key === " ") click(square);
  else if (key === "Delete" || key === "Backspace") put(square, undefined);
  else return false;
  return true;
}

export function Editor(): JSX.Element {
  const { men, title } = draft.value;
  return (
    <div class="editor">
      <textarea
        class="title"
        rows={2}
        aria-label="Title"
        placeholder="Composer and source"
        value={title}
        onInput={({ currentTarget }) =>
          edit({ title: currentTarget.value.replaceAll("\n", " ") }, "title")
        }
      />
      <Coordinates>
        <div
          class="board"
          role="grid"
          aria-label="Diagram"
          aria-describedby="keys"
          onKeyDown={(event) => {
            if (event.ctrlKey || event.metaKey || event.altKey) return;
            if (press(event.key, cursor.value, event.currentTarget)) event.preventDefault();
          }}
        >
          {RANKS.map((rank) => (
            <div key={rank} role="row">
              {FILES.map((file) => (
                <Cell key={file} square={file + rank} />
              ))}
            </div>
          ))}
        </div>
      </Coordinates>
      <div class="under">
        <span class="caption">{census(men)}</span>
        <button class="quiet" disabled={!canUndo.value} onClick={undo}>
          Undo
        </button>
        <button class="quiet" onClick={clear}>
          Clear
        </button>
      </div>
      <Palette />
      <p class="hint">
        Choose a man and then his squares, or drag him. Gray men are of unknown color.{" "}
        <span id="keys">
          Or type on the board: arrows move, a letter puts a man and then recolors him, Delete
          removes him.
        </span>
      </p>
      <Carried />
    </div>
  );
}

function Cell({ square }: { square: Square }): JSX.Element {
  const { men, missing, unmoved, promoted, original } = draft.value;
  const man = men[square];
  const marks = {
    lit: lifted.value ? [lifted.value] : [],
    left: carried.value?.from ? [carried.value.from] : [],
    vacant: missing.flatMap((it) => it.square ?? []),
    unmoved,
    promoted,
    original,
  };
  return (
    <div
      role="gridcell"
      class={squareClass(square, marks)}
      data-square={square}
      aria-label={man ? `${square}, ${nameOf(man)}` : square}
      aria-selected={lifted.value === square}
      tabIndex={cursor.value === square ? 0 : -1}
      onFocus={() => (cursor.value = square)}
      onClick={() => click(square)}
      onPointerDown={(event) => man && pickUp(event, man, square)}
    >
      {man && <Figurine man={man} />}
    </div>
  );
}

function Carried(): JSX.Element | null {
  if (!carried.value) return null;
  const { man, x, y } = carried.value;
  return (
    <div class="carried" style={{ left: `${x}px`, top: `${y}px` }}>
      <Figurine man={man} />
    </div>
  );
}
