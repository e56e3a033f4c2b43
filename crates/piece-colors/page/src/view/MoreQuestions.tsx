import type { JSX } from "preact";

import { query } from "../state/history";
import { ask, chooseRebus, give, given } from "../state/problem";
import { Editing, Fold, Question, Remove } from "./controls";

export function MoreQuestions(): JSX.Element {
  const { history, rebus, vary } = query.value;
  const isCluster = given("cluster").length > 0;
  const asked = [
    history && "each man’s fate",
    isCluster && "illegal cluster",
    rebus && "rebus",
    vary && "versions",
  ];
  return (
    <Fold name="More questions" gist={asked.filter(Boolean).join("; ") || "none"}>
      <Question
        label="What became of each man?"
        value={history}
        onChange={(history) => ask({ history })}
      >
        Where he came from, where he promoted, and where he was captured.
      </Question>
      <Editing>
        <Question
          label="Is it an illegal cluster?"
          value={isCluster}
          onChange={(isAsked) => give({ cluster: isAsked ? ["yes"] : [] })}
        >
          It is illegal, but legal without any one man other than a king. With missing men, the
          question is where to add them.
        </Question>
      </Editing>
      <Question
        label="Is it a rebus? Which man is each letter?"
        value={rebus}
        onChange={chooseRebus}
      >
        The diagram is in any letters. The capitals are one side’s, and the small letters the
        other’s.
      </Question>
      <Question label="Which versions are sound?" value={vary} onChange={(vary) => ask({ vary })}>
        For composing: every change of one man that leaves exactly one solution.
        {given("intend").length > 0 && (
          <div class="fields whole">
            Intended: {given("intend").join(" ")}
            <Remove what="the intended solution" onClick={() => give({ intend: [] })} />
          </div>
        )}
      </Question>
    </Fold>
  );
}
