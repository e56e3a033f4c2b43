// The board shows what the text speaks of, and both stay in sight.

import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { WINDOW, button, solve } from "../browser";
import {
  HUSSERL,
  PHONE,
  SIDEWAYS,
  field,
  isInSight,
  job,
  line,
  marked,
  open,
  part,
  shown,
  text,
} from "./harness";

const sentence = (page: Page, name: RegExp) => part(page, "Why").getByRole("button", { name });
const current = (page: Page) => page.locator(".stop[aria-current=true]");
const focused = (page: Page) => page.locator(":focus");

job("a sentence lights up the squares that it names", async (page) => {
  await open(page, HUSSERL, { explain: true, "no-proof": true });
  await solve(page);
  const steps = await part(page, "Why").getByRole("button").all();
  assert.ok(steps.length > 1);
  for (const step of steps) {
    await step.press("Enter");
    const named = new Set((await text(step)).match(/[a-h][1-8]/g));
    assert.equal(await marked(page, "lit"), [...named].sort().join(" "));
  }
  await steps[0]?.press("Enter");
  assert.match(await shown(page), /g[a-h]/, "the first step leaves men gray");
});

job("a point shows the position that it supposes", async (page) => {
  await open(page, "white Ba4 black Kd1 Rb5 Bd5 add=wK", { explain: true, "no-proof": true });
  await solve(page);
  await sentence(page, /With wKb3/).press("Enter");
  assert.equal(await shown(page), "bb5 bd1 bd5 wa4 wb3");

  await open(page, HUSSERL, { explain: true, "no-proof": true, "last-moves": 1 });
  await solve(page);
  await sentence(page, /^With Pa7 black/).press("Enter");
  assert.match(await shown(page), /^ba7 /);
  await sentence(page, /^Before c7xBd8/).press("Enter");
  assert.equal(await shown(page), "bb7 bc8 bd8 wa7 wa8 wc6 wc7 wd6 we8 wf6");
  await page.keyboard.press("ArrowRight");
  assert.match(await text(current(page)), /^But before Kb8-c8/);
  assert.match(await shown(page), /^bb7 bb8 bd8 /);
});

job("a key is shown on the board", async (page) => {
  await open(page, "white Kg6 Ra1 black Kg8 turn=w mate-in=1");
  await solve(page);
  await button(page, "1.Ra8#").click();
  assert.deepEqual([await shown(page), await marked(page, "lit")], ["bg8 wa8 wg6", "a1 a8"]);
});

job("a release can be played back, and its tries are shown", async (page) => {
  await open(page);
  await button(page, "Retro-play").click();
  await solve(page);
  const diagram = await shown(page);
  await part(page, "Release").getByRole("button").first().click();
  assert.notEqual(await shown(page), diagram);
  await part(page, "Findings").getByRole("button", { name: "?" }).first().press("Enter");
  assert.notEqual(await shown(page), diagram);
});

job("a question mark has a legend", async (page) => {
  await open(page, "Ka1h8 add=?h4");
  await page.getByText("a missing man stands here").waitFor();
  await open(page, "white Kh6 Qh8 Rg6 black Kg8", { retroplay: true, "no-proof": true });
  await solve(page);
  await part(page, "Retro-play").getByRole("button").first().click();
  assert.equal(await marked(page, "vacant"), "h8");
  await page.getByText("who stood here is open").waitFor();
});

const SCREENS = { "a desktop": { viewport: { ...WINDOW.viewport, height: 640 } }, PHONE, SIDEWAYS };
for (const [name, screen] of Object.entries(SCREENS)) {
  job(
    `board, buttons and text stay in sight together: ${name.toLowerCase()}`,
    async (page) => {
      await open(page, HUSSERL, { explain: true, "last-moves": 2 });
      await solve(page);
      for (const [tour, unit] of [
        ["Play through the game", "move"],
        ["Follow the reasons", "step"],
      ] as const) {
        await button(page, tour).click();
        for (const key of ["ArrowRight", "End", "ArrowLeft", "Home", "ArrowRight"]) {
          await page.keyboard.press(key);
          const all = [page.locator(".viewer .board"), button(page, `Next ${unit}`)];
          for (const it of [...all, ...(await current(page).all())]) {
            assert.ok(await isInSight(it), `${tour}, ${key}: ${it.toString()}`);
          }
        }
        await button(page, "Back to the solution").click();
      }
    },
    screen,
  );
}

job("the arrow keys go through the steps, with the focus, and keep working", async (page) => {
  await open(page, HUSSERL, { explain: true, "no-proof": true });
  await solve(page);
  const steps = await part(page, "Why").getByRole("button").allTextContents();
  await part(page, "Why").getByRole("button").first().press("Enter");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await text(current(page)), await text(focused(page))], [steps[1], steps[1]]);
  await button(page, "Previous step").click();
  assert.equal(await text(current(page)), steps[0]);
  await page.locator(".viewer .board").click();
  await page.keyboard.press("End");
  assert.equal(await text(current(page)), steps.at(-1));
});

job("a control that goes leaves the focus where it stood", async (page) => {
  await open(page, `${HUSSERL} last=*`);
  await page.getByText("Side conditions").click();
  await button(page, "Remove last move 1").press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await text(focused(page)), "Add the last move");

  await solve(page);
  await button(page, "Play through the game").press("Enter");
  await button(page, "Back to the solution").press("Enter");
  assert.equal(await page.locator(".viewer :focus").count(), 1);
});

job("an arrow key in a list of conditions changes one, and adds none", async (page) => {
  await open(page, "Ka1h8 Qb3 Rc4 unmoved=h8");
  await page.getByText("Side conditions").click();
  await button(page, "Add the last move").press("Enter");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await button(page, "Name a man").first().press("Enter");
  await field(page, "Never moved: man 2").press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  assert.match(await line(page), / last=- unmoved=h8,c4$/);
});
