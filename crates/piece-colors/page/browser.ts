// Opens the built page in Chromium or Firefox, from a file, for the tests and the measurements.

import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { type Browser, type Locator, type Page, chromium, firefox } from "playwright-core";

export const WORKSPACE = resolve(import.meta.dirname, "../../..");
export const PAGE = resolve(process.env.PAGE ?? "build/piece-colors.html");
/** The program whose answers the page has to equal. */
export const PROGRAM = resolve(process.env.PROGRAM ?? `${WORKSPACE}/target/release/piece-colors`);

/** Flags are named as on the command line, without the dashes. */
export type Flags = Record<string, string | number | true>;

export const IS_FIREFOX = process.env.PAGE_BROWSER === "firefox";

/** Only a page that hangs waits this long, however loaded the machine is. */
export const PATIENCE_MS = 180_000;

const DOWNLOADS = mkdtempSync(join(tmpdir(), "page-"));
process.on("exit", () => rmSync(DOWNLOADS, { recursive: true, force: true }));

function find(setting: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[setting] ?? onPath.find((path) => existsSync(path));
  if (!path) throw new Error(`${names.join(" or ")} is not on PATH, and ${setting} names no other`);
  return path;
}

/** Playwright itself turns off the updates, the sync and most of the background networking. */
export async function launch(): Promise<Browser> {
  const common = { downloadsPath: DOWNLOADS, timeout: 0 };
  if (!IS_FIREFOX) {
    const args = ["--disable-gpu", "--disable-quic", "--force-prefers-reduced-motion"];
    return chromium.launch({ executablePath: find("CHROMIUM", "chromium"), args, ...common });
  }
  return firefox.launch({
    // This channel speaks WebDriver BiDi, so it needs no patched Firefox.
    channel: "moz-firefox",
    executablePath: find("FIREFOX", "firefox-esr", "firefox"),
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "dom.push.connection.enabled": false,
      "ui.prefersReducedMotion": 1,
    },
    ...common,
  });
}

/** The options of every window. Firefox cannot emulate media features, so none is asked to. */
export const WINDOW = {
  viewport: { width: 1280, height: 1000 },
  offline: true,
  colorScheme: null,
  contrast: null,
  forcedColors: null,
  reducedMotion: null,
};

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

/** Presses a button that saves a file, and returns its content. Firefox sends no event for it. */
export async function save(page: Page, kind: string): Promise<string> {
  await button(page, `Save ${kind}`).click();
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end;) {
    await setTimeout(10);
    const [name, ...others] = readdirSync(DOWNLOADS);
    if (!name || others.length > 0 || /^\.|\.(part|crdownload)$/.test(name)) continue;
    const content = readFileSync(join(DOWNLOADS, name), "utf8");
    if (content === "") continue;
    rmSync(join(DOWNLOADS, name));
    return content;
  }
  throw new Error(`Save ${kind} saved no file, or several`);
}
