import assert from "node:assert/strict";

import { button, solve } from "../browser";
import { board, field, job, line, men, open, part, solveBothWays, square, text } from "./harness";

job("a click takes a version over, and Undo leads back to the list", async (page) => {
  await open(page, "Kg8h6 Qh8 Rg6 Na1 black=a1 # After Husserl");
  await page.getByText("More questions").click();
  await field(page, "Which versions are sound?").check();
  await solveBothWays(page);
  const first = part(page, "Versions").getByRole("button").first();
  assert.match(await text(first), /^Remove bNa1: the same solution/);
  const drawn = await men(first);
  await first.click();
  assert.equal(await line(page), "6KQ/8/6RK/8/8/8/8/8 # After Husserl");
  assert.equal(await board(page), drawn);
  await button(page, "Undo").click();
  assert.equal(await men(first), drawn);
});

job("a composer names the solution that he intends", async (page) => {
  await open(page, "Kg8h6 Qh8 Rg6 Na1", { vary: true });
  await solve(page);
  assert.match(await text(part(page, "Versions")), /cooked/);
  await button(page, "Look for versions that keep this solution").click();
  await part(page, "Versions").getByText("with the intended solution").waitFor();
  assert.match(await line(page), / intend=.*Na1/);
  await square(page, "a1").press("Delete");
  assert.doesNotMatch(await line(page), /Na1/);
  assert.equal((await text(page.locator("#fault"))).trim(), "");
});
