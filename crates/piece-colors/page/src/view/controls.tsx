// The plain controls of the form.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { query } from "../state/history";
import { isEditable } from "../state/problem";
import type { Query, Remedy } from "../types";

interface Control<T> {
  label: string;
  value: T;
  /** The changes of one `run` are undone at once. */
  onChange: (value: T, run?: string) => void;
}

export function Check({ label, value, onChange }: Control<boolean>): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={value}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>{label}</span>
    </label>
  );
}

export type Option<T> = readonly [value: T, words: string];

export function Choice<T>(props: Control<T> & { options: readonly Option<T>[] }): JSX.Element {
  const { label, value, onChange } = props;
  // The line may say what the list does not offer.
  const isOffered = props.options.some(([it]) => it === value);
  const options = [...(isOffered ? [] : [[value, "as written"] as const]), ...props.options];
  return (
    <select
      aria-label={label}
      value={options.findIndex(([it]) => it === value)}
      onChange={({ currentTarget }) => {
        const chosen = options[currentTarget.selectedIndex];
        if (chosen) onChange(chosen[0]);
      }}
    >
      {options.map(([, words], index) => (
        <option key={index} value={index}>
          {words}
        </option>
      ))}
    </select>
  );
}

/**
 * The props of a field whose text goes through the line, and may come back tidied. What is typed
 * stays in the field until something else changes the problem.
 */
export function useTyping(
  value: string,
  onChange: (text: string, before: string) => void,
): { value: string; onInput: (event: Event) => void; onBlur: () => void } {
  const typed = useSignal<{ text: string; result: Query } | null>(null);
  const before = typed.value?.result === query.value ? typed.value.text : value;
  return {
    value: before,
    onInput: ({ currentTarget }) => {
      const text = (currentTarget as HTMLInputElement).value;
      onChange(text, before);
      typed.value = { text, result: query.value };
    },
    onBlur: () => (typed.value = null),
  };
}

/** A whole number, which counts whenever it is in range. */
export function Count(props: Control<number> & { least: number; most: number }): JSX.Element {
  const { label, value, least, most, onChange } = props;
  const typing = useTyping(String(value), (text) => {
    const count = parseFloat(text);
    if (Number.isInteger(count) && count >= least && count <= most) onChange(count, label);
  });
  return <input type="number" aria-label={label} required min={least} max={most} {...typing} />;
}

/** Rows that buttons add and remove. A list of options would add one at each arrow key. */
export function List<T>(props: {
  name: string;
  items: T[];
  /** The item that comes next, if there is room for one. */
  fresh: T | undefined;
  adding: string;
  onChange: Control<T[]>["onChange"];
  children: (item: T, name: string, onChange: Control<T>["onChange"]) => JSX.Element;
}): JSX.Element {
  const { name, items, fresh, adding, onChange, children } = props;
  const newest = useRef<HTMLDivElement>(null);
  const isAdding = useRef(false);
  useLayoutEffect(() => {
    if (isAdding.current) newest.current?.querySelector("select")?.focus();
    isAdding.current = false;
  });
  return (
    <>
      {items.map((item, at) => (
        <div key={at} ref={at === items.length - 1 ? newest : undefined} class="fields whole">
          {children(item, `${name} ${at + 1}`, (next, run) => onChange(items.with(at, next), run))}
          <Remove what={`${name} ${at + 1}`} onClick={() => onChange(items.toSpliced(at, 1))} />
        </div>
      ))}
      {fresh !== undefined && (
        <button
          key="add"
          class="quiet"
          onClick={() => {
            isAdding.current = true;
            onChange([...items, fresh]);
          }}
        >
          {adding}
        </button>
      )}
    </>
  );
}

export function Remedies(props: { all: Remedy[]; onChoose: (query: Query) => void }): JSX.Element {
  return (
    <>
      {props.all.map(({ label, query }) => (
        <button key={label} class="quiet remedy" onClick={() => props.onChoose(query)}>
          {label}
        </button>
      ))}
    </>
  );
}

export function Remove({ what, onClick }: { what: string; onClick: () => void }): JSX.Element {
  return (
    <button class="remove" aria-label={`Remove ${what}`} onClick={onClick}>
      ×
    </button>
  );
}

/** Controls that write the line, and so are shut while that cannot be read. */
export function Editing({ children }: { children: ComponentChildren }): JSX.Element {
  return <fieldset disabled={!isEditable.value}>{children}</fieldset>;
}

/** A question to tick, and then its details. */
export function Question(props: Control<boolean> & { children?: ComponentChildren }): JSX.Element {
  const { children, ...check } = props;
  return (
    <div class="question">
      <Check {...check} />
      {check.value && children && <div class="fields">{children}</div>}
    </div>
  );
}

/** A row of the form, with its name at the left. */
export function Row({
  name,
  children,
}: {
  name: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="row" role="group" aria-label={name}>
      <span class="name">{name}</span>
      <div class="fields">{children}</div>
    </div>
  );
}

/** A part of the form that is folded away. `gist` says what it holds. */
export function Fold(props: {
  name: string;
  gist: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <details class="fold">
      <summary>
        <span class="name">{props.name}</span> <span class="gist">{props.gist}</span>
      </summary>
      {props.children}
    </details>
  );
}

export function CopyButton({ label, text }: { label: string; text: () => string }): JSX.Element {
  const outcome = useSignal<string | null>(null);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      outcome.value = "Copied";
      setTimeout(() => (outcome.value = null), 2000);
    } catch {
      // A site without HTTPS has no clipboard.
      prompt("Copy this:", text());
    }
  };
  return (
    <button class="quiet" aria-label={label} onClick={() => void copy()}>
      <span aria-live="polite">{outcome.value ?? label}</span>
    </button>
  );
}
