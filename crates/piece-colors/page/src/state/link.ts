// A query as the part of an address after `#`. Its names are those of the program's flags.

import { SQUARES } from "../board";
import { vocabulary } from "../engine";
import type { Query } from "../types";

export const DEFAULTS: Query = {
  line: "",
  colored: false,
  rebus: false,
  letters: null,
  lastMoves: 0,
  facts: false,
  history: false,
  vary: false,
  retroplay: false,
  explain: false,
  why: null,
  noProof: false,
  timeLimit: 60,
  max: 20,
};

export const MOST = { lastMoves: 1000, timeLimit: 1_000_000, max: 1000 };

export function toLink(query: Query): string {
  const names = Object.keys(DEFAULTS) as (keyof Query)[];
  const stated = names.filter((name) => name === "line" || query[name] !== DEFAULTS[name]);
  const flag = (name: string): string => name.replace(/[A-Z]/g, "-$&").toLowerCase();
  const pairs = stated.map((name) => [flag(name), String(query[name])]);
  return `#${new URLSearchParams(pairs).toString().replaceAll("%2F", "/")}`;
}

/** Anyone can write a link, so a flag that makes no sense keeps its default. */
export function fromLink(link: string): Query | null {
  const flags = new URLSearchParams(link.slice(1));
  const line = flags.get("line");
  if (line === null) return null;
  const isOn = (flag: string): boolean => flags.has(flag) && flags.get(flag) !== "false";
  const lowered = (flag: string): string | undefined => flags.get(flag)?.toLowerCase();
  const number = (flag: string, least: number, name: keyof typeof MOST): number => {
    const value = parseFloat(flags.get(flag) ?? "");
    return value >= least ? Math.min(value, MOST[name]) : DEFAULTS[name];
  };
  const why = SQUARES.find((square) => square === lowered("why")) ?? null;
  return {
    line,
    colored: isOn("colored"),
    rebus: isOn("rebus"),
    letters: vocabulary.letterSets.find(({ name }) => name === lowered("letters"))?.name ?? null,
    lastMoves: Math.floor(number("last-moves", 0, "lastMoves")),
    facts: isOn("facts"),
    history: isOn("history"),
    vary: isOn("vary"),
    retroplay: isOn("retroplay"),
    explain: isOn("explain") && !why,
    why,
    noProof: isOn("no-proof"),
    timeLimit: number("time-limit", 0, "timeLimit"),
    max: Math.floor(number("max", 1, "max")),
  };
}
