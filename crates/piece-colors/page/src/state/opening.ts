// The ways to another problem, and what each keeps of the present one.

import { read, write } from "../engine";
import type { Draft, Key, Query } from "../types";
import { open } from "./address";
import { query } from "./history";
import { DEFAULTS, fromLink } from "./link";
import { draft, forMen, inLetters } from "./problem";

/** The givens that the form offers as questions. The others are about one position. */
const QUESTIONS: Key[] = ["mate-in", "helpmate-in", "retract", "cluster"];

/** An example, or any query in English letters, under the user's settings. */
export function withSettings(asked: Query): Query {
  const { letters, noProof, timeLimit, max } = query.value;
  const isEnglish = letters === null || letters === "en";
  return { ...(isEnglish ? asked : inLetters(asked, letters)), letters, noProof, timeLimit, max };
}

export function clear(): void {
  open(withSettings({ ...DEFAULTS, explain: query.value.explain }));
}

function asksSomething({ missing, givens }: Draft): boolean {
  return missing.length > 0 || QUESTIONS.some((key) => givens[key]);
}

/** A pasted line gets the questions that are ticked, unless it has its own. */
function withQuestions(pasted: Query): Query {
  const [old, parts] = [draft.value, read(pasted).draft];
  if (!parts || asksSomething(parts) || !asksSomething(old)) return pasted;
  const questions = Object.fromEntries(QUESTIONS.map((key) => [key, old.givens[key] ?? []]));
  const asked = { ...parts, missing: old.missing, givens: { ...parts.givens, ...questions } };
  return { ...pasted, ...write(asked, pasted.letters) };
}

/**
 * Opens pasted text if it is a position or a link to this page, and tells whether it was. In a field,
 * a few men are meant for that field.
 */
export function paste(text: string, isInField: boolean): boolean {
  const line = text.trim();
  const linked = /^\S*#line=\S*$/.test(line) && fromLink(line.slice(line.indexOf("#")));
  const { isPosition: isWhole, hasBothCases, draft } = read({ ...DEFAULTS, line });
  const isPosition = isWhole || (!isInField && Object.keys(draft?.men ?? {}).length > 0);
  if (linked) open(linked);
  else if (isPosition) {
    const rebus = query.value.rebus && !read({ ...query.value, line, rebus: false }).draft;
    open(forMen(withQuestions({ ...query.value, line, rebus, colored: hasBothCases && !rebus })));
  }
  return Boolean(linked) || isPosition;
}
