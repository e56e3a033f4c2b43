// Stepping through a tour, by buttons and by keys.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { type Shown, type Tour, isShown, show } from "./tour";

/** Each button has its name, its key, its icon, and the scene that it leads to. */
const BUTTONS: [(unit: string) => string, string, string, (index: number) => number][] = [
  [() => "Start", "Home", "M7 6v12M17 6l-6 6 6 6", () => 0],
  [(unit) => `Previous ${unit}`, "ArrowLeft", "M15 6l-6 6 6 6", (index) => index - 1],
  [(unit) => `Next ${unit}`, "ArrowRight", "M9 6l6 6-6 6", (index) => index + 1],
  [() => "End", "End", "M17 6v12M7 6l6 6-6 6", () => Infinity],
];

export function stepByKey(event: KeyboardEvent, shown: Shown): void {
  const go = BUTTONS.find(([, key]) => key === event.key)?.[3];
  if (!go || !shown.value || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  show(shown, shown.value.tour, go(shown.value.index));
}

export function Stepper(props: { shown: Shown; tour: Tour; index: number }): JSX.Element {
  const { shown, tour, index } = props;
  const next = useRef<HTMLButtonElement>(null);
  // It may take the place of the button that called for it, and then of that button's focus.
  useLayoutEffect(() => {
    if (!document.activeElement?.closest(".stop")) next.current?.focus({ preventScroll: true });
  }, []);
  const goesOn = (to: number): boolean => (to < index ? index > 0 : to > index && !isLast);
  const isLast = index === tour.scenes.length - 1;
  return (
    <div class="stepper">
      {BUTTONS.map(([name, key, icon, go]) => (
        <button
          key={key}
          ref={key === "ArrowRight" ? next : undefined}
          aria-label={name(tour.unit)}
          aria-disabled={!goesOn(go(index))}
          onClick={() => show(shown, tour, go(index))}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={icon} />
          </svg>
        </button>
      ))}
    </div>
  );
}

/** Words that show a scene. While they do, they stay in sight and carry the focus along. */
export function Stop(props: {
  shown: Shown;
  tour: Tour;
  index: number;
  /** A tour has one stop for the Tab key. The arrow keys do the rest. */
  isFirst: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { shown, tour, index, isFirst, children } = props;
  const self = useRef<HTMLSpanElement>(null);
  const isCurrent = isShown(shown, tour, index);
  useLayoutEffect(() => {
    if (!isCurrent) return;
    if (document.activeElement?.matches(".stop")) self.current?.focus({ preventScroll: true });
    self.current?.scrollIntoView({ block: "nearest", behavior: "instant" });
  }, [isCurrent]);
  // A button would not break at the end of a line.
  return (
    <span
      ref={self}
      class="stop"
      role="button"
      tabIndex={isFirst ? 0 : -1}
      aria-current={isCurrent}
      onClick={() => show(shown, tour, index)}
      onKeyDown={(event) => {
        const isPress = event.key === "Enter" || event.key === " ";
        const isElsewhere = shown.value?.tour.id !== tour.id;
        if (!isPress && !(event.key === "ArrowRight" && isElsewhere)) return;
        event.preventDefault();
        event.stopPropagation();
        show(shown, tour, index);
      }}
    >
      {children}
    </span>
  );
}
