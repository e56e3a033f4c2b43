import type { Query } from "../types";
import { DEFAULTS } from "./link";

export const KORNILOV: Query = {
  ...DEFAULTS,
  line: "8/8/2NBQPN1/2QQKQQ1/2PPPPN1/2QPKPP1/2NPPPP1/8 # Andrej Kornilov, Shakhmatnaya Kompozitsiya 41, 2001",
  explain: true,
};

const COLORED: Query = { ...DEFAULTS, colored: true };

/** A published problem for each kind of question. */
export const EXAMPLES: Record<string, Query> = {
  Colors: KORNILOV,
  "Last move": {
    ...DEFAULTS,
    line: "B1KRN3/PP6/2QK1R2/8/8/8/8/8 # G. Husserl, Israel Ring Tourney 1966-71",
    lastMoves: 1,
    explain: true,
  },
  "Missing man": {
    ...COLORED,
    line: "8/8/8/1r1b4/B7/8/8/3k4 add=wK # Raymond Smullyan, 1957",
    lastMoves: 2,
  },
  Castling: {
    ...COLORED,
    line: "4k2r/8/8/8/2p5/5P2/2P2PP1/3b1RK1 turn=b may-castle=k last=-,- # Raymond Smullyan, The Chess Mysteries of Sherlock Holmes, 1979",
  },
  Mate: {
    ...COLORED,
    line: "4k2r/8/5B1P/3R1KpP/8/8/8/8 turn=w mate-in=2 # W. Langstaff, Chess Amateur 1922",
  },
  "Retro-play": {
    ...COLORED,
    line: "bN6/pPkR3p/PpPpPP2/8/2KP4/B6B/1q1P2PQ/br1R2Nr # Niels Høeg, Retrograde Analysis, 1915",
    retroplay: true,
  },
};
