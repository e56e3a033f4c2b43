// Joins the scripts, the styles, the font and the WebAssembly in `build` into one HTML file.
// `compile.ts` makes that WebAssembly.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { type BuildOptions, buildSync } from "esbuild";

import manifest from "./package.json";

function read(path: string): string {
  return readFileSync(path, "utf8");
}

function digest(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("base64");
}

function compile(entry: string, options: BuildOptions): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ["chrome111", "firefox115", "safari16.4"],
    ...options,
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

function licenses(): string {
  const packages = Object.keys(manifest.dependencies);
  const texts = packages.map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`)}`);
  const crates = `Rust crates\n\n${read("build/crates.txt")}`;
  return [...texts, crates].join("\n\n").replace(/-{2,}/g, "");
}

const wasm = readFileSync("build/engine_bg.wasm");
const constants = {
  PACKED_ENGINE: gzipSync(wasm, { level: 9 }).toString("base64"),
  ENGINE_DIGEST: digest(wasm),
  WORKER_SOURCE: compile("src/worker.ts", { format: "iife" }),
};
const define = Object.fromEntries(
  Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
);
const script = compile("src/main.tsx", { format: "esm", define });
const style = compile("src/style/index.css", { loader: { ".woff2": "dataurl" } });

// The browser itself then sees to it that the page asks nothing of any server.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${digest(script)}' 'wasm-unsafe-eval'`,
  `style-src 'sha256-${digest(style)}'`,
  "worker-src blob:",
  "font-src data:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const parts: Record<string, string> = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
  style: `<style>${style}</style>`,
  script: `<script type="module">${script}</script>`,
  licenses: `<!-- This page includes:\n\n${licenses()}-->`,
};
const page = read("src/index.html").replace(
  /<!-- (\w+) -->/g,
  (comment, name: string) => parts[name] ?? comment,
);
writeFileSync(process.argv[2] ?? "build/piece-colors.html", page);
