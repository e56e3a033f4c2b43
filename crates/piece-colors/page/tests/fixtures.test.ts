// The page against the program, on every line of every fixture. The page's `usize` has 32 bits.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";

import type { Page } from "playwright-core";

import { type Flags, PROGRAM, WORKSPACE, address, save, solve } from "../browser";
import { job, open, text } from "./harness";

const FOLDER = `${WORKSPACE}/fixtures/piece-colors`;
/** The flags that say what to find. The others say how to print it. */
const SWITCHES = [
  "colored",
  "rebus",
  "facts",
  "history",
  "vary",
  "retroplay",
  "explain",
  "no-proof",
];
const SETTINGS = ["letters", "last-moves", "why", "time-limit", "max"];
/** So that no load on the machine changes an answer. */
const AMPLE_SECONDS = 600;

function flagsOf(fixture: string): Flags {
  const path = `${FOLDER}/${fixture.replace(/in$/, "args")}`;
  const words = existsSync(path) ? readFileSync(path, "utf8").split(/[\s=]+/) : [];
  const flags: Flags = { "time-limit": AMPLE_SECONDS };
  words.forEach((word, index) => {
    const name = word.slice("--".length);
    if (SWITCHES.includes(name)) flags[name] = true;
    if (SETTINGS.includes(name)) flags[name] = words[index + 1] ?? "";
  });
  return flags;
}

function askProgram(line: string, flags: Flags) {
  const words = Object.entries(flags).map(([name, it]) =>
    it === true ? `--${name}` : `--${name}=${it}`,
  );
  const done = spawnSync(PROGRAM, ["--json", ...words], {
    input: line,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  assert.ifError(done.error);
  return done;
}

/** Follows a link without loading the page again. */
async function follow(page: Page, link: string) {
  await page.evaluate(async (link) => {
    await new Promise((resolve) => {
      addEventListener("hashchange", resolve, { once: true });
      location.href = link;
    });
  }, link);
}

job("the page answers each fixture as the program does, games included", async (page) => {
  const fixtures = readdirSync(FOLDER).filter((name) => name.endsWith(".in"));
  let compared = 0;
  await open(page);
  for (const fixture of fixtures) {
    const flags = flagsOf(fixture);
    for (const line of new TextDecoder()
      .decode(readFileSync(`${FOLDER}/${fixture}`))
      .split(/\r?\n/)) {
      const { stdout, stderr } = askProgram(line, flags);
      if (stdout === "" && stderr === "") continue;
      // A link that equals the last one would change nothing.
      await follow(page, address(line, { ...flags, fixture }));
      const fault = await text(page.locator("#fault"));
      assert.equal(Boolean(fault.trim()), Boolean(stderr), `${fixture}: ${line}`);
      assert.doesNotMatch(fault, /--[a-z]/);
      if (stderr) continue;
      await solve(page);
      const words = await page.locator(".answer :is(h2, .notice)").allTextContents();
      assert.doesNotMatch(
        words.join(" "),
        /--[a-z]|[a-z]{3}=|type "/,
        "a form has no keys or flags",
      );
      assert.deepEqual(
        JSON.parse(await save(page, "JSON")),
        JSON.parse(stdout),
        `${fixture}: ${line}`,
      );
      compared += 1;
    }
  }
  assert.ok(compared > 50, `only ${compared} answers were compared`);
});
