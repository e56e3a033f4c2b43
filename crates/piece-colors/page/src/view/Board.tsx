import type { ComponentChildren, JSX } from "preact";

import { FILES, RANKS, SQUARES, count, letterOf, nameOf, roleOf, shadeOf } from "../board";
import { vocabulary } from "../engine";
import type { Man, Men, Square } from "../types";

/** The squares that bear each mark. A mark is a class in `board.css`. */
export type Marks = Record<string, Square[]>;

export function Figurine({ man }: { man: Man }): JSX.Element {
  const [shade, role] = [shadeOf(man), roleOf(man)];
  if (!shade || !role) {
    return (
      <svg class="figurine letter" viewBox="0 0 100 100" aria-hidden="true">
        <text x="50" y="74">
          {letterOf(man)}
        </text>
      </svg>
    );
  }
  const [outline, lines] = vocabulary.figurines[role];
  return (
    <svg class={`figurine shade-${shade}`} viewBox="0 0 100 100" aria-hidden="true">
      <path d={outline} />
      {lines && <path class="lines" d={lines} />}
    </svg>
  );
}

export function squareClass(square: Square, marks: Marks): string {
  const isDark = (square.charCodeAt(0) + square.charCodeAt(1)) % 2 === 0;
  const borne = Object.keys(marks).filter((mark) => marks[mark]?.includes(square));
  return ["square", isDark ? "dark" : "light", ...borne].join(" ");
}

/** The coordinates around a board. */
export function Coordinates({ children }: { children: ComponentChildren }): JSX.Element {
  const labels = (names: string[]): JSX.Element[] =>
    names.map((name) => <span key={name}>{name}</span>);
  return (
    <div class="coordinates">
      <div class="ranks" aria-hidden="true">
        {labels(RANKS)}
      </div>
      {children}
      <div class="files" aria-hidden="true">
        {labels(FILES)}
      </div>
    </div>
  );
}

/** A board to look at. */
export function Diagram({ men, marks }: { men: Men; marks: Marks }): JSX.Element {
  const names = SQUARES.flatMap((square) =>
    men[square] ? `${nameOf(men[square])} ${square}` : [],
  );
  return (
    <div class="board" role="img" aria-label={names.join(", ")}>
      {SQUARES.map((square) => (
        <div key={square} class={squareClass(square, marks)} data-square={square}>
          {men[square] && <Figurine man={men[square]} />}
        </div>
      ))}
    </div>
  );
}

/** What those marks mean that are on the board. */
export function Legend(props: { words: Record<string, string>; marks: Marks }): JSX.Element {
  const shown = Object.entries(props.words).filter(([mark]) => props.marks[mark]?.length);
  return (
    <div class="legend">
      {shown.map(([mark, words]) => (
        <span key={mark}>
          <span class={`square light ${mark}`} /> {words}
        </span>
      ))}
    </div>
  );
}

/** The count of men, as under a printed diagram. */
export function census(men: Men): string {
  const [white, black, gray] = [count(men, "w"), count(men, "b"), count(men, "g")];
  const letters = Object.values(men).filter((man) => man && letterOf(man)).length;
  if (letters > 0) return `${letters} ${letters === 1 ? "letter" : "letters"}`;
  if (gray === 0) return `${white}+${black}`;
  return `${white + black > 0 ? `${white}+${black}, and ` : ""}${gray} ${gray === 1 ? "man" : "men"} of unknown color`;
}
