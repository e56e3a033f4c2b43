// Fates, helpmates, retractors, clusters and rebuses.

import assert from "node:assert/strict";

import { button } from "../browser";
import {
  choose,
  command,
  field,
  job,
  line,
  lineField,
  open,
  part,
  paste,
  shown,
  solveBothWays,
  square,
  text,
} from "./harness";

const REBUS = "6äB/8/6CÄ/8/8/8/8/8";

job("a man's fate is given, follows him, and is asked for", async (page) => {
  await open(page, "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR turn=b", { colored: true });
  await page.getByText("Side conditions").click();
  for (const [row, man, place] of [
    ["Came from", "the pawn on d5", "from e2"],
    ["Captured", "the pawn from d7", "on d5"],
  ] as const) {
    await page.getByRole("group", { name: row }).getByText("Name a man").click();
    await choose(page, `${row}: man 1`, man);
    await choose(page, `${row}: man 1, square`, place);
  }
  assert.match(await line(page), / came-from=d5:e2 captured=d7:d5$/);
  await page.getByText("More questions").click();
  await field(page, "What became of each man?").check();
  assert.equal(await solveBothWays(page), "proved");
  assert.match(await text(part(page, "Findings")), /d7 was captured on d5/);
  await square(page, "d5").dragTo(square(page, "d6"));
  assert.match(await line(page), / came-from=d6:e2 captured=d7:d5$/);
});

job("a helpmate is played out on the board", async (page) => {
  await open(page, "8/8/8/8/4p3/3k1p2/5P2/R3K2R turn=b", { colored: true });
  await field(page, "Is there a mate?").check();
  await choose(page, "Length of the mate", "begins a helpmate in two");
  assert.equal(await solveBothWays(page), "proved");
  await part(page, "The mate").getByRole("button", { name: "O-O#" }).click();
  assert.equal(await shown(page), "bc1 be4 bf3 wa2 wf1 wf2 wg1");
});

job("a retractor goes back, and then forward", async (page) => {
  await open(page, "white Kh5 black Ke8 turn=w h#1");
  await choose(page, "Moves to take back", "White’s, then Black’s");
  assert.match(await line(page), /\/8 helpmate-in=1 retract=w,b$/);
  assert.equal(await solveBothWays(page), "proved");
  await button(page, "Rh8xQh5").click();
  assert.equal(await shown(page), "be8 bh8 wg6 wh5");
  await page.keyboard.press("End");
  assert.equal(await shown(page), "bf8 bg8 wg6 wh7");

  await field(page, "What were the last moves?").check();
  assert.match(await text(page.locator("#fault")), /“First take back”.* “What were the last moves/);
  await field(page, "Is there a mate?").uncheck();
  assert.equal(await line(page), "4k3/8/8/7K/8/8/8/8");
});

job("a rebus is pasted, set up and solved", async (page) => {
  await open(page);
  await paste(page, REBUS);
  await button(page, "Read it as a rebus").click();
  await field(page, "g8, letter ä").waitFor();
  await square(page, "h6").press("Delete");
  assert.match(await text(page.locator("#fault")), /no letter for the kings/);
  await button(page, "letter Ä").click();
  await square(page, "h6").click();
  await square(page, "a1").press("x");
  assert.equal(await line(page), "6äB/8/6CÄ/8/8/8/8/x7");

  await lineField(page).fill(`${REBUS} last=xN=Q white=h6`);
  await square(page, "a1").press("Delete");
  await field(page, "Title").fill("After Husserl");
  assert.equal(
    await command(page),
    `piece-colors --rebus --explain '${REBUS} white=h6 last=xN=Q # After Husserl'`,
  );
  await solveBothWays(page);
  assert.match(await text(part(page, "Findings")), /Ä=K.*capitals white/);
  await button(page, "Follow the reasons").click();
  assert.equal(await page.locator(".viewer .letter").count(), 4);
});

job("an illegal cluster is shown without each of its men", async (page) => {
  await open(page, "8/6k1/8/8/8/2K5/8/8 add=bP,bP", { colored: true, "last-moves": 1 });
  await page.getByText("More questions").click();
  await field(page, "Is it an illegal cluster?").check();
  assert.match(await text(page.locator("#fault")), /^“What were .* with “Is it an illegal cluster/);
  await field(page, "What were the last moves?").uncheck();
  assert.equal(await solveBothWays(page), "proved");
  assert.equal(await shown(page), "bb4 bd4 bg7 wc3");
  await part(page, "Findings").getByRole("button", { name: "Without Pd4" }).click();
  assert.equal(await shown(page), "bb4 bg7 wc3");
  await part(page, "Proof game without Pb4").getByRole("button").last().click();
  assert.equal(await shown(page), "bd4 bg7 wc3");
});
