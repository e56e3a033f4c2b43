import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";

/** Runs `compile.ts` with only these shell scripts for tools. */
function compile(tools: Record<string, string>) {
  const PATH = mkdtempSync(`${tmpdir()}/page-`);
  for (const [name, script] of Object.entries(tools)) {
    writeFileSync(`${PATH}/${name}`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const words = ["--import=tsx", "compile.ts"];
  const done = spawnSync(process.execPath, words, { env: { PATH }, encoding: "utf8" });
  rmSync(PATH, { recursive: true });
  assert.equal(done.status, 1);
  return done.stderr;
}

test("the build has rustup install one version of Rust, and leaves the default alone", () => {
  assert.match(compile({}), /^build-page: rustup is missing/);
  assert.match(
    compile({ rustup: 'echo "$*" >&2; echo /nowhere/cargo' }),
    /^toolchain install ([\d.]+) --target=wasm32\S+ .*\nwhich --toolchain=\1 cargo\nbuild-page: cargo /,
  );
});

test("the tool of wasm-bindgen has the version of its library", () => {
  const version = (lock: string) =>
    /"wasm-bindgen-shared"\nversion = (.*)/.exec(readFileSync(lock, "utf8"))?.[1];
  assert.ok(version("bindgen/Cargo.lock"));
  assert.equal(version("bindgen/Cargo.lock"), version("../../../Cargo.lock"));
});
