// Opens the built page in Chromium, from a file, for the tests and the measurements.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { type Browser, type Locator, type Page, chromium } from "playwright-core";

export const WORKSPACE = resolve(import.meta.dirname, "../../..");
export const PAGE = resolve(process.env.PAGE ?? "build/piece-colors.html");
/** The program whose answers the page has to equal. */
export const PROGRAM = resolve(process.env.PROGRAM ?? `${WORKSPACE}/target/release/piece-colors`);

/** Flags are named as on the command line, without the dashes. */
export type Flags = Record<string, string | number | true>;

export async function launch(): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((it) => join(it, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("chromium is not on PATH, and CHROMIUM names no other");
  // Playwright itself turns off the background networking, the updates and the sync.
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"], timeout: 0 });
}

export function address(line?: string, flags: Flags = {}): string {
  const { href } = pathToFileURL(PAGE);
  if (line === undefined) return href;
  const pairs = Object.entries<Flags[string]>({ line, ...flags }).map(([name, value]) => [
    name,
    String(value),
  ]);
  return `${href}#${new URLSearchParams(pairs).toString()}`;
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

/** Presses Solve, and returns the verdict. */
export async function solve(page: Page): Promise<string> {
  await button(page, "Solve").click();
  await page.locator(".answer:not([data-state=running])").waitFor();
  const state = await page.locator(".answer").getAttribute("data-state");
  if (state !== "finished") throw new Error(`the search ${String(state)}: ${page.url()}`);
  return (await page.locator(".answer h2").textContent()) ?? "";
}

/** Presses a button that saves a file, and returns its content. */
export async function save(page: Page, kind: "SVG" | "PGN" | "text" | "JSON"): Promise<string> {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, `Save ${kind}`).click(),
  ]);
  return readFile(await file.path(), "utf8");
}
