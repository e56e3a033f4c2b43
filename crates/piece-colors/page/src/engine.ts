// The library's quick functions, on the page's own thread. Searches run in `worker.ts`.

import start, * as library from "../build/engine";
import type { Draft, LetterSet, Query, ParsedLine, Vocabulary, Written } from "./types";

async function unpack(packed: string): Promise<ArrayBuffer> {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

export const engine = await WebAssembly.compile(await unpack(PACKED_ENGINE));
await start({ module_or_path: engine });

export const vocabulary = JSON.parse(library.vocabulary()) as Vocabulary;

export function letterSet(name: string | null): LetterSet {
  const { letterSets } = vocabulary;
  return letterSets.find((set) => set.name === name) ?? letterSets[0];
}

/** JSON that Rust accepts, even where a text ends in half a character. */
export function encode(value: Query | Draft): string {
  const mend = (text: string): string => text.replace(/\p{Surrogate}/gu, "\ufffd");
  return JSON.stringify(value, (_, part: unknown) =>
    typeof part === "string" ? mend(part) : part,
  );
}

export function read(query: Query): ParsedLine {
  return JSON.parse(library.read(encode(query))) as ParsedLine;
}

/** The line for a draft that was read in the letters `from`. */
export function write(draft: Draft, from: string | null, to = from): Written {
  const json = library.write(encode(draft), letterSet(from).name, letterSet(to).name);
  return JSON.parse(json) as Written;
}
