import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

import { open } from "../state/address";
import { EXAMPLES, MORE_EXAMPLES } from "../state/examples";
import { query } from "../state/history";
import { toLink } from "../state/link";
import { withSettings } from "../state/opening";
import { Answer } from "./Answer";
import { Conditions } from "./Conditions";
import { Editor } from "./Editor";
import { Line, Solve } from "./Line";
import { MoreQuestions } from "./MoreQuestions";
import { Questions } from "./Questions";
import { Settings } from "./Settings";
import { Editing } from "./controls";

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
        <section class="spread problem" aria-label="Problem">
          <Editor />
          <div class="column">
            <Editing>
              <Questions />
            </Editing>
            <div>
              <MoreQuestions />
              <Editing>
                <Conditions />
              </Editing>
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
          still be illegal. A dead position ends a game, and repetitions do not.
        </p>
        <p>All runs in your browser, and nothing is sent anywhere. The file works offline.</p>
      </footer>
    </>
  );
}

function Examples(): JSX.Element {
  const showsAll = useSignal(false);
  const examples = { ...EXAMPLES, ...(showsAll.value && MORE_EXAMPLES) };
  return (
    <nav class="examples" aria-label="Examples">
      <span class="label">Examples</span>
      {Object.entries(examples).map(([name, example]) => (
        <button
          key={name}
          aria-current={toLink(withSettings(example)) === toLink(query.value)}
          onClick={() => open(withSettings(example))}
        >
          {name}
        </button>
      ))}
      <button
        key="more"
        aria-expanded={showsAll.value}
        onClick={() => (showsAll.value = !showsAll.value)}
      >
        {showsAll.value ? "Fewer" : "More…"}
      </button>
    </nav>
  );
}
