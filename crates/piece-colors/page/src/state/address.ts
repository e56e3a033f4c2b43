// What outlives a reload: the problem in the address, and the answer in the tab's storage.

import { effect } from "@preact/signals";

import { KORNILOV } from "./examples";
import { fromLink, toLink } from "./link";
import { draft, forgetUndo, load, query } from "./problem";
import { type Search, discard, search } from "./search";

/** Another build of the page may word its reports in another shape. */
const KEY = `piece-colors ${ENGINE_DIGEST}`;

interface Kept {
  link: string;
  search: Search | null;
}

/** A browser may forbid storage or run out of it. Then only the answer is lost. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage);
  } catch (error) {
    console.warn(error);
  }
}

function keepAnswer(storage: Storage): void {
  const now = search.value;
  const kept: Kept = {
    link: toLink(query.value),
    search: now?.state === "running" ? { ...now, state: "stopped" } : now,
  };
  storage.removeItem(KEY);
  storage.setItem(KEY, JSON.stringify(kept));
}

function recallAnswer(storage: Storage): void {
  const kept = JSON.parse(storage.getItem(KEY) ?? "null") as Kept | null;
  if (kept?.link === toLink(query.value)) search.value = kept.search;
}

export function followAddress(): void {
  load(fromLink(location.hash) ?? KORNILOV);
  forgetUndo();
  withStorage(recallAnswer);

  effect(() => history.replaceState(null, "", toLink(query.value)));
  effect(() => {
    document.title = [draft.value.title, "piece-colors"].filter(Boolean).join(" · ");
  });
  addEventListener("pagehide", () => withStorage(keepAnswer));
  addEventListener("hashchange", ({ newURL }) => {
    discard();
    load(fromLink(new URL(newURL).hash) ?? KORNILOV);
  });
}
