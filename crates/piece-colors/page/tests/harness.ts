import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { after, before, test } from "node:test";

import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";

import { PROGRAM, address, launch } from "../browser";

export const EMPTY = "8/8/8/8/8/8/8/8";
export const HUSSERL = "B1KRN3/PP6/2QK1R2/8/8/8/8/8";
export const PHONE = { viewport: { width: 340, height: 700 }, isMobile: true, hasTouch: true };

/** Only a page that hangs waits this long, however loaded the machine is. */
const PATIENCE_MS = 180_000;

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
    const context = await browser.newContext({
      viewport: { width: 1280, height: 1000 },
      offline: true,
      reducedMotion: "reduce",
      ...options,
    });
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
