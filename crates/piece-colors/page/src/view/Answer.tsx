import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { query, search } from "../state/history";
import { toLink } from "../state/link";
import { solveInstead } from "../state/problem";
import { type Search, stop } from "../state/search";
import type { Notice } from "../types";
import { Findings } from "./Findings";
import { Saving } from "./Saving";
import { Remedies } from "./controls";

/** A headline of more characters is set in smaller type. */
const LONG_HEADLINE = 50;

export function Answer(): JSX.Element | null {
  const section = useRef<HTMLElement>(null);
  const now = search.value;
  // Only a search that begins draws the page to it, and no answer that Undo brings back.
  useLayoutEffect(() => {
    if (now?.state !== "running" && now?.state !== "unstarted") return;
    section.current?.focus({ preventScroll: true });
    section.current?.scrollIntoView();
  }, [now?.startedAt]);
  if (!now) return null;
  const isRunning = now.state === "running";
  return (
    <section ref={section} class="answer" aria-label="Answer" data-state={now.state} tabIndex={-1}>
      <header>
        <div class="asked">
          <div>
            <p class="label">{now.report?.title ?? "Answer"}</p>
            <p>{now.report?.question}</p>
          </div>
          {/* Nothing takes its place, so a click that comes twice or late does nothing. */}
          {isRunning && (
            <button class="primary" onClick={stop}>
              Stop
            </button>
          )}
        </div>
        <h2
          aria-live="polite"
          data-long={headline(now).length > LONG_HEADLINE}
          class={isRunning ? "" : now.report?.standing}
        >
          {headline(now)}
        </h2>
        <div class="status">
          <p class="progress">{progress(now)}</p>
          {!isRunning && now.report && <Saving report={now.report} />}
        </div>
      </header>
      {isRunning ? (
        <progress aria-label="Time used" value={now.seconds} max={now.query.timeLimit} />
      ) : (
        <hr />
      )}
      {notices(now).map(({ text, remedies }) => (
        <p key={text} class="notice">
          <span>{text}</span> <Remedies all={remedies} onChoose={solveInstead} />
        </p>
      ))}
      {now.report && <Findings key={now.startedAt} report={now.report} />}
    </section>
  );
}

function notices({ state, report, query: asked }: Search): Notice[] {
  const again = (text: string): Notice => ({
    text,
    remedies: [{ label: "Solve again", query: asked }],
  });
  const all = [
    toLink(asked) !== toLink(query.value) && {
      text: "The problem above has changed since this was asked.",
      remedies: [],
    },
    state === "lost" && again("The answer was too large for the browser to keep over a reload."),
    state === "unstarted" && again("The browser did not let the search start."),
    state === "failed" && again("The search broke down, perhaps for lack of memory."),
    state === "stopped" &&
      report?.awaitsReasons === true &&
      again("The search was stopped before it had the reasons, so there is no explanation."),
    ...(state === "running" ? [] : (report?.notices ?? [])),
  ];
  return all.filter((notice) => notice !== false);
}

function headline({ state, report }: Search): string {
  if (state === "running") return "Searching…";
  return report?.verdict ?? (state === "stopped" ? "Nothing is known yet" : "No answer");
}

function progress({ state, seconds, activity, query }: Search): string {
  const time = seconds.toFixed(seconds < 1 ? 2 : 1);
  return {
    running: `${activity || "Starting"} · ${Math.floor(seconds)} of at most ${query.timeLimit} s`,
    finished: `Answered in ${time} s`,
    stopped: `Stopped after ${time} s`,
    failed: `Broke down after ${time} s`,
    unstarted: "",
    lost: "",
  }[state];
}
