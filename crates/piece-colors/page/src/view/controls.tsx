// The plain controls of the form.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

interface Control<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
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
  const { label, value, options, onChange } = props;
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

/** A whole number. What is typed stays in the field, and counts whenever it is in range. */
export function Count(props: Control<number> & { least: number; most: number }): JSX.Element {
  const { label, value, least, most, onChange } = props;
  const typed = useSignal<string | null>(null);
  return (
    <input
      type="number"
      aria-label={label}
      required
      min={least}
      max={most}
      value={typed.value ?? value}
      onInput={({ currentTarget }) => {
        typed.value = currentTarget.value;
        if (currentTarget.validity.valid) onChange(currentTarget.valueAsNumber);
      }}
      onBlur={() => (typed.value = null)}
    />
  );
}

export function Remove({ what, onClick }: { what: string; onClick: () => void }): JSX.Element {
  return (
    <button class="remove" aria-label={`Remove ${what}`} onClick={onClick}>
      ×
    </button>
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
