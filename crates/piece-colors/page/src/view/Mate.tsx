// Mates, helpmates and retractors.

import type { JSX } from "preact";

import { give, given } from "../state/problem";
import { Choice, type Option, Question } from "./controls";

const NONE = { "mate-in": [], "helpmate-in": [] };

/** Each as the line has it. */
const STIPULATIONS: Option<string>[] = [
  ["mate-in=1", "mates in one"],
  ["mate-in=2", "mates in two"],
  ["mate-in=3", "mates in three"],
  ["mate-in=0", "is checkmated"],
  ["helpmate-in=1", "begins a helpmate in one"],
  ["helpmate-in=2", "begins a helpmate in two"],
  ["helpmate-in=3", "begins a helpmate in three"],
  ["helpmate-in=0.5", "begins a helpmate in ½"],
  ["helpmate-in=1.5", "begins a helpmate in 1½"],
  ["helpmate-in=2.5", "begins a helpmate in 2½"],
];

const RETRACTIONS: Option<string>[] = [
  ["", "no move"],
  ["w", "White’s move"],
  ["b", "Black’s move"],
  ["w,b", "White’s, then Black’s"],
  ["b,w", "Black’s, then White’s"],
  ["w,b,w", "White’s, Black’s, White’s"],
  ["b,w,b", "Black’s, White’s, Black’s"],
];

function stipulate(stipulation: string): void {
  const [key = "", length = ""] = stipulation.split("=");
  give({ ...NONE, [key]: [length] });
}

export function Mate(): JSX.Element {
  const keys = ["mate-in", "helpmate-in"] as const;
  const [stipulation] = keys.flatMap((key) => given(key).map((length) => `${key}=${length}`));
  const retraction = given("retract").join(",");
  return (
    <Question
      label="Is there a mate?"
      value={stipulation !== undefined}
      onChange={(isAsked) => (isAsked ? stipulate("mate-in=2") : give({ ...NONE, retract: [] }))}
    >
      <div class="fields whole">
        First take back
        <Choice
          label="Moves to take back"
          value={retraction}
          options={RETRACTIONS}
          // Whoever retracts first has just moved, which settles the turn.
          onChange={(sides) => give(sides ? { retract: [sides], turn: [] } : { retract: [] })}
        />
      </div>
      {retraction ? "Whoever retracted last" : "The side to move"}
      <Choice
        label="Length of the mate"
        value={stipulation ?? ""}
        options={STIPULATIONS}
        onChange={stipulate}
      />
    </Question>
  );
}
