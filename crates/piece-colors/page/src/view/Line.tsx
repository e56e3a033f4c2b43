import type { JSX } from "preact";

import { linkOfPage } from "../state/address";
import { query } from "../state/history";
import { ask, chooseCase, reading, solve, type } from "../state/problem";
import { Check, CopyButton, Remedies } from "./controls";

export function Line(): JSX.Element {
  const { line, colored } = query.value;
  const { fault } = reading.value;
  return (
    <div class="line">
      <label class="label" for="line">
        The problem as text
      </label>
      <textarea
        id="line"
        rows={2}
        placeholder="Paste a FEN, or a list such as: white Kh6 black Kg8 unknown Qh8 Rg6"
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        aria-invalid={fault !== null && line !== ""}
        aria-describedby="fault"
        value={line}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          solve();
        }}
      />
      <p id="fault" class={line === "" ? "hint" : "fault"} role="status">
        <span>{fault?.text}</span> <Remedies all={fault?.remedies ?? []} onChoose={ask} />
      </p>
      <Check
        label="Take a FEN at its word: capitals are White’s men"
        value={colored}
        onChange={chooseCase}
      />
    </div>
  );
}

export function Solve(): JSX.Element {
  const { fault, command } = reading.value;
  return (
    <>
      <div class="actions">
        <button class="primary" aria-disabled={fault !== null} onClick={solve}>
          Solve
        </button>
        <CopyButton label="Copy link" text={linkOfPage} />
      </div>
      <div class="command" hidden={fault !== null}>
        <span class="label">The same on the command line</span>
        <CopyButton label="Copy command" text={() => command} />
        <code>{command}</code>
      </div>
    </>
  );
}
