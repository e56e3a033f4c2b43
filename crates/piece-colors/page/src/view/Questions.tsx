import type { ComponentChildren, JSX } from "preact";

import { ROLES, ROLE_NAMES, SQUARES, count, roleOf } from "../board";
import { MOST } from "../state/link";
import { ask, draft, edit, query } from "../state/problem";
import type { Men, Missing, Square } from "../types";
import { Check, Choice, Count, type Option, Remove } from "./controls";

const MOST_MISSING = 4;
const ANYONE: Missing = { color: null, role: null, square: null };

/** Each man on the board, by file. */
export function menOptions(men: Men): Option<Square>[] {
  return SQUARES.toSorted().flatMap((square) =>
    men[square] ? [[square, `the ${ROLE_NAMES[roleOf(men[square])]} on ${square}`] as const] : [],
  );
}

export function Questions(): JSX.Element {
  const { lastMoves, facts, retroplay, explain, why } = query.value;
  const { men, missing, mateIn } = draft.value;
  return (
    <div class="questions">
      <h2>
        {count(men, "g") > 0
          ? "Which men are white, and which are black?"
          : "Can this position arise in a game?"}
      </h2>
      <Question
        words="What were the last moves?"
        isAsked={lastMoves > 0}
        onChange={(isAsked) => ask({ lastMoves: Number(isAsked) })}
      >
        The last
        <Count
          label="Number of last moves"
          value={lastMoves}
          least={1}
          most={MOST.lastMoves}
          onChange={(lastMoves) => ask({ lastMoves })}
        />
        single {lastMoves === 1 ? "move" : "moves"}
      </Question>
      <Question
        words="How far back is the play forced?"
        isAsked={retroplay}
        onChange={(retroplay) => ask({ retroplay })}
      />
      <Question
        words="Who is to move, who may castle, who is promoted?"
        isAsked={facts}
        onChange={(facts) => ask({ facts })}
      />
      <Question
        words="Which men are missing from the diagram?"
        isAsked={missing.length > 0}
        onChange={(isAsked) => edit({ missing: isAsked ? [ANYONE] : [] })}
      >
        {missing.map((man, index) => (
          <MissingMan key={index} man={man} index={index} />
        ))}
        {missing.length < MOST_MISSING && (
          <button class="quiet" onClick={() => edit({ missing: [...missing, ANYONE] })}>
            Another man
          </button>
        )}
      </Question>
      <Question
        words="Is there a mate?"
        isAsked={mateIn !== null}
        onChange={(isAsked) => edit({ mateIn: isAsked ? 2 : null })}
      >
        The side to move
        <Choice
          label="Length of the mate"
          value={mateIn}
          options={[
            [1, "mates in one"],
            [2, "mates in two"],
            [3, "mates in three"],
            [0, "is checkmated"],
          ]}
          onChange={(mateIn) => edit({ mateIn })}
        />
      </Question>
      <Question
        words="Why?"
        isAsked={explain || why !== null}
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

function Question(props: {
  words: string;
  isAsked: boolean;
  onChange: (isAsked: boolean) => void;
  children?: ComponentChildren;
}): JSX.Element {
  const { words, isAsked, onChange, children } = props;
  return (
    <div class="question">
      <Check label={words} value={isAsked} onChange={onChange} />
      {isAsked && children && <div class="fields">{children}</div>}
    </div>
  );
}

function MissingMan({ man, index }: { man: Missing; index: number }): JSX.Element {
  const { men, missing } = draft.value;
  const change = (part: Partial<Missing>): void =>
    edit({ missing: missing.with(index, { ...man, ...part }) });
  const free = SQUARES.toSorted().filter((square) => !men[square] || square === man.square);
  const name = `missing man ${index + 1}`;
  return (
    <div class="fields whole">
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
        options={[[null, "anywhere"], ...free.map((square) => [square, `on ${square}`] as const)]}
        onChange={(square) => change({ square })}
      />
      <Remove what={name} onClick={() => edit({ missing: missing.toSpliced(index, 1) })} />
    </div>
  );
}
