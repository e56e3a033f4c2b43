import type { JSX } from "preact";

import { ROLES, ROLE_NAMES, SQUARES, count } from "../board";
import { query } from "../state/history";
import { MOST } from "../state/link";
import { ask, draft, edit, given } from "../state/problem";
import type { Missing, Square } from "../types";
import { Mate } from "./Mate";
import { Choice, Count, List, Question } from "./controls";
import { menOptions, squareOptions } from "./options";

const MOST_MISSING = 4;
const ANYONE: Missing = { color: null, role: null, square: null };

function task(): string {
  const { men, rebus, missing } = draft.value;
  if (given("cluster").length > 0) {
    return missing.length > 0
      ? "Where do the men make an illegal cluster?"
      : "Is it an illegal cluster?";
  }
  if (rebus) return "Which man is each letter?";
  if (count(men, "g") > 0) return "Which men are white, and which are black?";
  return "Can this position arise in a game?";
}

export function Questions(): JSX.Element {
  const { lastMoves, facts, retroplay, explain, why } = query.value;
  const { men, missing } = draft.value;
  return (
    <div class="questions">
      <h2>{task()}</h2>
      <Question
        label="What were the last moves?"
        value={lastMoves > 0}
        onChange={(isAsked) => ask({ lastMoves: Number(isAsked) })}
      >
        The last
        <Count
          label="Number of last moves"
          value={lastMoves}
          least={1}
          most={MOST.lastMoves}
          onChange={(lastMoves, run) => ask({ lastMoves }, run)}
        />
        single {lastMoves === 1 ? "move" : "moves"}
      </Question>
      <Question
        label="How far back is the play forced?"
        value={retroplay}
        onChange={(retroplay) => ask({ retroplay })}
      />
      <Question
        label="Who is to move, who may castle, who is promoted?"
        value={facts}
        onChange={(facts) => ask({ facts })}
      />
      <Question
        label="Which men are missing from the diagram?"
        value={missing.length > 0}
        onChange={(isAsked) => edit({ missing: isAsked ? [ANYONE] : [] })}
      >
        <List
          name="missing man"
          items={missing}
          fresh={missing.length < MOST_MISSING ? ANYONE : undefined}
          adding="Another man"
          onChange={(missing) => edit({ missing })}
        >
          {(man, name, onChange) => <MissingMan man={man} name={name} onChange={onChange} />}
        </List>
      </Question>
      <Mate />
      <Question
        label="Why?"
        value={explain || why !== null}
        onChange={(explain) => ask({ explain, why: null })}
      >
        Give the reasons for
        <Choice<Square | null>
          label="Man to explain"
          value={why}
          options={[[null, "every man"], ...menOptions(men)]}
          onChange={(why) => ask({ why, explain: why === null })}
        />
      </Question>
    </div>
  );
}

function MissingMan(props: {
  man: Missing;
  name: string;
  onChange: (man: Missing) => void;
}): JSX.Element {
  const { man, name, onChange } = props;
  const change = (part: Partial<Missing>): void => onChange({ ...man, ...part });
  const free = SQUARES.filter((square) => !draft.value.men[square] || square === man.square);
  return (
    <>
      <Choice<Missing["color"]>
        label={`Color of ${name}`}
        value={man.color}
        options={[
          [null, "white or black"],
          ["w", "white"],
          ["b", "black"],
        ]}
        onChange={(color) => change({ color })}
      />
      <Choice<Missing["role"]>
        label={`Kind of ${name}`}
        value={man.role}
        options={[[null, "man"], ...ROLES.map((role) => [role, ROLE_NAMES[role]] as const)]}
        onChange={(role) => change({ role })}
      />
      <Choice<Missing["square"]>
        label={`Square of ${name}`}
        value={man.square}
        options={[[null, "anywhere"], ...squareOptions("on", free)]}
        onChange={(square) => change({ square })}
      />
    </>
  );
}
