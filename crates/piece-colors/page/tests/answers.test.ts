import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";

import { PAGE, address, button, save, solve } from "../browser";
import {
  ENDLESS,
  HUSSERL,
  command,
  field,
  job,
  line,
  marked,
  men,
  open,
  run,
  shown,
  square,
  text,
} from "./harness";

test("the page is under 2 MB", () => {
  assert.ok(statSync(PAGE).size < 2_000_000);
});

job("several solutions show what is settled, and what is only not refuted", async (page) => {
  await open(page, "white Ka1 black Kh8 unknown Ne4 Qh7 turn=w", { "no-proof": true });
  await solve(page);
  assert.deepEqual(await page.locator(".gallery .badge").allTextContents(), [
    "not refuted",
    "not refuted",
  ]);
  assert.equal(await page.locator(".answer .proved").count(), 0);
  assert.deepEqual([await marked(page, "settled"), await marked(page, "unsettled")], ["h7", "e4"]);
  const first = await shown(page);
  await button(page, "Solution 2").click();
  assert.deepEqual([first, await shown(page)].sort(), ["be4 bh7 bh8 wa1", "bh7 bh8 wa1 we4"]);

  await page.getByText("Settings").click();
  await field(page, "Look for proof games").check();
  await solve(page);
  assert.deepEqual(await page.locator(".gallery .badge").allTextContents(), ["proved", "proved"]);
});

job("the proof game leads from the initial array to the solution", async (page) => {
  await open(page, HUSSERL);
  await solve(page);
  const solution = await shown(page);
  await button(page, "Play through the game").click();
  const array = await shown(page);
  assert.match(array, /^(b.[78] ){16}(w.[12] ?){16}$/);
  await page.keyboard.press("ArrowRight");
  assert.match(await marked(page, "lit"), /^.[1-4] .[1-4]$/);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await shown(page), array);
  await button(page, "End").click();
  assert.equal(await shown(page), solution);
  await button(page, "Previous move").click();
  assert.match(await shown(page), /wc7/);
});

job(
  "a search shows its progress, leaves the page alive, and stops with what it knows",
  async (page) => {
    await open(page, ...ENDLESS);
    await page.evaluate(() => {
      const end = Object.getOwnPropertyDescriptor(Worker.prototype, "terminate")
        ?.value as () => void;
      Worker.prototype.terminate = function () {
        document.body.dataset.ended = "yes";
        end.call(this);
      };
    });
    await button(page, "Solve").click();
    await page.locator(".viewer .badge").waitFor();
    await page.locator(".progress", { hasText: /candidates? left/ }).waitFor();
    await field(page, "Title").fill("Typed meanwhile");
    assert.match(await line(page), /# Typed meanwhile$/);

    await button(page, "Stop").click();
    assert.equal(await page.locator("body").getAttribute("data-ended"), "yes");
    assert.match(await text(page.locator(".progress")), /^Stopped/);
    const kept = JSON.parse(await save(page, "JSON")) as {
      interrupted: true;
      colorings: unknown[];
    };
    assert.ok(kept.interrupted);
    assert.ok(kept.colorings.length > 0);
  },
);

job("the saved files are the program's", async (page) => {
  const folder = mkdtempSync(`${tmpdir()}/page-`);
  await open(page, `${HUSSERL} # G. Husserl's <problem> & "more"`, { "last-moves": 1 });
  await solve(page);
  run(`cd '${folder}' && ${await command(page)} --svg a.svg --pgn a.pgn --latex a.tex`);
  run(`cd '${folder}' && ${await command(page)} --svg b.svg --black-and-white`);
  assert.equal(await save(page, "LaTeX"), readFileSync(`${folder}/a.tex`, "utf8"));
  assert.equal(await save(page, "SVG for print"), readFileSync(`${folder}/b.svg`, "utf8"));
  assert.equal(await save(page, "SVG"), readFileSync(`${folder}/a.svg`, "utf8"));
  assert.equal(await save(page, "PGN"), readFileSync(`${folder}/a.pgn`, "utf8"));
  rmSync(folder, { recursive: true });
});

job("a link holds the problem", async (page) => {
  await open(page, "Kg8h6 Qh8 Rg6 last=+ # Høeg & 100% #1");
  await field(page, "What were the last moves?").check();
  await field(page, "Why?").check();
  await field(page, "Man to explain").selectOption({ label: "the rook on g6" });
  const asked = await command(page);
  await button(page, "Copy link").click();
  await page.getByText("Copied").waitFor();

  await button(page, "Clear").click();
  await page.keyboard.press("ControlOrMeta+v");
  assert.equal(await command(page), asked, "a pasted link opens");
  await page.waitForURL(/why=g6/);
  const other = await page.context().newPage();
  await other.goto(page.url());
  assert.equal(await command(other), asked);
  await other.goto(address(HUSSERL, { max: "-3", letters: "it", why: "z9", "last-moves": 1e9 }));
  await field(other, "a8, gray bishop").waitFor();
  assert.equal(await command(other), `piece-colors --last-moves 1000 '${HUSSERL}'`);
});

job("a reload keeps the answer, and a position that is half set up", async (page) => {
  await open(page, HUSSERL);
  const [verdict, solution] = [await solve(page), await shown(page)];
  await square(page, "c8").press("Delete");
  const [halfLine, halfBoard] = [await line(page), await men(page.locator(".editor .board"))];
  await page.reload();
  assert.equal(await line(page), halfLine);
  assert.equal(await men(page.locator(".editor .board")), halfBoard);
  assert.deepEqual(
    [await text(page.locator(".answer h2")), await shown(page)],
    [verdict, solution],
  );
});

job("text from a title or a link stays text", async (page) => {
  const markup = `</script></title><img src=x><b id="bold">'$(echo no)' \`echo no\``;
  await open(page, `${HUSSERL} # ${markup}`, { "no-proof": true });
  await solve(page);
  assert.equal(await text(page.locator(".answer header .label").first()), markup);
  assert.ok((await page.title()).startsWith(markup));
  assert.ok(run(await command(page)).includes("'$(echo no)' `echo no`"));
  assert.doesNotMatch(await save(page, "SVG"), /<img|<b /);
  assert.equal(await page.locator("img, #bold").count(), 0);

  await open(page, "Ka1h8 <img>");
  assert.match(await text(page.locator("#fault")), /<img>/);
  assert.equal(await page.locator("img").count(), 0);
});
