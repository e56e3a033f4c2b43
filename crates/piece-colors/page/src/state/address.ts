// The address follows the history, and the browser's Back and Forward lead into it. The browser
// gets an entry for each problem, not for each step.

import { batch } from "@preact/signals";

import type { Query } from "../types";
import { KORNILOV } from "./examples";
import { query, record, timeline } from "./history";
import { fromLink, toLink } from "./link";
import { keep, recall } from "./storage";

/** Safari throws an error after 100 changes of the address within 30 seconds. */
const PAUSE_MS = 500;
let pause: number | undefined;
let replaced = location.hash;

function write(method: "pushState" | "replaceState"): void {
  try {
    const link = linkOfPage();
    if (link === location.href) return;
    replaced = location.hash;
    history[method](null, "", link);
  } catch (error) {
    console.warn(error);
  }
}

function writeSoon(): void {
  pause ??= window.setTimeout(() => {
    pause = undefined;
    write("replaceState");
  }, PAUSE_MS);
}

export function linkOfPage(): string {
  return new URL(toLink(query.value), location.href).href;
}

/** Turns to another problem. Undo and Back both lead to the one before. */
export function open(next: Query): void {
  write("replaceState");
  record({ query: next, isCaseChosen: false, search: null });
  write("pushState");
}

/** A problem that the history knows comes with its answer. */
function visit(address: string): void {
  const asked = fromLink(address) ?? KORNILOV;
  const { past, present, future } = timeline.value;
  const steps = [present, ...past, ...future].filter((it) => toLink(it.query) === toLink(asked));
  const known = steps.find((step) => step.search) ?? steps[0];
  record(known ?? { query: asked, isCaseChosen: false, search: null });
}

/** A reload loads the address at which it started, though a write may come before the page goes. */
function isAtKeptAddress(addresses: string[]): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (navigation?.type === "reload") return addresses.includes(location.hash);
  return addresses[0] === location.hash;
}

export function followAddress(): void {
  const kept = recall();
  batch(() => {
    if (!isAtKeptAddress(kept ?? [])) visit(location.hash);
    if (kept === undefined) timeline.value = { ...timeline.value, past: [] };
  });
  query.subscribe(writeSoon);
  // Unlike `hashchange` it comes at once, before any write that is due.
  addEventListener("popstate", () => visit(location.hash));
  const leave = (): void => keep([location.hash, replaced]);
  addEventListener("pagehide", leave);
  // A phone drops a hidden tab without further notice.
  document.addEventListener("visibilitychange", () => document.hidden && leave());
}
