// The names of squares and men, and where they are drawn.

import type { Man, Men, Role, Shade, Square } from "./types";

export const FILES = ["a", "b", "c", "d", "e", "f", "g", "h"];
export const RANKS = ["8", "7", "6", "5", "4", "3", "2", "1"];
/** As they are read, from a8 to h1. */
export const SQUARES: Square[] = RANKS.flatMap((rank) => FILES.map((file) => file + rank));

export const ROLES: Role[] = ["K", "Q", "R", "B", "N", "P"];
export const SHADES: Shade[] = ["w", "b", "g"];

export const ROLE_NAMES: Record<Role, string> = {
  K: "king",
  Q: "queen",
  R: "rook",
  B: "bishop",
  N: "knight",
  P: "pawn",
};
export const SHADE_NAMES: Record<Shade, string> = { w: "white", b: "black", g: "gray" };

/** A man of a rebus has only a letter, and neither a shade nor a role. */
export function letterOf(man: Man): string | undefined {
  return man.startsWith(":") ? man.slice(1) : undefined;
}

export function shadeOf(man: Man): Shade | undefined {
  return SHADES.find((shade) => man.startsWith(shade));
}

export function roleOf(man: Man): Role | undefined {
  return shadeOf(man) && (man[1] as Role);
}

/** `king`, or `letter ä`. */
export function kindOf(man: Man): string {
  const role = roleOf(man);
  return role ? ROLE_NAMES[role] : `letter ${man.slice(1)}`;
}

export function nameOf(man: Man): string {
  const shade = shadeOf(man);
  return shade ? `${SHADE_NAMES[shade]} ${kindOf(man)}` : kindOf(man);
}

export function otherCase(letter: string): string {
  return letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
}

/** The same man in the next of the three shades, or a letter in its other case. */
export function recolored(man: Man): Man {
  const next: Record<Shade, Shade> = { g: "w", w: "b", b: "g" };
  const [shade, role] = [shadeOf(man), roleOf(man)];
  return shade && role ? `${next[shade]}${role}` : `:${otherCase(man.slice(1))}`;
}

export function count(men: Men, shade: Shade): number {
  return Object.values(men).filter((man) => man && shadeOf(man) === shade).length;
}

/** The square so many steps to the right and down, if the board has one. */
export function beside(square: Square, right: number, down: number): Square | undefined {
  const file = FILES[FILES.indexOf(square.charAt(0)) + right];
  const rank = RANKS[RANKS.indexOf(square.charAt(1)) + down];
  return file && rank && file + rank;
}
