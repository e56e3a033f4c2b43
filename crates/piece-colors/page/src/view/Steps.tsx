import type { JSX } from "preact";

import type { Paragraph, Step } from "../types";
import type { Focus } from "./focus";

export function Steps({ steps, focus }: { steps: Step[]; focus: Focus }): JSX.Element {
  const item = (paragraph: Paragraph, id: string, step: Step, caption: string): JSX.Element => {
    const { text, squares, points } = paragraph;
    // A point supposes what the step goes on to refute.
    const men = paragraph === step.paragraph ? step.after : step.before;
    const isShown = focus.value?.id === id;
    return (
      <li key={id}>
        <button
          aria-pressed={isShown}
          onClick={() =>
            (focus.value = isShown ? null : { id, men, marks: { lit: squares }, caption })
          }
        >
          {text}
        </button>
        {points.length > 0 && (
          <ul>{points.map((point, index) => item(point, `${id}.${index}`, step, caption))}</ul>
        )}
      </li>
    );
  };
  return (
    <>
      {steps.length > 0 && <p class="hint">Choose a step to see its squares on the board.</p>}
      <ol class="steps">
        {steps.map((step, index) =>
          item(step.paragraph, `step ${index}`, step, `Step ${index + 1} of ${steps.length}`),
        )}
      </ol>
    </>
  );
}
