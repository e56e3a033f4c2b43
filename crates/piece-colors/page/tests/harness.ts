import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { after, before, test } from "node:test";

import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";

import { PATIENCE_MS, PROGRAM, WINDOW, address, launch, save, solve } from "../browser";

export const EMPTY = "8/8/8/8/8/8/8/8";
export const HUSSERL = "B1KRN3/PP6/2QK1R2/8/8/8/8/8";
export const PHONE = { viewport: { width: 340, height: 700 }, hasTouch: true };
export const SIDEWAYS = { viewport: { width: 740, height: 340 }, hasTouch: true };

let browser: Browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A test in a new offline window. Any error on the page fails it, and so does any request. */
export function job(
  name: string,
  body: (page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
) {
  test(name, async () => {
    const context = await browser.newContext({ ...WINDOW, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const troubles: string[] = [];
    context.on("weberror", (error) => troubles.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    context.on("request", (request) => {
      const isOwn = request.url().startsWith(address()) || /^(blob|data):/.test(request.url());
      if (!isOwn) troubles.push(`a request for ${request.url()}`);
    });
    try {
      await body(await context.newPage());
    } finally {
      await context.close();
      assert.deepEqual(troubles, []);
    }
  });
}

/** Loads the page anew, which a change of the link alone would not do. */
export async function open(page: Page, ...link: Parameters<typeof address>) {
  if (page.url() !== "about:blank") await page.goto("about:blank");
  await page.goto(address(...link));
  await page.locator(".editor").waitFor();
}

export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
export const lineField = (page: Page) => field(page, "The problem as text");
export const line = (page: Page) => lineField(page).inputValue();
export const square = (page: Page, name: string) => page.locator(`.editor [data-square=${name}]`);
export const part = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const text = async (locator: Locator) => (await locator.textContent()) ?? "";
export const command = (page: Page) => text(page.locator(".command code"));

/** The men on a board as it draws them, such as `wa1` for a white man on a1. */
export async function men(board: Locator) {
  const shades = await board
    .locator(".figurine")
    .evaluateAll((figurines) =>
      figurines.map(
        (it) => `${it.classList[1]?.at(-1) ?? ""}${it.parentElement?.dataset.square ?? ""}`,
      ),
    );
  return shades.sort().join(" ");
}

/** The squares of the answer's large board that bear a mark. */
export async function marked(page: Page, mark: string) {
  const squares = page.locator(`.viewer .board .${mark}`);
  return (await squares.evaluateAll((all) => all.map((it) => it.dataset.square))).sort().join(" ");
}

export const shown = (page: Page) => men(page.locator(".viewer .board"));

/** Runs a command as a user's shell would, with the program on the path. */
export function run(command: string) {
  const PATH = dirname(PROGRAM) + delimiter + (process.env.PATH ?? "");
  const env = { ...process.env, PATH, NO_COLOR: "1" };
  return execFileSync("sh", ["-c", command], { env, encoding: "utf8", maxBuffer: Infinity });
}

export const board = (page: Page) => men(page.locator(".editor .board"));
export const verdict = (page: Page) => text(page.locator(".answer h2"));
export const choose = (page: Page, name: string, label: string) =>
  page.getByRole("combobox", { name, exact: true }).selectOption({ label });

/** Waits for a search that a button other than Solve has started. */
export async function answered(page: Page) {
  await page.locator(".answer[data-state=finished]").waitFor();
  return verdict(page);
}

/** Pastes at the end of what has the focus, by way of the clipboard. */
export async function paste(page: Page, pasted: string) {
  // A browser lets a page write there only right after a key.
  await page.keyboard.press("End");
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), pasted);
  await page.keyboard.press("ControlOrMeta+v");
}

/** Whether all of an element is on the screen, with nothing over its middle. */
export const isInSight = (locator: Locator) =>
  locator.evaluate((it) => {
    const { top, bottom } = it.getBoundingClientRect();
    const { x, y, width, height } = it.getClientRects()[0] ?? new DOMRect();
    const isOnTop = it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return top >= -1 && bottom <= innerHeight + 1 && isOnTop;
  });

/** It has solutions at once, and is then busy for far longer than its test. */
export const ENDLESS = [
  "white Kb6 Qg7 black Ka8 add=wN,bP,bP turn=w mate-in=3",
  { "time-limit": 100_000, max: 1000, facts: true, retroplay: true, "last-moves": 2 },
] as const;

/** Solves, holds the answer against that of the command that the page shows, and sums it up. */
export async function solveBothWays(page: Page) {
  const verdict = await solve(page);
  const printed = run(await command(page));
  assert.equal(await save(page, "text"), printed);
  // After the colon the page names no key or flag.
  assert.ok(printed.replace(/\s+/g, " ").includes(verdict.replace(/(:| \().*/, "")));
  return page.locator(".answer h2").getAttribute("class");
}
