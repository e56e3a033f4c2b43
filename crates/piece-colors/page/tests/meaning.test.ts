// The question that is answered is the one that was meant.

import assert from "node:assert/strict";

import { button, solve } from "../browser";
import {
  HUSSERL,
  answered,
  board,
  choose,
  command,
  field,
  job,
  line,
  lineField,
  open,
  paste,
  square,
  text,
} from "./harness";

const MATE = "6k1/8/6K1/8/8/8/8/R7";
const AT_ITS_WORD = "Take a FEN at its word: capitals are White’s men";

job("a position can be pasted anywhere, and the questions stay", async (page) => {
  await open(page);
  await field(page, "What were the last moves?").check();
  await field(page, "Is there a mate?").check();
  const places = [lineField(page), field(page, "Title"), square(page, "e4"), page.locator("h1")];
  for (const place of places) {
    await place.click();
    await paste(page, `${MATE}\n`);
    assert.equal(
      await command(page),
      `piece-colors --colored --last-moves 1 --explain '${MATE} mate-in=2'`,
    );
    await button(page, "Undo").click();
    assert.match(await line(page), /Kornilov/);
  }
});

job("other text is pasted into its field", async (page) => {
  await open(page, "Ka1h8");
  await lineField(page).focus();
  await paste(page, " Qb3");
  assert.equal(await line(page), "Ka1h8 Qb3");
});

job("other letters leave an unfinished position as it is", async (page) => {
  await open(page, "Ka1 Bc1 Rh1");
  await page.getByText("Settings").click();
  for (const letters of ["German: KDTLSB", "French: RDTFCP", "English: KQRBNP"]) {
    await choose(page, "Piece letters", letters);
    await field(page, "c1, gray bishop").waitFor();
    await field(page, "h1, gray rook").waitFor();
  }
});

job("the choice how to take a FEN outlasts all typing", async (page) => {
  await open(page, "");
  await lineField(page).pressSequentially("K7/8/8/8/8/8/8/7k");
  assert.ok(await field(page, AT_ITS_WORD).isChecked());
  await field(page, AT_ITS_WORD).uncheck();
  await lineField(page).press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("k");
  assert.equal(await board(page), "ga8 gh1");
});

job("neither the board nor the form can overwrite a refused line", async (page) => {
  await open(page, HUSSERL);
  await lineField(page).fill("8/8/8/3K4/8/8/k7");
  assert.equal(await board(page), "");
  await square(page, "e4").press("q");
  assert.ok(await field(page, "Is there a mate?").isDisabled());
  assert.equal(await line(page), "8/8/8/3K4/8/8/k7");
});

job("a move that is half typed stays in its field", async (page) => {
  await open(page, "Ka1h8 last=*,x");
  await page.getByText("Side conditions").click();
  await field(page, "Notation of last move 1").pressSequentially("Kz9");
  assert.match(await text(page.locator("#fault")), /under “Last moves”/);
  await field(page, "Notation of last move 2").focus();
  assert.equal(await field(page, "Notation of last move 1").inputValue(), "Kz9");
  assert.match(await line(page), / last=Kz9,x$/);
});

job("a lifted man does not outlive his position", async (page) => {
  await open(page, "Kc6h8");
  await square(page, "c6").click();
  await button(page, "Last move").click();
  await square(page, "d6").click();
  assert.match(await line(page), new RegExp(`^${HUSSERL}`));
});

job("an example keeps the settings", async (page) => {
  await open(page, "Ka1h8", { letters: "de", "time-limit": 5, max: 7, "no-proof": true });
  await button(page, "Last move").click();
  assert.match(
    await command(page),
    /--letters de .* --no-proof --time-limit 5 --max 7 'L1KTS3\/BB6\/.* # G. Husserl/,
  );
  assert.equal(await button(page, "Last move").getAttribute("aria-current"), "true");
});

job("#2 after a FEN asks for a mate in two", async (page) => {
  await open(page, "");
  await lineField(page).pressSequentially(`${MATE} w #2`);
  assert.equal(await field(page, "Title").inputValue(), "");
  assert.ok(await field(page, "Is there a mate?").isChecked());
  assert.equal(await solve(page), "mate in 2, proved");
  await lineField(page).press("End");
  await page.keyboard.type("001");
  assert.equal(await field(page, "Title").inputValue(), "2001");
});

job("a fault names the controls, and offers other letters as a button", async (page) => {
  await open(page, "white Ke1 Rh1 black Ke8 turn=b last=O-O may-castle=K dead=no dead=yes");
  assert.match(await text(page.locator("#fault")), /“[A-Z][a-z ]+: \S+” contradicts “/);
  await lineField(page).fill("Kg8h6 Lh8");
  await button(page, "Read it in German letters").click();
  await field(page, "h8, gray bishop").waitFor();
});

job(
  "an answer tells givens and limits in words, and has buttons for its remedies",
  async (page) => {
    await open(page);
    await button(page, "Castling").click();
    assert.match(await solve(page), /^impossible: it cannot be that Black may castle/);

    await open(page, "Ka1h8 Pa4b4c4", { max: 2, "no-proof": true });
    assert.match(await solve(page), /^incomplete \(lists of 2,/);
    await button(page, "List up to 10").click();
    await page.getByRole("heading", { name: "lists of 10" }).waitFor();

    await open(page, "white Kc6 black Ka8 turn=w");
    await solve(page);
    await button(page, "Solve without that rule").click();
    await page.getByRole("heading", { name: "legal, proved" }).waitFor();
    assert.match(await line(page), / dead=ignore$/);

    await open(page, "8/8/8/8/8/8/7R/k3K2R w - - mate-in=1", { colored: true });
    await solve(page);
    await button(page, "Solve with open fields").click();
    await page.locator(".notice").waitFor({ state: "detached" });
    assert.equal(await answered(page), "mate in 1, proved");
  },
);
