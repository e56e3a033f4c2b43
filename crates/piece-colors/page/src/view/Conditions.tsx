import type { JSX } from "preact";

import { letterSet } from "../engine";
import { draft, edit, query } from "../state/problem";
import type { Draft, Square } from "../types";
import { menOptions } from "./Questions";
import { Check, Choice, Fold, type Option, Remove, Row } from "./controls";

const RIGHTS = { K: "White short", Q: "White long", k: "Black short", q: "Black long" };
const MARKS = { unmoved: "Never moved", promoted: "Promoted", original: "Not promoted" };
const DEAD = {
  no: "a mate can still follow",
  yes: "no mate can follow",
  ignore: "a dead position ends no game",
};
const MOST_PROMOTIONS = 16;

type Mark = keyof typeof MARKS;

function kindsOfMoves(): Option<string>[] {
  return letterSet(query.value.letters).lastMoves;
}

/** The conditions in a few words each. */
function gist(parts: Draft): string {
  const { turn, fields, mayCastle, last, promotions, dead, fiftyMoves } = parts;
  const rights = Object.entries(RIGHTS).filter(([right]) => mayCastle.includes(right));
  const inWords = (move: string): string => kindsOfMoves().find(([it]) => it === move)?.[1] ?? move;
  const marks = (Object.keys(MARKS) as Mark[]).filter((mark) => parts[mark].length > 0);
  const phrases = [
    turn && `${turn === "w" ? "White" : "Black"} to move`,
    fields.length > 0 && "exact FEN fields",
    rights.length > 0 && `may castle: ${rights.map(([, words]) => words).join(", ")}`,
    last.length > 0 && `last moves: ${last.map(inWords).join(", ")}`,
    ...marks.map((mark) => `${MARKS[mark].toLowerCase()}: ${parts[mark].join(", ")}`),
    promotions !== null && `promotions: ${promotions}`,
    dead && DEAD[dead],
    fiftyMoves && "rule of fifty moves",
  ];
  return phrases.filter(Boolean).join("; ") || "none";
}

export function Conditions(): JSX.Element {
  const { turn, fields, mayCastle, last, promotions, dead, fiftyMoves } = draft.value;
  const counts = Array.from({ length: MOST_PROMOTIONS + 1 }, (_, count) => count);
  return (
    <Fold name="Side conditions" gist={gist(draft.value)}>
      <Row name="To move">
        <Choice<Draft["turn"]>
          label="Side to move"
          value={turn}
          options={[
            [null, "not known"],
            ["w", "White"],
            ["b", "Black"],
          ]}
          onChange={(turn) => edit({ turn, fields: turn ? fields : [] })}
        />
      </Row>
      {fields.length > 0 && (
        <Row name="From the FEN">
          castling <code>{fields[0]}</code>
          {fields[1] && (
            <>
              en passant <code>{fields[1]}</code>
            </>
          )}
          <Remove what="the fields of the FEN" onClick={() => edit({ fields: [] })} />
        </Row>
      )}
      <Row name="May castle">
        <div class="rights">
          {Object.entries(RIGHTS).map(([right, words]) => (
            <Check
              key={right}
              label={words}
              value={mayCastle.includes(right)}
              onChange={(isHeld) => {
                const others = mayCastle.filter((it) => it !== right);
                edit({ mayCastle: isHeld ? [...others, right].sort() : others });
              }}
            />
          ))}
        </div>
      </Row>
      <Row name="Last moves">
        {last.map((move, index) => (
          <LastMove key={index} move={move} index={index} />
        ))}
        <Choice<string | null>
          label="Add a last move"
          value={null}
          options={[[null, last.length > 0 ? "and before that…" : "not known"], ...kindsOfMoves()]}
          onChange={(move) => move !== null && edit({ last: [...last, move] })}
        />
      </Row>
      {(Object.keys(MARKS) as Mark[]).map((mark) => (
        <MarkedMen key={mark} mark={mark} />
      ))}
      <Row name="Promotions">
        <Choice<number | null>
          label="Number of promotions"
          value={promotions}
          options={[[null, "not known"], ...counts.map((it) => [it, `exactly ${it}`] as const)]}
          onChange={(promotions) => edit({ promotions })}
        />
      </Row>
      <Row name="Dead position">
        <Choice<Draft["dead"]>
          label="Rule on dead positions"
          value={dead}
          options={[[null, "ends a game"], ...(Object.entries(DEAD) as Option<Draft["dead"]>[])]}
          onChange={(dead) => edit({ dead })}
        />
      </Row>
      <Row name="Fifty moves">
        <Check
          label="Never more without a capture or a pawn move"
          value={fiftyMoves}
          onChange={(fiftyMoves) => edit({ fiftyMoves })}
        />
      </Row>
    </Fold>
  );
}

/** A kind of move from the list, or a move as it is written. */
function LastMove({ move, index }: { move: string; index: number }): JSX.Element {
  const { last } = draft.value;
  const name = `last move ${index + 1}`;
  const kinds = kindsOfMoves();
  const isListed = kinds.some(([it]) => it === move);
  return (
    <div class="fields whole">
      <Choice
        label={`Kind of ${name}`}
        value={move}
        options={isListed ? kinds : [[move, "as written"], ...kinds]}
        onChange={(kind) => edit({ last: last.with(index, kind) })}
      />
      <input
        class="move"
        aria-label={`Notation of ${name}`}
        placeholder="e2-e4"
        spellcheck={false}
        autocapitalize="off"
        value={move}
        onInput={({ currentTarget }) => edit({ last: last.with(index, currentTarget.value) }, name)}
      />
      <Remove what={name} onClick={() => edit({ last: last.toSpliced(index, 1) })} />
    </div>
  );
}

function MarkedMen({ mark }: { mark: Mark }): JSX.Element {
  const marked = draft.value[mark];
  const others = menOptions(draft.value.men).filter(([square]) => !marked.includes(square));
  return (
    <Row name={MARKS[mark]}>
      {marked.map((square) => (
        <span key={square} class="chip">
          {square}
          <Remove
            what={square}
            onClick={() => edit({ [mark]: marked.filter((it) => it !== square) })}
          />
        </span>
      ))}
      <Choice<Square | null>
        label={`${MARKS[mark]}: add a man`}
        value={null}
        options={[[null, marked.length > 0 ? "and…" : "not known"], ...others]}
        onChange={(square) => square && edit({ [mark]: [...marked, square] })}
      />
    </Row>
  );
}
