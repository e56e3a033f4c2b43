// A report: one large board, and beside it all that can be shown on that board.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";

import { solveInstead } from "../state/problem";
import type { Plays, Report, Solution } from "../types";
import { Badge } from "./Badge";
import { Diagram, type Marks, census } from "./Board";
import { Moves } from "./Moves";
import { Paragraphs } from "./Paragraphs";
import { stepByKey } from "./Stepper";
import { Versions } from "./Versions";
import { Viewer } from "./Viewer";
import { Remedies } from "./controls";
import { type Shown, ofParagraphs, ofPlay } from "./tour";

function marksOf({ settled, unsettled }: Report, solution?: Solution): Marks {
  return { settled, unsettled, added: solution?.added ?? [] };
}

export function Findings({ report }: { report: Report }): JSX.Element {
  const { solutions, steps, remark } = report;
  const chosen = useSignal<string | null>(null);
  const shown: Shown = useSignal(null);
  useEffect(() => {
    const step = (event: KeyboardEvent): void => {
      const isInForm = event.target instanceof Element && event.target.closest(".problem");
      if (!isInForm) stepByKey(event, shown);
    };
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  }, []);

  const solution = solutions.find((it) => it.placement === chosen.value) ?? solutions[0];
  const notes = [...(solution?.notes ?? []), ...report.notes];
  const reasons = ofParagraphs("steps", steps, (at) => `Step ${at + 1} of ${steps.length}`);
  const [games] = solution?.games ?? [];
  const game = games?.plays[0] && ofPlay(`${games.name} 0`, games.plays[0]);
  const men = solution?.men ?? report.diagram;
  const moves = ({ name, plays, leftOut }: Plays): JSX.Element => (
    <Part key={name} name={name}>
      {plays.map((play, at) => (
        <Moves key={at} id={`${name} ${at}`} play={play} shown={shown} />
      ))}
      <LeftOut count={leftOut} />
    </Part>
  );
  return (
    <div class="spread">
      <Viewer
        home={{ men, marks: marksOf(report, solution), caption: solution?.caption ?? census(men) }}
        standing={solution?.standing}
        tours={{
          "Follow the reasons": steps.length > 0 ? reasons : undefined,
          "Play through the game": solution?.games.length === 1 ? game : undefined,
        }}
        shown={shown}
      />
      <div class="column">
        {solutions.length > 1 && (
          <Part name="Solutions">
            <div class="gallery">
              {solutions.map((it, index) => (
                <button
                  key={it.placement}
                  aria-label={`Solution ${index + 1}`}
                  aria-pressed={it === solution}
                  onClick={() => {
                    chosen.value = it.placement;
                    shown.value = null;
                  }}
                >
                  <Diagram men={it.men} marks={marksOf(report, it)} />
                  <span>
                    {index + 1} <Badge standing={it.standing} />
                  </span>
                </button>
              ))}
            </div>
            <LeftOut count={report.solutionsLeftOut} />
            <p>
              <Remedies all={solution?.intend ? [solution.intend] : []} onChoose={solveInstead} />
            </p>
          </Part>
        )}
        {notes.length > 0 && (
          <Part name="Findings">
            <ul class="notes">
              <Paragraphs
                all={notes}
                tour={ofParagraphs("notes", notes, () => "As the text says")}
                shown={shown}
              />
            </ul>
          </Part>
        )}
        {solution?.plays.map(moves)}
        {report.versions && (
          <Part name="Versions">
            <Versions {...report.versions} />
          </Part>
        )}
        {(steps.length > 0 || remark) && (
          <Part name="Why">
            {steps.length > 0 && <p class="hint">Choose a sentence to see its position.</p>}
            <ol class="steps">
              <Paragraphs all={steps} tour={reasons} shown={shown} />
            </ol>
            {remark && <p class="hint">{remark}</p>}
          </Part>
        )}
        {solution?.games.map(moves)}
        {solution && (
          <Part name="Placement">
            <code>{solution.placement}</code>
          </Part>
        )}
      </div>
    </div>
  );
}

function LeftOut({ count }: { count: number }): JSX.Element | false {
  return count > 0 && <p class="hint">The saved text has {count} more.</p>;
}

function Part({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="part" aria-label={name}>
      <h3 class="label">{name}</h3>
      {children}
    </section>
  );
}
