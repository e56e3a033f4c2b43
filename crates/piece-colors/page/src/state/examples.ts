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

export const MORE_EXAMPLES: Record<string, Query> = {
  "Dead position": {
    ...COLORED,
    line: "k7/P7/B1K5/8/8/8/8/8 turn=w # Andrew Buchanan, Retros list 2001",
    lastMoves: 1,
    explain: true,
  },
  Fate: {
    ...COLORED,
    line: "rn1qk2r/1pp1pp1p/2p5/4p3/8/PP4P1/b1PPPPP1/nN2KBN1 # Mano, 2000",
    history: true,
  },
  Helpmate: {
    ...COLORED,
    line: "8/8/8/8/4p3/3k1p2/5P2/R3K2R turn=b helpmate-in=2 # Henke, Schachmatt 1948",
  },
  Retractor: {
    ...COLORED,
    line: "4k3/8/8/7K/8/8/8/8 helpmate-in=1 retract=w,b # Sunyer, Chess Amateur 1923",
  },
  Cluster: {
    ...COLORED,
    line: "8/6k1/8/8/8/2K5/8/8 add=bP,bP cluster=yes # T. R. Dawson",
  },
  Rebus: {
    ...DEFAULTS,
    line: "t1särs1t/llll1Äll/2e2e2/4l3/2S1L3/8/LLLL1LLL/TES1R1ET # A short game, in letters",
    rebus: true,
    explain: true,
  },
  Underpromotion: {
    ...DEFAULTS,
    line: "8/8/8/8/8/NB6/Q1K5/KN6 # Found with this program",
    explain: true,
  },
  "Retro-stalemate": {
    ...DEFAULTS,
    line: "8/8/8/8/3B4/BP6/K1Q5/Q1K5 # Found with this program",
    explain: true,
  },
  "Whose bishop?": {
    ...DEFAULTS,
    line: "8/2P5/2NKN3/1PB1P1P1/2QKQ1P1/1NPQPN2/1PNPN1P1/8 # Found with this program",
    explain: true,
  },
};
