// No work is lost.

import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { button, solve } from "../browser";
import {
  EMPTY,
  ENDLESS,
  HUSSERL,
  board,
  field,
  job,
  line,
  lineField,
  open,
  paste,
  square,
  text,
  verdict,
} from "./harness";

const KINGS = "7K/8/8/8/8/8/8/K7";

async function setUpAndSolve(page: Page) {
  await open(page, EMPTY, { "no-proof": true });
  await square(page, "a1").press("k");
  await square(page, "h8").press("k");
  return solve(page);
}

for (const away of ["Castling", "Clear"]) {
  job(`after ${away}, Back and Undo bring back the problem and its answer`, async (page) => {
    const found = await setUpAndSolve(page);
    await button(page, away).click();
    const other = await line(page);
    assert.equal(await page.locator(".answer").count(), 0);
    await page.evaluate(() => history.back());
    assert.deepEqual([await verdict(page), await line(page)], [found, KINGS]);
    await page.evaluate(() => history.forward());
    await page.locator(".answer").waitFor({ state: "detached" });
    assert.equal(await line(page), other);

    await page.reload();
    await button(page, "Undo").click();
    assert.deepEqual([await verdict(page), await line(page)], [found, KINGS]);
    await button(page, "Redo").click();
    assert.equal(await line(page), other);
    assert.ok(await button(page, "Redo").isDisabled());
  });
}

job("a line that is typed over comes back whole, by the keys too", async (page) => {
  await open(page, EMPTY, { "no-proof": true });
  await lineField(page).focus();
  await paste(page, HUSSERL);
  const found = await solve(page);
  await lineField(page).press("ControlOrMeta+a");
  await page.keyboard.type("Ka1h8");
  for (const expected of ["K", HUSSERL]) {
    await page.keyboard.press("ControlOrMeta+z");
    assert.equal(await line(page), expected);
  }
  assert.equal(await verdict(page), found);
  assert.equal(await page.getByText("The problem above has changed").count(), 0);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await page.keyboard.press("Control+y");
  assert.equal(await board(page), "ga1 gh8");
});

job("Solve ends a run of keystrokes", async (page) => {
  await open(page, "", { "no-proof": true });
  await lineField(page).pressSequentially("Ka1h8");
  await solve(page);
  await lineField(page).press("End");
  await page.keyboard.type(" Qb3");
  await button(page, "Undo").click();
  assert.equal(await line(page), "Ka1h8");
});

job("Undo empties a field that has the focus", async (page) => {
  await open(page, KINGS);
  await field(page, "Title").pressSequentially("Sam Loyd");
  assert.equal(await line(page), `${KINGS} # Sam Loyd`);
  await page.keyboard.press("ControlOrMeta+z");
  assert.equal(await field(page, "Title").inputValue(), "");
});

job("a search that is left behind stops, and Undo shows what it had found", async (page) => {
  await open(page, ...ENDLESS);
  await button(page, "Solve").click();
  await page.locator(".viewer .badge").waitFor();
  await button(page, "Clear").click();
  await button(page, "Undo").click();
  assert.match(await text(page.locator(".progress")), /^Stopped/);
  await page.locator(".viewer .badge").waitFor();
});

job("an answer too large for the storage says so after a reload", async (page) => {
  const found = await setUpAndSolve(page);
  await page.evaluate(() => {
    // Fill the storage, but for room for the steps.
    let filler = "";
    for (let size = 1 << 23; size > 100; size >>= 1) {
      try {
        sessionStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        continue;
      }
    }
    sessionStorage.setItem("filler", filler.slice(2500));
  });
  await page.reload();
  assert.match(await text(page.locator(".notice")), /too large/);
  await button(page, "Solve again").click();
  await page.getByRole("heading", { name: found }).waitFor();
});

job("a reload that starts just before the address changes keeps the last edit", async (page) => {
  await open(page, KINGS);
  const reloaded = page.waitForEvent("load");
  await field(page, "Title").evaluate((title: HTMLTextAreaElement) => {
    title.value = "Sam Loyd";
    title.dispatchEvent(new Event("input"));
    location.reload();
    // Stay busy until the change of the address is due.
    for (const end = Date.now() + 600; Date.now() < end;) continue;
  });
  await reloaded;
  assert.equal(await line(page), `${KINGS} # Sam Loyd`);
});

job("a link opens as it is, though the tab has edited its problem before", async (page) => {
  await open(page, KINGS);
  await field(page, "Title").fill("Sam Loyd");
  await page.waitForURL(/Loyd/);
  await open(page, KINGS);
  assert.equal(await line(page), KINGS);
});
