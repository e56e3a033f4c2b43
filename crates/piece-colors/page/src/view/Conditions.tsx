// What is known of the position and its past.

import type { JSX } from "preact";

import { SQUARES } from "../board";
import { letterSet, vocabulary } from "../engine";
import { query, runOf } from "../state/history";
import { draft, edit, give, given } from "../state/problem";
import type { Key, Square } from "../types";
import { Check, Choice, Fold, List, type Option, Remove, Row, useTyping } from "./controls";
import { VICTIMS, menOptions, ranks, squareOptions } from "./options";

const RIGHTS = { K: "White short", Q: "White long", k: "Black short", q: "Black long" };
const MOST_PROMOTIONS = 16;

/** One row of the form. */
interface Condition {
  key: Key;
  Controls: (props: { name: string }) => JSX.Element;
  /** One item of the given, in a word or a few. */
  words: (item: string) => string;
}

function wordsIn(options: readonly Option<string>[], item: string): string {
  return options.find(([it]) => it === item)?.[1] ?? item;
}

/** A given that is absent or has one of a few values. */
function oneOf(key: Key, absent: string, options: Option<string>[]): Condition {
  const Controls = ({ name }: { name: string }): JSX.Element => (
    <Choice<string | null>
      label={name}
      value={given(key)[0] ?? null}
      options={[[null, absent], ...options]}
      onChange={(value) => give({ [key]: value === null ? [] : [value] })}
    />
  );
  return { key, Controls, words: (item) => wordsIn(options, item) };
}

/** A given that names some men, of these kinds. */
function men(key: Key, roles: string): Condition {
  const Controls = ({ name }: { name: string }): JSX.Element => {
    const [named, options] = [given(key), menOptions(draft.value.men, roles)];
    const others = options.filter(([square]) => !named.includes(square));
    return (
      <List
        name={`${name}: man`}
        items={named}
        fresh={others[0]?.[0]}
        adding="Name a man"
        onChange={(items) => give({ [key]: items })}
      >
        {(square, label, onChange) => (
          <Choice label={label} value={square} options={options} onChange={onChange} />
        )}
      </List>
    );
  };
  return { key, Controls, words: (square) => square };
}

/** A given that pairs men with squares: `c3:b2`. */
function fate(key: Key, whom: () => Option<Square>[], squares: Option<Square>[]): Condition {
  const Controls = ({ name }: { name: string }): JSX.Element => {
    const [pairs, men] = [given(key), whom()];
    const next = men.find(([man]) => !pairs.some((pair) => pair.startsWith(man)));
    return (
      <List
        name={`${name}: man`}
        items={pairs}
        fresh={next && `${next[0]}:${squares[0]?.[0] ?? ""}`}
        adding="Name a man"
        onChange={(items) => give({ [key]: items })}
      >
        {(pair, label, onChange) => {
          const [man = "", square = ""] = pair.split(":");
          return (
            <>
              <Choice
                label={label}
                value={man}
                options={men}
                onChange={(it) => onChange(`${it}:${square}`)}
              />
              <Choice
                label={`${label}, square`}
                value={square}
                options={squares}
                onChange={(it) => onChange(`${man}:${it}`)}
              />
            </>
          );
        }}
      </List>
    );
  };
  const words = (pair: string): string => `${pair.slice(0, 2)} ${wordsIn(squares, pair.slice(3))}`;
  return { key, Controls, words };
}

function Rights(): JSX.Element {
  const held = given("may-castle");
  const toggle = (right: string, isHeld: boolean): void =>
    give({ "may-castle": isHeld ? [...held, right].sort() : held.filter((it) => it !== right) });
  return (
    <div class="rights">
      {Object.entries(RIGHTS).map(([right, words]) => (
        <Check
          key={right}
          label={words}
          value={held.includes(right)}
          onChange={(isHeld) => toggle(right, isHeld)}
        />
      ))}
    </div>
  );
}

function kindsOfMoves(): Option<string>[] {
  return letterSet(query.value.letters).lastMoves;
}

function LastMoves(): JSX.Element {
  const moves = given("last");
  return (
    <List
      name="last move"
      items={moves}
      fresh="*"
      adding={moves.length > 0 ? "Add the move before" : "Add the last move"}
      onChange={(last, run) => give({ last }, run)}
    >
      {(move, name, onChange) => <LastMove move={move} name={name} onChange={onChange} />}
    </List>
  );
}

/** A kind of move from the list, or a move as it is written. */
function LastMove(props: {
  move: string;
  name: string;
  onChange: (move: string, run?: string) => void;
}): JSX.Element {
  const { move, name, onChange } = props;
  const typing = useTyping(move === "*" ? "" : move, (text, before) =>
    onChange(text, runOf(name, before, text)),
  );
  return (
    <>
      <Choice label={`Kind of ${name}`} value={move} options={kindsOfMoves()} onChange={onChange} />
      <input
        class="move"
        aria-label={`Notation of ${name}`}
        placeholder="e2-e4"
        spellcheck={false}
        autocapitalize="off"
        {...typing}
      />
    </>
  );
}

const COUNTS = Array.from({ length: MOST_PROMOTIONS + 1 }, (_, count) => String(count));

const CONDITIONS: Condition[] = [
  oneOf("turn", "not known", [
    ["w", "White"],
    ["b", "Black"],
  ]),
  { key: "may-castle", Controls: Rights, words: (it) => wordsIn(Object.entries(RIGHTS), it) },
  { key: "last", Controls: LastMoves, words: (it) => wordsIn(kindsOfMoves(), it) },
  men("unmoved", "KQRBNP"),
  men("promoted", "QRBN"),
  men("original", "QRBN"),
  fate("came-from", () => menOptions(draft.value.men), squareOptions("from", ranks(1, 2, 7, 8))),
  fate("promoted-on", () => menOptions(draft.value.men, "QRBN"), squareOptions("on", ranks(1, 8))),
  fate("captured", () => VICTIMS, squareOptions("on", SQUARES)),
  oneOf(
    "promotions",
    "not known",
    COUNTS.map((count) => [count, `exactly ${count}`]),
  ),
  oneOf("dead", "ends a game", [
    ["ignore", "ends no game"],
    ["no", "not this one: a mate can follow"],
    ["yes", "this one: no mate can follow"],
  ]),
  oneOf("fifty-moves", "end no game", [["yes", "need a capture or a pawn move"]]),
];

function nameOf(key: Key): string {
  return vocabulary.controls[key] ?? key;
}

function gist(): string {
  const stated = CONDITIONS.filter(({ key }) => given(key).length > 0).map(
    ({ key, words }) => `${nameOf(key).toLowerCase()}: ${given(key).map(words).join(", ")}`,
  );
  const fields = draft.value.fields.length > 0 ? ["exact FEN fields"] : [];
  return [...stated, ...fields].join("; ") || "none";
}

export function Conditions(): JSX.Element {
  const [castling, enPassant] = draft.value.fields;
  return (
    <Fold name="Side conditions" gist={gist()}>
      {castling && (
        <Row name="From the FEN">
          castling <code>{castling}</code>
          {enPassant && (
            <>
              en passant <code>{enPassant}</code>
            </>
          )}
          <Remove what="the fields of the FEN" onClick={() => edit({ fields: [] })} />
        </Row>
      )}
      {CONDITIONS.map(({ key, Controls }) => (
        <Row key={key} name={nameOf(key)}>
          <Controls name={nameOf(key)} />
        </Row>
      ))}
    </Fold>
  );
}
