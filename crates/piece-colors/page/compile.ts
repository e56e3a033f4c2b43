// Compiles the library to WebAssembly in `build`, with tools at fixed versions that it fetches.

import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";

const RUST = "1.96.0";
const TARGET = "wasm32-unknown-unknown";
/** As much as the program has. WebAssembly's default is an eighth of it. */
const STACK_BYTES = 8 << 20;

const WORKSPACE = resolve(import.meta.dirname, "../../..");
/** Apart from the workspace's own files, which another compiler made. */
const FOLDER = resolve(WORKSPACE, process.env.CARGO_TARGET_DIR ?? "target", "page");
const LIBRARY = ["--locked", "--package=piece-colors", "--no-default-features", "--features=page"];

function fail(message: string): never {
  console.error(`build-page: ${message}`);
  process.exit(1);
}

function has(tool: string): boolean {
  return spawnSync(tool, ["--version"]).status === 0;
}

/** Returns what the tool prints. Its messages go to the user. */
function run(tool: string, ...words: string[]): string {
  const { status, stdout } = spawnSync(tool, words, {
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return status === 0 ? stdout.trim() : fail(`${tool} ${words[0] ?? ""} failed`);
}

/** Returns the folder of its cargo and rustc. The user's default compiler stays as it is. */
function installRust(): string {
  if (has("micromamba")) {
    const prefix = join(FOLDER, `rust-${RUST}`);
    if (!existsSync(join(prefix, "lib/rustlib", TARGET))) {
      const packages = [`rust=${RUST}`, `rust-std-${TARGET}=${RUST}`];
      run("micromamba", "create", "-qy", "--prefix", prefix, "--channel=conda-forge", ...packages);
    }
    return join(prefix, "bin");
  }
  if (!has("rustup")) fail("rustup is missing: see https://rustup.rs");
  const lean = ["--profile=minimal", "--no-self-update"];
  run("rustup", "toolchain", "install", RUST, `--target=${TARGET}`, ...lean);
  return dirname(run("rustup", "which", `--toolchain=${RUST}`, "cargo"));
}

/** The crates of others that go into the page, with their licenses. */
function crates(): string {
  const shape = ["--edges=normal,no-proc-macro", "--prefix=none", "--format={p}: {l}, {r}"];
  const tree = run("cargo", "tree", "-q", ...LIBRARY, `--target=${TARGET}`, ...shape);
  const lines = tree.split("\n").map((line) => `${line.replace(/ \(\*\)$/, "")}\n`);
  return [...new Set(lines.filter((line) => !line.includes(WORKSPACE)))].sort().join("");
}

process.env.PATH = [installRust(), process.env.PATH].join(delimiter);
process.env.CARGO_TARGET_DIR = FOLDER;
const shape = ["--lib", "--crate-type=cdylib", "--release", `--target=${TARGET}`];
// The engine is compiled for speed. The last crate, which reads and writes text, is kept small.
const flags = ["-Copt-level=s", `-Clink-arg=-zstack-size=${STACK_BYTES}`];
run("cargo", "rustc", "-q", ...LIBRARY, ...shape, "--", ...flags);
const wasm = join(FOLDER, TARGET, "release/piece_colors.wasm");
run("cargo", "run", "-q", "--locked", "--manifest-path=bindgen/Cargo.toml", "--", wasm, "build");
writeFileSync("build/crates.txt", crates());
