import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { toLink } from "../state/link";
import { query } from "../state/problem";
import { type Search, isRunning, search, stop } from "../state/search";
import type { Report } from "../types";
import { Findings } from "./Findings";

const FILES = [
  { extension: "svg", name: "SVG", type: "image/svg+xml" },
  { extension: "pgn", name: "PGN", type: "application/x-chess-pgn" },
  { extension: "txt", name: "text", type: "text/plain" },
  { extension: "json", name: "JSON", type: "application/json" },
] as const;

/** A headline of more characters is set in smaller type. */
const LONG_HEADLINE = 50;

export function Answer(): JSX.Element | null {
  const section = useRef<HTMLElement>(null);
  const now = search.value;
  useEffect(() => {
    if (!now) return;
    section.current?.focus({ preventScroll: true });
    section.current?.scrollIntoView();
  }, [now?.startedAt]);
  if (!now) return null;
  return (
    <section ref={section} class="answer" aria-label="Answer" data-state={now.state} tabIndex={-1}>
      <header>
        <div>
          <p class="label">{now.report?.title ?? "Answer"}</p>
          <p>{now.report?.question}</p>
          <h2
            aria-live="polite"
            data-long={headline(now).length > LONG_HEADLINE}
            class={isRunning.value ? "" : now.report?.standing}
          >
            {headline(now)}
          </h2>
          <p class="progress">{progress(now)}</p>
        </div>
        {isRunning.value ? (
          <button class="primary" onClick={stop}>
            Stop
          </button>
        ) : (
          now.report && <Saving report={now.report} />
        )}
      </header>
      {isRunning.value ? (
        <progress aria-label="Time used" value={now.seconds} max={now.query.timeLimit} />
      ) : (
        <hr />
      )}
      {toLink(now.query) !== toLink(query.value) && (
        <p class="notice">The problem above has changed since this was asked.</p>
      )}
      {now.report?.notices.map((notice) => (
        <p key={notice} class="notice">
          {notice}
        </p>
      ))}
      {now.report && <Findings key={now.startedAt} report={now.report} />}
    </section>
  );
}

function headline({ state, report }: Search): string {
  if (state === "running") return "Searching…";
  return report?.verdict ?? "Nothing is known yet";
}

function progress({ state, seconds, activity, query }: Search): string {
  const time = seconds.toFixed(seconds < 1 ? 2 : 1);
  return {
    running: `${activity || "Starting"} · ${Math.floor(seconds)} of at most ${query.timeLimit} s`,
    finished: `Answered in ${time} s`,
    stopped: `Stopped after ${time} s`,
    failed: `The search broke down after ${time} s, perhaps for lack of memory.`,
  }[state];
}

function Saving({ report }: { report: Report }): JSX.Element {
  const stem = report.title?.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "piece-colors";
  const save = ({ extension, type }: (typeof FILES)[number]): void => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([report.files[extension]], { type }));
    link.download = `${Array.from(stem).slice(0, 60).join("")}.${extension}`;
    link.click();
    URL.revokeObjectURL(link.href);
  };
  return (
    <div class="saving">
      <span class="label">Save</span>
      {FILES.map((file) => (
        <button
          key={file.name}
          aria-label={`Save ${file.name}`}
          disabled={report.files[file.extension] === ""}
          onClick={() => save(file)}
        >
          {file.name}
        </button>
      ))}
    </div>
  );
}
