import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import ts from "typescript";

/** The page's own files that a file imports, be it only for their types. */
function imports(file: string): string[] {
  const { importedFiles } = ts.preProcessFile(readFileSync(file, "utf8"));
  const stems = importedFiles.map(({ fileName }) => join(file, "..", fileName));
  return stems.flatMap((stem) => [`${stem}.ts`, `${stem}.tsx`]).filter((it) => existsSync(it));
}

test("no files import each other in a circle", () => {
  const cleared = new Set<string>();
  const visit = (file: string, path: string[]) => {
    assert.ok(!path.includes(file), [...path, file].join(" -> "));
    if (!cleared.has(file)) for (const next of imports(file)) visit(next, [...path, file]);
    cleared.add(file);
  };
  visit("src/main.tsx", []);
  assert.ok(cleared.has("src/types.ts"));
});
