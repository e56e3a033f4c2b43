import type { JSX } from "preact";

import { letterSet, vocabulary } from "../engine";
import { query } from "../state/history";
import { MOST } from "../state/link";
import { ask, inLetters } from "../state/problem";
import { Check, Choice, Count, Fold, Row } from "./controls";

const languages = new Intl.DisplayNames("en", { type: "language" });

export function Settings(): JSX.Element {
  const { letters, timeLimit, max, noProof } = query.value;
  const gist = [
    letterSet(letters).alphabet,
    `${timeLimit} seconds`,
    `lists of ${max}`,
    noProof && "no proof games",
  ];
  return (
    <Fold name="Settings" gist={gist.filter(Boolean).join("; ")}>
      <Row name="Letters">
        <Choice
          label="Piece letters"
          value={letterSet(letters).name}
          options={vocabulary.letterSets.map(({ name, alphabet }) => [
            name,
            `${languages.of(name) ?? name}: ${alphabet}`,
          ])}
          onChange={(letters) => ask(inLetters(query.value, letters))}
        />
      </Row>
      <Row name="Search for">
        <Count
          label="Time limit"
          value={timeLimit}
          least={0}
          most={MOST.timeLimit}
          onChange={(timeLimit, run) => ask({ timeLimit }, run)}
        />
        seconds at most
      </Row>
      <Row name="List">
        <Count
          label="Most entries in a list"
          value={max}
          least={1}
          most={MOST.max}
          onChange={(max, run) => ask({ max }, run)}
        />
        solutions or last moves at most
      </Row>
      <Row name="Proof">
        <Check
          label="Look for proof games"
          value={!noProof}
          onChange={(isWanted) => ask({ noProof: !isWanted })}
        />
      </Row>
    </Fold>
  );
}
