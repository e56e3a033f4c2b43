// A game, a retro-play, a key or a line of last moves.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { Play } from "../types";
import { Badge } from "./Badge";
import { Stop } from "./Stepper";
import { type Shown, isShown, ofPlay } from "./tour";

export function Moves({ id, play, shown }: { id: string; play: Play; shown: Shown }): JSX.Element {
  const tour = useMemo(() => ofPlay(id, play), [id, play]);
  const list = useRef<HTMLDivElement>(null);
  // No move stands for the start.
  const isAtStart = isShown(shown, tour, 0);
  useLayoutEffect(() => {
    if (isAtStart) list.current?.scrollIntoView({ block: "nearest", behavior: "instant" });
  }, [isAtStart]);
  return (
    <div ref={list} class="play">
      <p class="moves">
        {play.heading && <span class="heading">{play.heading} </span>}
        {play.frames.map(({ text }, index) => (
          <>
            <Stop shown={shown} tour={tour} index={index + 1} isFirst={index === 0}>
              {text}
            </Stop>{" "}
          </>
        ))}
        {play.remarks && <span class="remarks">{play.remarks}</span>}
      </p>
      {play.standing && <Badge standing={play.standing} />}
    </div>
  );
}
