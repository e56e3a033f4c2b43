// A search in its worker, and what it has found.

import { type Signal, signal } from "@preact/signals";

import { encode, engine } from "../engine";
import type { News, Query, Report } from "../types";
import type { Order } from "../worker";

export interface Search {
  /** Tells one search from the next. */
  startedAt: number;
  query: Query;
  /** A `lost` one had a report too large to outlive a reload. */
  state: "running" | "finished" | "stopped" | "unstarted" | "failed" | "lost";
  /** Empty until the worker is heard from. */
  activity: string;
  seconds: number;
  report: Report | null;
}

const TICK_MS = 200;
/** A worker that fails to start may do so in silence. Ticks, since a hidden tab's time stands. */
const TICKS_TO_START = 100;
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** There is one at most. */
let running: { search: Signal<Search>; worker?: Worker; timer: number } | null = null;

function update(change: Partial<Search>): void {
  if (!running) return;
  const { search } = running;
  const seconds = (Date.now() - search.value.startedAt) / 1000;
  search.value = { ...search.value, seconds, ...change };
}

function end(state: Search["state"]): void {
  if (!running) return;
  const { worker, timer } = running;
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  clearInterval(timer);
  update({ state });
  running = null;
}

function fail(): void {
  end(running?.search.value.activity ? "failed" : "unstarted");
}

function hear(news: News): void {
  update(news.kind === "progress" ? { activity: news.activity } : { report: news.report });
  if (news.kind === "final") end("finished");
}

/** Each search has a worker of its own, whose memory goes with it. */
export function start(query: Query): Signal<Search> {
  stop();
  const search = signal<Search>({
    startedAt: Date.now(),
    query,
    state: "running",
    activity: "",
    seconds: 0,
    report: null,
  });
  let ticks = 0;
  const tick = (): void =>
    ++ticks > TICKS_TO_START && !search.value.activity ? fail() : update({});
  running = { search, timer: window.setInterval(tick, TICK_MS) };
  try {
    const worker = (running.worker = new Worker(workerAddress));
    worker.onmessage = ({ data }: MessageEvent<string>) => hear(JSON.parse(data) as News);
    worker.onerror = fail;
    worker.postMessage({ engine, query: encode(query) } satisfies Order);
  } catch {
    fail();
  }
  return search;
}

/** The last interim report stays. */
export function stop(): void {
  end("stopped");
}

export function stopAllBut(search: Signal<Search> | null): void {
  if (running?.search !== search) stop();
}
