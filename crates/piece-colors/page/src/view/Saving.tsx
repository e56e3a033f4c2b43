import type { JSX } from "preact";

import type { Report } from "../types";

const FILES = [
  { key: "svg", ending: ".svg", name: "SVG", type: "image/svg+xml" },
  { key: "print", ending: "-print.svg", name: "SVG for print", type: "image/svg+xml" },
  { key: "tex", ending: ".tex", name: "LaTeX", type: "application/x-tex" },
  { key: "pgn", ending: ".pgn", name: "PGN", type: "application/x-chess-pgn" },
  { key: "txt", ending: ".txt", name: "text", type: "text/plain" },
  { key: "json", ending: ".json", name: "JSON", type: "application/json" },
] as const;

/** Safari reads a file only after it has asked the user whether he wants it. */
const LIFE_MS = 10 * 60_000;

export function Saving({ report }: { report: Report }): JSX.Element {
  const stem = report.title?.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "piece-colors";
  const save = ({ key, ending, type }: (typeof FILES)[number]): void => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([report.files[key]], { type }));
    link.download = `${Array.from(stem).slice(0, 60).join("")}${ending}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), LIFE_MS);
  };
  return (
    <div class="saving">
      <span class="label">Save</span>
      {FILES.map((file) => (
        <button
          key={file.name}
          aria-label={`Save ${file.name}`}
          disabled={report.files[file.key] === ""}
          onClick={() => save(file)}
        >
          {file.name}
        </button>
      ))}
    </div>
  );
}
