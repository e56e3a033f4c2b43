// A report: one large board, and beside it all that can be shown on that board.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

import type { Play, Report, Solution } from "../types";
import { Badge } from "./Badge";
import { Coordinates, Diagram, type Marks, census } from "./Board";
import { Moves, Stepper, at } from "./Moves";
import { Steps } from "./Steps";
import type { Focus } from "./focus";

const GAME = "Proof game";
const LEGEND = { settled: "settled", unsettled: "not settled", added: "added" };

function marksOf({ settled, unsettled }: Report, solution?: Solution): Marks {
  return { settled, unsettled, added: solution?.added ?? [] };
}

export function Findings({ report }: { report: Report }): JSX.Element {
  const { solutions, notes, steps, remark } = report;
  const chosen = useSignal<string | null>(null);
  const focus: Focus = useSignal(null);
  const solution = solutions.find((it) => it.placement === chosen.value) ?? solutions[0];
  const moves = (name: string, plays: Play[], leftOut = 0): JSX.Element | false =>
    plays.length + leftOut > 0 && (
      <Part name={name}>
        {plays.map((play, index) => (
          <Moves key={index} id={`${name} ${index}`} play={play} focus={focus} />
        ))}
        <LeftOut count={leftOut} />
      </Part>
    );
  const sentences = [...notes, ...(solution?.notes ?? [])];
  return (
    <div class="spread">
      <Viewer report={report} solution={solution} focus={focus} />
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
                    focus.value = null;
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
          </Part>
        )}
        {sentences.length > 0 && (
          <Part name="Findings">
            {sentences.map(({ text, points }) => (
              <>
                <p>{text}</p>
                {points.length > 0 && (
                  <ul class="points">
                    {points.map((point) => (
                      <li key={point.text}>{point.text}</li>
                    ))}
                  </ul>
                )}
              </>
            ))}
          </Part>
        )}
        {solution &&
          moves("Last moves, newest first", solution.lastMoves, solution.lastMovesLeftOut)}
        {solution && moves("Retro-play", solution.retroplay)}
        {(steps.length > 0 || remark) && (
          <Part name="Why">
            <Steps steps={steps} focus={focus} />
            {remark && <p class="hint">{remark}</p>}
          </Part>
        )}
        {solution?.game && moves(GAME, [solution.game])}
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

function Viewer(props: { report: Report; solution?: Solution; focus: Focus }): JSX.Element {
  const { report, solution, focus } = props;
  const [shown, game] = [focus.value, solution?.game];
  const marks = shown?.marks ?? marksOf(report, solution);
  const men = shown?.men ?? solution?.men ?? report.diagram;
  return (
    <figure class="viewer">
      <Coordinates>
        <Diagram men={men} marks={marks} />
      </Coordinates>
      <figcaption>
        <div class="under">
          <span class="caption" aria-live="polite">
            {shown?.caption ?? solution?.caption ?? census(men)}
          </span>
          {shown ? (
            <button class="quiet" onClick={() => (focus.value = null)}>
              Back to the {solution ? "solution" : "diagram"}
            </button>
          ) : (
            solution && <Badge standing={solution.standing} />
          )}
        </div>
        {shown && "play" in shown ? (
          <Stepper position={shown} focus={focus} />
        ) : (
          <div class="legend">
            {Object.entries(LEGEND).map(
              ([mark, words]) =>
                Boolean(marks[mark]?.length) && (
                  <span key={mark}>
                    <span class={`square light ${mark}`} /> {words}
                  </span>
                ),
            )}
            {game && (
              <button class="quiet" onClick={() => (focus.value = at(`${GAME} 0`, game, 0))}>
                Play through the game
              </button>
            )}
          </div>
        )}
      </figcaption>
    </figure>
  );
}
