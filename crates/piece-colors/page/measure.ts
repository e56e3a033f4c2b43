// Times the built page beside the program on one core: `npm run measure -- [FEN]...`.
// Without a FEN it times Kornilov's problem as the page opens on it. A FEN is taken at its word.

import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

import { PAGE, PROGRAM, WINDOW, address, button, launch, save } from "./browser";

const RUNS = 5;

interface Run {
  seconds: number;
  json: string;
}

/** From the press of Solve to the verdict on the screen, in a new browser that has compiled nothing. */
async function inPage(fen?: string): Promise<Run & { line: string }> {
  const browser = await launch();
  const page = await browser.newPage(WINDOW);
  await page.goto(address(fen, { colored: true }));
  const line = await page.locator("#line").inputValue();
  // A user needs a moment to find the button, and the browser to finish starting.
  await page.waitForTimeout(2000);
  const seconds = await button(page, "Solve").evaluate(async (solve: HTMLElement) => {
    const start = performance.now();
    solve.click();
    await new Promise((resolve) => {
      new MutationObserver(() => {
        if (document.querySelector(".answer:not([data-state=running])")) resolve(null);
      }).observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    return (performance.now() - start) / 1000;
  });
  const json = await save(page, "JSON");
  await browser.close();
  return { line, seconds, json };
}

function inProgram(line: string, flag: string): Run {
  const env = { ...process.env, RAYON_NUM_THREADS: "1" };
  const start = performance.now();
  const { stdout, error } = spawnSync(PROGRAM, ["--json", flag, line], { env, encoding: "utf8" });
  if (error) throw error;
  return { seconds: (performance.now() - start) / 1000, json: stdout };
}

function median(runs: Run[]): number {
  return runs.map((run) => run.seconds).sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? NaN;
}

console.log(`${statSync(PAGE).size} bytes; medians of ${RUNS} runs`);
const fens = process.argv.slice(2);
for (const fen of fens.length > 0 ? fens : [undefined]) {
  const [page, program]: [Run[], Run[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const found = await inPage(fen);
    page.push(found);
    program.push(inProgram(found.line, fen ? "--colored" : "--explain"));
  }
  const answers = new Set([...page, ...program].map((run) => run.json.trim()));
  const [ours, theirs] = [median(page), median(program)];
  console.log(
    `${fen ?? "Kornilov"}: page ${ours.toFixed(2)} s, program ${theirs.toFixed(2)} s,`,
    `ratio ${(ours / theirs).toFixed(2)}, ${answers.size === 1 ? "same answer" : "ANSWERS DIFFER"}`,
  );
}
