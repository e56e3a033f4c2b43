// Paragraphs as the items of a list. A passage that has a board shows it on a click.

import type { JSX } from "preact";

import type { Paragraph, Passage, Table } from "../types";
import { Stop } from "./Stepper";
import { type Shown, type Tour, passagesOf } from "./tour";

export function Paragraphs(props: { all: Paragraph[]; tour: Tour; shown: Shown }): JSX.Element {
  const { all, tour, shown } = props;
  const places = new Map(all.flatMap(passagesOf).map((passage, index) => [passage, index]));
  const words = (passage: Passage): JSX.Element => {
    const index = places.get(passage);
    return (
      <>
        {index === undefined ? (
          passage.text
        ) : (
          <Stop shown={shown} tour={tour} index={index} isFirst={index === 0}>
            {passage.text}
          </Stop>
        )}{" "}
      </>
    );
  };
  const item = ({ passages, table, points }: Paragraph, index: number): JSX.Element => (
    <li key={index}>
      {passages.map(words)}
      {table && <Columns {...table} />}
      {points.length > 0 && <ul>{points.map(item)}</ul>}
    </li>
  );
  return <>{all.map(item)}</>;
}

function Columns({ head, rows }: Table): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {head.map((name, at) => (
            <th key={at}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, at) => (
          <tr key={at}>
            {row.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
