import assert from "node:assert/strict";

import { button } from "../browser";
import { ENDLESS, HUSSERL, isInSight, job, open, text } from "./harness";

job("a double click on Stop saves no file", async (page) => {
  await open(page, ...ENDLESS);
  await button(page, "Solve").click();
  await page.locator(".viewer .badge").waitFor();
  const place = await button(page, "Stop").boundingBox();
  assert.ok(place);
  await button(page, "Stop").dblclick();
  for (const save of await page.locator(".saving button").all()) {
    const box = await save.boundingBox();
    assert.ok(box && box.y >= place.y + place.height && (await isInSight(save)));
  }
  assert.equal(await page.locator(".answer :focus").count(), 1);
});

job("Stop keeps the games of the stage that it ends", async (page) => {
  await open(page, "k7/8/1K6/8/8/8/8/8 add=w?", { colored: true, max: 1000, "time-limit": 1e5 });
  await button(page, "Solve").click();
  await page.locator(".gallery .proved").first().waitFor();
  await button(page, "Stop").click();
  assert.match(await text(page.locator(".answer h2")), /interrupted.* [1-9]\d* proved and /);
});

job("Stop before the reasons says that there are none", async (page) => {
  await open(page, HUSSERL, { explain: true });
  // The page hears of the answer as it stood before the explanation, and then of nothing.
  await page.evaluate(() => {
    window.Worker = class extends Worker {
      constructor(address: string | URL) {
        super(address);
        this.addEventListener("message", (event: MessageEvent<string>) => {
          if (event.data.startsWith('{"kind":"final"')) event.stopImmediatePropagation();
        });
      }
    };
  });
  await button(page, "Solve").click();
  await page.locator(".viewer .proved").waitFor();
  await button(page, "Stop").click();
  assert.match(await text(page.locator(".notice")), /there is no explanation/);
});
