// The men and squares that a list of the form offers.

import { FILES, ROLES, ROLE_NAMES, SQUARES, kindOf, roleOf } from "../board";
import type { Men, Square } from "../types";
import type { Option } from "./controls";

/** Each man on the board who may be of one of these kinds, by file. */
export function menOptions(men: Men, roles = "KQRBNP"): Option<Square>[] {
  return SQUARES.toSorted().flatMap((square) =>
    men[square] && roles.includes(roleOf(men[square]) ?? "")
      ? [[square, `the ${kindOf(men[square])} on ${square}`] as const]
      : [],
  );
}

/** The squares of these ranks. */
export function ranks(...numbers: number[]): Square[] {
  return SQUARES.filter((square) => numbers.includes(Number(square[1])));
}

/** The men of the initial array who can be captured, by their squares there. */
export const VICTIMS: Option<Square>[] = ranks(1, 2, 7, 8)
  .toSorted()
  .flatMap((square) => {
    const officer = ROLES.find((role) => role === "RNBQKBNR"[FILES.indexOf(square.charAt(0))]);
    const role = ranks(2, 7).includes(square) ? "P" : (officer ?? "K");
    return role === "K" ? [] : [[square, `the ${ROLE_NAMES[role]} from ${square}`] as const];
  });

export function squareOptions(word: string, squares: Square[]): Option<Square>[] {
  return squares.toSorted().map((square) => [square, `${word} ${square}`]);
}
