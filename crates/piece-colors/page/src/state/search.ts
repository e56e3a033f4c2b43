// The search in its worker, and what it has found.

import { computed, signal } from "@preact/signals";

import { encode, engine } from "../engine";
import type { News, Query, Report } from "../types";
import type { Order } from "../worker";

export interface Search {
  /** Tells one search from the next. */
  startedAt: number;
  query: Query;
  state: "running" | "finished" | "stopped" | "failed";
  activity: string;
  seconds: number;
  report: Report | null;
}

const TICK_MS = 200;
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export const search = signal<Search | null>(null);
export const isRunning = computed(() => search.value?.state === "running");

let running: { worker: Worker; timer: number } | null = null;

function update(change: Partial<Search>): void {
  if (!search.value) return;
  const seconds = (Date.now() - search.value.startedAt) / 1000;
  search.value = { ...search.value, seconds, ...change };
}

function end(state: Search["state"]): void {
  if (!running) return;
  running.worker.onmessage = running.worker.onerror = null;
  running.worker.terminate();
  clearInterval(running.timer);
  running = null;
  update({ state });
}

function hear(news: News): void {
  update(news.kind === "progress" ? { activity: news.activity } : { report: news.report });
  if (news.kind === "final") end("finished");
}

/** Each search has a worker of its own, whose memory goes with it. */
export function solve(query: Query): void {
  stop();
  const startedAt = Date.now();
  search.value = { startedAt, query, state: "running", activity: "", seconds: 0, report: null };
  const worker = new Worker(workerAddress);
  worker.onmessage = ({ data }: MessageEvent<string>) => hear(JSON.parse(data) as News);
  worker.onerror = () => end("failed");
  worker.postMessage({ engine, query: encode(query) } satisfies Order);
  running = { worker, timer: window.setInterval(() => update({}), TICK_MS) };
}

/** The last interim report stays. */
export function stop(): void {
  end("stopped");
}

export function discard(): void {
  stop();
  search.value = null;
}
