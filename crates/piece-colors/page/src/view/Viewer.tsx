// The large board of an answer, and the buttons under it.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Standing } from "../types";
import { Badge } from "./Badge";
import { Coordinates, Diagram, Legend } from "./Board";
import { Stepper } from "./Stepper";
import { type Scene, type Shown, type Tour, show } from "./tour";

const LEGEND = {
  settled: "settled",
  unsettled: "not settled",
  added: "added",
  vacant: "who stood here is open",
};

export function Viewer(props: {
  /** The solution, or the diagram if there is none. */
  home: Scene;
  standing?: Standing;
  /** The tours that start from here, by the words on their buttons. */
  tours: Record<string, Tour | undefined>;
  shown: Shown;
}): JSX.Element {
  const { home, standing, tours, shown } = props;
  const now = shown.value;
  const { men, marks, caption } = now?.tour.scenes[now.index] ?? home;
  const figure = useRef<HTMLElement>(null);
  // On a narrow screen it lies over the text, which has to know how far to scroll.
  useLayoutEffect(() => {
    const self = figure.current;
    const observer = new ResizeObserver(() =>
      self?.parentElement?.style.setProperty("--viewer", `${self.offsetHeight}px`),
    );
    if (self) observer.observe(self);
    return () => observer.disconnect();
  }, []);
  return (
    <figure ref={figure} class="viewer">
      <Coordinates>
        <Diagram men={men} marks={marks} />
      </Coordinates>
      <figcaption>
        <div class="under">
          <span class="caption" aria-live="polite">
            {caption}
          </span>
          {now ? (
            <button class="quiet" onClick={() => (shown.value = null)}>
              Back to the {standing ? "solution" : "diagram"}
            </button>
          ) : (
            standing && <Badge standing={standing} />
          )}
        </div>
        {now ? (
          <Stepper shown={shown} {...now} />
        ) : (
          <div class="tours">
            {Object.entries(tours).map(
              ([words, tour]) =>
                tour && (
                  <button key={words} class="quiet" onClick={() => show(shown, tour, 0)}>
                    {words}
                  </button>
                ),
            )}
          </div>
        )}
        <Legend words={LEGEND} marks={marks} />
      </figcaption>
    </figure>
  );
}
