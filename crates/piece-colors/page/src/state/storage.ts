// The history in the tab's storage, where it outlives a reload.

import { signal } from "@preact/signals";

import { type Step, timeline } from "./history";
import type { Search } from "./search";

/** Another build of the page may have its reports in another shape. */
const KEY = `piece-colors ${ENGINE_DIGEST}`;

interface Kept {
  /** The tab's address, which may lag behind the present step, and the one that it replaced. */
  addresses: string[];
  searches: Search[];
  /** The present step comes first. Each names its search by its place. */
  steps: (Omit<Step, "search"> & { search: number })[];
  pastSteps: number;
}

/** With the reports of only the first so many searches. */
function packed(addresses: string[], reports: number): string {
  const { past, present, future } = timeline.value;
  const steps = [present, ...past, ...future];
  const searches = [...new Set(steps.flatMap((step) => step.search?.value ?? []))];
  const pack = (search: Search, index: number): Search => {
    if (index >= reports) return { ...search, state: "lost", report: null };
    return search.state === "running" ? { ...search, state: "stopped" } : search;
  };
  return JSON.stringify({
    addresses,
    searches: searches.map(pack),
    steps: steps.map((step) => ({
      ...step,
      search: searches.findIndex((it) => it === step.search?.value),
    })),
    pastSteps: past.length,
  } satisfies Kept);
}

/** A browser may forbid storage, and has room for a few megabytes. The address holds the problem. */
export function keep(addresses: string[]): void {
  for (const reports of [Infinity, 4, 1, 0]) {
    try {
      sessionStorage.removeItem(KEY);
      sessionStorage.setItem(KEY, packed(addresses, reports));
      return;
    } catch (error) {
      console.warn(error);
    }
  }
}

/** Restores the history if there is one, and returns the addresses that were kept with it. */
export function recall(): string[] | undefined {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Kept | null;
    const searches = kept?.searches.map((search) => signal(search)) ?? [];
    const steps = kept?.steps.map((step) => ({ ...step, search: searches[step.search] ?? null }));
    const [present, ...others] = steps ?? [];
    if (!kept || !present) return undefined;
    const [past, future] = [others.slice(0, kept.pastSteps), others.slice(kept.pastSteps)];
    timeline.value = { past, present, future };
    return kept.addresses;
  } catch (error) {
    console.warn(error);
    return undefined;
  }
}
