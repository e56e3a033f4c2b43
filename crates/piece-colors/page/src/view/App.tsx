import type { JSX } from "preact";

import { EXAMPLES } from "../state/examples";
import { toLink } from "../state/link";
import { load, query } from "../state/problem";
import { discard } from "../state/search";
import { Answer } from "./Answer";
import { Conditions } from "./Conditions";
import { Editor } from "./Editor";
import { Line, Solve } from "./Line";
import { Questions } from "./Questions";
import { Settings } from "./Settings";

export function App(): JSX.Element {
  return (
    <>
      <header class="masthead">
        <div>
          <h1>piece-colors</h1>
          <p>Retrograde analysis for chess problemists</p>
        </div>
        <Examples />
      </header>
      <main>
        <section class="spread" aria-label="Problem">
          <Editor />
          <div class="column">
            <Questions />
            <div>
              <Conditions />
              <Settings />
            </div>
            <Line />
            <Solve />
          </div>
        </section>
        <Answer />
      </main>
      <footer>
        <p>
          <b>Proved</b> means that a game from the initial array was found and replayed.{" "}
          <b>Not refuted</b> means that there is neither a game nor an argument against it: it may
          still be illegal. Draw rules are ignored.
        </p>
        <p>All runs in your browser, and nothing is sent anywhere. The file works offline.</p>
      </footer>
    </>
  );
}

function Examples(): JSX.Element {
  return (
    <nav class="examples" aria-label="Examples">
      <span class="label">Examples</span>
      {Object.entries(EXAMPLES).map(([name, example]) => (
        <button
          key={name}
          aria-current={toLink(example) === toLink(query.value)}
          onClick={() => {
            discard();
            load(example);
          }}
        >
          {name}
        </button>
      ))}
    </nav>
  );
}
