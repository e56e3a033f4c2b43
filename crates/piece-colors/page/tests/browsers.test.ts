// Phones, and the documented limits of Safari, which these tests put on the browser at hand.

import assert from "node:assert/strict";

import type { Page } from "playwright-core";

import { IS_FIREFOX, button, save, solve } from "../browser";
import { EMPTY, HUSSERL, PHONE, SIDEWAYS, field, job, line, open, square, text } from "./harness";

/** Moves a finger from an element by some pixels. Only Chromium has fingers that scroll. */
async function swipe(page: Page, from: string, [right, down]: number[], isHeld = false) {
  const finger = await page.context().newCDPSession(page);
  const box = await page.locator(from).boundingBox();
  assert.ok(box);
  const at = (part: number) => [
    {
      x: box.x + box.width / 2 + part * (right ?? 0),
      y: box.y + box.height / 2 + part * (down ?? 0),
    },
  ];
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  if (isHeld) await page.clock.runFor(1000);
  for (const part of [0.3, 0.6, 1]) {
    await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(part) });
  }
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

if (!IS_FIREFOX) {
  job(
    "a finger taps, scrolls, and drags a man whom it holds",
    async (page) => {
      await page.clock.install();
      await open(page, EMPTY);
      await page.clock.pauseAt(Date.now() + 3_600_000);
      await button(page, "black knight").tap();
      await square(page, "b6").tap();
      await swipe(page, ".editor [data-square=b6]", [0, 76], true);
      assert.equal(await line(page), "8/8/8/8/1n6/8/8/8");
      assert.equal(await page.evaluate(() => scrollY), 0);

      for (const from of ["[aria-label='white rook']", ".editor [data-square=b4]"]) {
        const top = await page.evaluate(() => scrollY);
        await swipe(page, from, [0, -110]);
        assert.equal(await line(page), "8/8/8/8/1n6/8/8/8");
        assert.ok((await page.evaluate(() => scrollY)) > top);
      }
    },
    { ...PHONE, isMobile: true },
  );
}

for (const phone of [PHONE, SIDEWAYS]) {
  job(
    `the page is no wider than a phone of ${phone.viewport.width} pixels`,
    async (page) => {
      await open(page, `${HUSSERL} add=? last=xQ unmoved=b7 # ${"long".repeat(40)}`, {
        "time-limit": 1,
      });
      await page.getByText("Side conditions").click();
      await page.getByText("Settings", { exact: true }).click();
      await solve(page);
      assert.ok(await page.locator("html").evaluate((it) => it.scrollWidth === it.clientWidth));
    },
    phone,
  );
}

job("the address changes seldom, and nothing depends on it", async (page) => {
  await open(page, HUSSERL);
  await page.evaluate(() => {
    const { dataset } = document.body;
    history.replaceState = history.pushState = () => {
      dataset.calls = String(Number(dataset.calls ?? 0) + 1);
      throw new DOMException("too many calls", "SecurityError");
    };
    navigator.clipboard.writeText = (link) => Promise.resolve(void (dataset.link = link));
  });
  await field(page, "Title").evaluate((title: HTMLTextAreaElement) => {
    for (let count = 0; count < 200; count++) {
      title.value += "x";
      title.dispatchEvent(new Event("input"));
    }
  });
  await page.locator("body[data-calls]").waitFor();
  assert.ok(Number(await page.locator("body").getAttribute("data-calls")) <= 2);
  await button(page, "Copy link").click();
  assert.match((await page.locator("body").getAttribute("data-link")) ?? "", /%23\+x{200}$/);
  await page.reload();
  assert.match(await line(page), /# x{200}$/);
});

job("a saved file can still be read after the click", async (page) => {
  await open(page, HUSSERL, { "no-proof": true });
  await solve(page);
  await page.evaluate(() => (URL.revokeObjectURL = () => console.error("revoked at once")));
  assert.match(await save(page, "text"), /one coloring/);
});

const WORKERS = {
  "is refused": "class { constructor() { throw new Error('no workers'); } }",
  "stays silent": "class { postMessage() {} terminate() {} }",
  "reports an error": "class { postMessage() { setTimeout(this.onerror); } terminate() {} }",
};
for (const [fault, worker] of Object.entries(WORKERS)) {
  job(`a worker that ${fault} ends in a message`, async (page) => {
    await open(page, HUSSERL);
    await page.evaluate(`{
      window.Worker = ${worker};
      const repeat = setInterval;
      window.setInterval = (tick) => repeat(tick, 1);
    }`);
    await button(page, "Solve").click();
    assert.match(await text(page.locator(".notice")), /did not let the search start/);
  });
}
