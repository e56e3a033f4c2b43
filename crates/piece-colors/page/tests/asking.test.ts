import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { button, solve } from "../browser";
import {
  HUSSERL,
  choose,
  command,
  field,
  job,
  line,
  marked,
  open,
  part,
  shown,
  solveBothWays,
  text,
} from "./harness";

async function name(page: Page, row: string, man: string) {
  await page.getByRole("group", { name: row, exact: true }).getByText("Name a man").click();
  await choose(page, `${row}: man 1`, man);
}

job("the page opens on Kornilov's diagram, and proves its colors", async (page) => {
  await open(page);
  assert.match(await field(page, "Title").inputValue(), /Kornilov/);
  assert.equal(await solveBothWays(page), "proved");
  assert.equal(
    await text(part(page, "Placement").locator("code")),
    "8/8/2NBQPN1/2qQKQq1/2Ppppn1/2qPkPP1/2npPpp1/8",
  );
  assert.equal((await marked(page, "settled")).split(" ").length, 25);
});

job("every example has a credit, and an answer that is proved or refuted", async (page) => {
  await open(page);
  await button(page, "More…").click();
  const examples = await page.locator("nav [aria-current]").all();
  assert.ok(examples.length >= 10);
  for (const example of examples) {
    await example.click();
    assert.notEqual(await field(page, "Title").inputValue(), "");
    await solve(page);
    assert.equal(
      await page.locator(".answer h2:is(.proved, .refuted)").count(),
      1,
      await text(example),
    );
  }
});

job("legality", async (page) => {
  await open(page, "white Ka1 black Kb3 Sa3d2");
  await page.getByRole("heading", { name: "Can this position arise in a game?" }).waitFor();
  await page.getByText("Side conditions").click();
  await choose(page, "To move", "Black");
  assert.equal(await solveBothWays(page), "refuted");
  assert.match(await text(part(page, "Why")), /Kb1/);
});

job("last moves", async (page) => {
  await open(page, HUSSERL);
  await field(page, "What were the last moves?").check();
  await solveBothWays(page);
  await part(page, "Last moves, newest first").getByRole("button", { name: "c7xNd8=R+" }).click();
  assert.equal(await shown(page), "bb7 bc8 bd8 wa7 wa8 wc6 wc7 wd6 we8 wf6");
  await field(page, "Number of last moves").press("ControlOrMeta+a");
  await page.keyboard.type("3");
  assert.equal(await command(page), `piece-colors --last-moves 3 '${HUSSERL}'`);
});

job("a missing man, and the retro-play", async (page) => {
  await open(page, "white Ba4 black Kd1 Rb5 Bd5");
  await field(page, "Which men are missing from the diagram?").check();
  await choose(page, "Color of missing man 1", "white");
  await choose(page, "Kind of missing man 1", "king");
  await field(page, "How far back is the play forced?").check();
  assert.equal(
    await command(page),
    "piece-colors --colored --retroplay '8/8/8/1r1b4/B7/8/8/3k4 add=wK'",
  );
  await solveBothWays(page);
  assert.equal(await marked(page, "added"), "c3");
  await part(page, "Retro-play").getByRole("button").first().click();
  assert.equal(await shown(page), "bb5 bc3 bd1 bd5 wa4 wb3");
  await button(page, "Next move").click();
  assert.equal(await shown(page), "bb4 bb5 bd1 bd5 wa4 wb3 wc4");
});

job("castling", async (page) => {
  await open(page, "white Ke1 Rh1 black Ke8 Ra8 Pa7b7");
  await field(page, "Who is to move, who may castle, who is promoted?").check();
  await solveBothWays(page);
  assert.match(await text(part(page, "Findings")), /castl/);
  await page.getByText("Side conditions").click();
  await field(page, "Black long").check();
  await choose(page, "To move", "White");
  assert.match(await line(page), / turn=w may-castle=q$/);
  assert.equal(await solveBothWays(page), "refuted");
});

job("a mate", async (page) => {
  await open(page, "white Kg6 Ra1 black Kg8 turn=w");
  await field(page, "Is there a mate?").check();
  await choose(page, "Length of the mate", "mates in one");
  await solveBothWays(page);
  assert.match(await text(part(page, "Findings")), /Ra8#/);
});

job("side conditions", async (page) => {
  await open(page, "white Ke1 Bg3 Pb2d2 black Ke8");
  await page.getByText("Side conditions").click();
  await button(page, "Add the last move").click();
  await choose(page, "Kind of last move 1", "a capture");
  await button(page, "Add the move before").click();
  await field(page, "Notation of last move 2").fill("Kd8 - e8");
  await name(page, "Never moved", "the king on e1");
  await name(page, "Promoted", "the bishop on g3");
  await choose(page, "Promotions", "exactly 1");
  assert.equal(
    await line(page),
    "4k3/8/8/8/8/6B1/1P1P4/4K3 last=x,Kd8-e8 unmoved=e1 promoted=g3 promotions=1",
  );
  assert.equal(await solveBothWays(page), "proved");

  await button(page, "Remove Promoted: man 1").click();
  await name(page, "Not promoted", "the bishop on g3");
  await page.getByText("The problem above has changed").waitFor();
  assert.equal(await solveBothWays(page), "refuted");
});

job("a dead position ends a game, unless the form says otherwise", async (page) => {
  await open(page, "white Kc6 black Ka8 turn=w");
  assert.equal(await solveBothWays(page), "refuted");
  assert.match(await text(page.locator(".answer .notice")), /dead position ends a game/);

  await page.getByText("Side conditions").click();
  await choose(page, "Dead position", "ends no game");
  assert.match(await line(page), / dead=ignore$/);
  assert.equal(await solveBothWays(page), "proved");
});
