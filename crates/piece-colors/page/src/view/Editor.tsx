import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { FILES, RANKS, ROLES, beside, nameOf, recolored, roleOf } from "../board";
import { letterSet } from "../engine";
import { query, redo, runOf, timeline, undo } from "../state/history";
import { clear } from "../state/opening";
import { draft, edit, given, isEditable, put } from "../state/problem";
import type { Shade, Square } from "../types";
import { Coordinates, Figurine, Legend, type Marks, census, squareClass } from "./Board";
import { Palette, tool } from "./Palette";
import { useTyping } from "./controls";
import { carried, holdStill, pickUp } from "./drag";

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
query.subscribe(() => (lifted.value = null));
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
  } else if (draft.value.rebus && /^[\p{Lu}\p{Ll}]$/u.test(key)) {
    put(square, `:${key}`);
  } else if (role) {
    const typed = man && roleOf(man) === role ? recolored(man) : (`${typedShade}${role}` as const);
    typedShade = typed[0] as Shade;
    put(square, typed);
  } else if (key === "Enter" || key === " ") click(square);
  else if (key === "Delete" || key === "Backspace") put(square, undefined);
  else return false;
  return true;
}

function marks(): Marks {
  return {
    lit: lifted.value ? [lifted.value] : [],
    left: carried.value?.from ? [carried.value.from] : [],
    vacant: draft.value.missing.flatMap((it) => it.square ?? []),
    unmoved: given("unmoved"),
    promoted: given("promoted"),
    original: given("original"),
  };
}

export function Editor(): JSX.Element {
  const { men, rebus, title } = draft.value;
  const { past, future } = timeline.value;
  const typing = useTyping(title, (text, before) =>
    edit({ title: text.replace(/\s+/g, " ") }, runOf("title", before, text)),
  );
  return (
    <div class="editor" onTouchMove={holdStill} onContextMenu={holdStill}>
      <textarea
        class="title"
        rows={2}
        aria-label="Title"
        placeholder="Composer and source"
        disabled={!isEditable.value}
        {...typing}
      />
      <Coordinates>
        <div
          class="board"
          role="grid"
          aria-label="Diagram"
          aria-describedby="keys"
          aria-disabled={!isEditable.value}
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
        {!isEditable.value && (
          <p class="unread">The problem’s text cannot be read. Mend it there, or press Undo.</p>
        )}
      </Coordinates>
      <div class="under">
        <span class="caption">{census(men)}</span>
        <button class="quiet" aria-disabled={past.length === 0} onClick={undo}>
          Undo
        </button>
        <button class="quiet" aria-disabled={future.length === 0} onClick={redo}>
          Redo
        </button>
        <button class="quiet" onClick={clear}>
          Clear
        </button>
      </div>
      <Palette />
      <Legend words={{ vacant: "a missing man stands here" }} marks={marks()} />
      <p class="hint">
        Choose a man and then his squares, or <span class="by-finger">hold and </span>drag him.{" "}
        {rebus
          ? "Each letter is one kind of man, and each case one side."
          : "Gray men are of unknown color."}{" "}
        <span id="keys">
          Or type on the board: arrows move, a letter puts a man{!rebus && " and then recolors him"}
          , Delete removes him.
        </span>
      </p>
      <Carried />
    </div>
  );
}

function Cell({ square }: { square: Square }): JSX.Element {
  const man = draft.value.men[square];
  return (
    <div
      role="gridcell"
      class={squareClass(square, marks())}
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
