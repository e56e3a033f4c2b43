import assert from "node:assert/strict";

import { address, button, solve } from "../browser";
import { EMPTY, command, field, job, line, lineField, men, open, square, text } from "./harness";

job("the mouse puts, recolors, moves and removes men", async (page) => {
  await open(page);
  await button(page, "Clear").click();
  await button(page, "gray king").click();
  await square(page, "g8").click();
  assert.match(await text(page.locator("#fault")), /king/);
  assert.ok(await button(page, "Solve").isDisabled());
  await square(page, "h6").click();
  await button(page, "white rook").dragTo(square(page, "a1"));
  assert.equal(await line(page), "6K1/8/7K/8/8/8/8/R7 white=a1");

  await square(page, "a1").dragTo(square(page, "g6"));
  await button(page, "recolor").click();
  await square(page, "g6").click();
  await square(page, "h6").click();
  assert.equal(
    await command(page),
    "piece-colors --colored --explain '6K1/8/6rK/8/8/8/8/8 unknown=g8'",
  );

  await button(page, "move").click();
  await square(page, "g8").click();
  await square(page, "a8").click();
  await square(page, "g6").dragTo(page.locator("h1"));
  assert.equal(await men(page.locator(".editor .board")), "ga8 wh6");
  await button(page, "remove").click();
  await square(page, "h6").click();
  assert.equal(await line(page), "K7/8/8/8/8/8/8/8");
  await button(page, "Undo").click();
  assert.equal(await line(page), "K7/8/7K/8/8/8/8/8 white=h6");
});

job("the keyboard sets up a position", async (page) => {
  await open(page, EMPTY);
  await field(page, "Title").focus();
  const keys =
    "Tab k ArrowUp ArrowUp k k ArrowLeft q q ArrowLeft n Delete ArrowRight Enter ArrowDown Space";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  assert.equal(await line(page), "8/8/4K3/3q4/4K3/8/8/8 unknown=e4");
});

job("the board follows any form of line", async (page) => {
  await open(page);
  const forms = {
    "6KQ/8/6RK/8/8/8/8/8 w - - 0 1": "gg6 gg8 gh6 gh8",
    '[FEN "6kQ/8/6RK/8/8/8/8/8 b - - 0 1"]': "bg8 wg6 wh6 wh8",
    "white Kh6 black Kg8 unknown Qh8 Sg5": "bg8 gg5 gh8 wh6",
    "\ufeff# A comment\r\n\r\nKa1h8 Pe4 black=e4\r\n": "be4 ga1 gh8",
    "Ka1 Qb2": "ga1 gb2",
    "https://lichess.org/editor/6kQ/8/6RK/8/8/8/8/8%20b%20-%20-%200%201": "bg8 wg6 wh6 wh8",
    "\\pieces{wKh6, wDh8, sKg8}": "bg8 wh6 wh8",
    "fors 6kQ14RK (3+1)": "bg8 wg6 wh6 wh8",
  };
  for (const [form, expected] of Object.entries(forms)) {
    await lineField(page).fill(form);
    assert.equal(await men(page.locator(".editor .board")), expected, form);
  }
});

job("a bad line shows its message", async (page) => {
  await open(page, "Ka1h8");
  const faults = {
    "8/8/8/8/8/8/8": /7 ranks/,
    "Ka1h8 white=e4": /no man stands on e4/,
    "Ka1h8\nKa2h8": /2 lines/,
    ["8".repeat(70_000)]: /64 KiB/,
  };
  for (const [bad, message] of Object.entries(faults)) {
    await lineField(page).fill(bad);
    assert.match(await text(page.locator("#fault")), message);
    assert.ok(await button(page, "Solve").isDisabled());
  }
});

job("an edit on the board keeps what the line said", async (page) => {
  const givens =
    "may-castle=Q last=Nx,- unmoved=e8 promoted=h1 promotions=1 fifty-moves=yes mate-in=2 # A title";
  await open(page, `r3k3/8/8/8/8/8/8/R3K2B w Qq - add=b?h5 ${givens}`, { colored: true });
  await square(page, "h1").dragTo(square(page, "g2"));
  assert.equal(
    await line(page),
    `r3k3/8/8/8/8/8/6B1/R3K3 w Qq - add=b?h5 ${givens.replace("h1", "g2")}`,
  );
});

job("other letters translate a good line, and mend one that waited for them", async (page) => {
  await open(page, "Kg8h6 Qh8 Ng6 last=NxQ");
  await page.getByText("Settings").click();
  await field(page, "Piece letters").selectOption({ label: "Spanish: RDTACP" });
  assert.equal(await command(page), "piece-colors --letters es '6RD/8/6CR/8/8/8/8/8 last=CxD'");
  await lineField(page).fill("Kg8h6 Lh8");
  assert.match(await text(page.locator("#fault")), /Read it in German letters/);
  await field(page, "Piece letters").selectOption({ label: "German: KDTLSB" });
  assert.equal(await command(page), "piece-colors --letters de 'Kg8h6 Lh8'");
});

job("an edit keeps a diagram program's fields open", async (page) => {
  const rewritten = {
    "w Q - 0 1": "turn=w may-castle=Q",
    "w - d6 0 1": "w ? d6",
    "? Q -": "? Q -",
  };
  for (const [fields, expected] of Object.entries(rewritten)) {
    await open(page, `4k3/8/8/3pP3/8/8/8/R3K2B ${fields}`, { colored: true });
    await square(page, "h1").dragTo(square(page, "g2"));
    assert.equal(await line(page), `4k3/8/8/3pP3/8/8/6B1/R3K3 ${expected}`);
  }
});

job("a stored link opens whole, and its answer names the other reading", async (page) => {
  const link =
    "#line=4k2r/8/5B1P/3R1KpP/8/8/8/8+w+-+-+0+1+last%3D*%2C*+mate-in%3D2+%23+Langstaff" +
    "&colored=true&letters=en&last-moves=1&explain=true&time-limit=600&max=99";
  await page.goto(address() + link);
  assert.equal(
    await command(page),
    "piece-colors --colored --letters en --last-moves 1 --explain --time-limit 600 --max 99 " +
      "'4k2r/8/5B1P/3R1KpP/8/8/8/8 w - - 0 1 last=*,* mate-in=2 # Langstaff'",
  );
  assert.equal(await solve(page), "mate in 2, proved");
  assert.equal(
    await text(page.locator(".notice")),
    "With exact FEN fields the key is Ke6. Solve with exact fields",
  );
});

job("an edit keeps the meaning of pasted moves", async (page) => {
  await open(page, "wKh1 wQf8 bKh8 (2+1) last=R: 1. exf8=D+ Kg8xBh8");
  await square(page, "h1").dragTo(square(page, "g1"));
  assert.equal(await line(page), "5Q1k/8/8/8/8/8/8/6K1 last=exf8=Q+,Kg8xPh8");
});

job("every name in a link of version 1 keeps its meaning", async (page) => {
  const link =
    "#line=6kD/8/6TK/8/8/8/8/8+turn%3Db+unmoved%3Dg8+dead%3Dignore+%23+2&letters=de&last-moves=3" +
    "&facts=true&retroplay&why=g6&no-proof=true&time-limit=0.5&max=7";
  await page.goto(address() + link);
  const expected =
    "piece-colors --letters de --last-moves 3 --facts --retroplay --why g6 --no-proof " +
    "--time-limit 0.5 --max 7 '6kD/8/6TK/8/8/8/8/8 turn=b unmoved=g8 dead=ignore # 2'";
  assert.equal(await command(page), expected);
  assert.equal(await field(page, "Title").inputValue(), "2");
  await page.waitForURL(/retroplay=true/);
  const other = await page.context().newPage();
  await other.goto(page.url());
  assert.equal(await command(other), expected);
});
