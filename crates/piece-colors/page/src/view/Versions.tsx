import type { JSX } from "preact";

import { open } from "../state/address";
import type { Query, Versions as Found } from "../types";
import { Diagram } from "./Board";

function takeOver(version: Query): void {
  open(version);
  document.querySelector<HTMLElement>(".editor [tabindex='0']")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

export function Versions({ notes, listed }: Found): JSX.Element {
  return (
    <>
      {notes.map(({ passages }, at) => (
        <p key={at}>{passages.map((passage) => passage.text).join(" ")}</p>
      ))}
      {listed.length > 0 && <p class="hint">Choose one to go on with it. Undo leads back here.</p>}
      <div class="gallery versions">
        {listed.map(({ men, changed, text, query }) => (
          <button key={query.line} aria-label={text} onClick={() => takeOver(query)}>
            <Diagram men={men} marks={{ lit: changed }} />
            <span>{text}</span>
          </button>
        ))}
      </div>
    </>
  );
}
