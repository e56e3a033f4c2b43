import type { JSX } from "preact";

import type { Standing } from "../types";

export function Badge({ standing }: { standing: Standing }): JSX.Element {
  const words = { proved: "proved", undecided: "not refuted", refuted: "refuted" };
  return <span class={`badge ${standing}`}>{words[standing]}</span>;
}
