// Measures the daemon while Chromium sends it 640×480 at 30 fps and shows the page. It is run by make bench.

import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { browser, cameraClip, daemon, open, press, says } from "./harness.js";

const SECONDS = 20;

test("the cost of the browser source", async (t) => {
  const { url, child } = await daemon(t, "--source", "browser");
  const page = await open(t, await browser(t, cameraClip()), url, { viewport: { width: 390, height: 420 } });
  await press(page, "Use my camera");
  await says(page, "All is well");
  const hundredths = () =>
    readFileSync(`/proc/${child.pid}/stat`, "utf8")
      .split(" ")
      .slice(13, 15)
      .reduce((sum, x) => sum + Number(x), 0);
  const before = hundredths();
  await sleep(SECONDS * 1000);
  const [percent, rates] = [(hundredths() - before) / SECONDS, await page.locator("#rates").textContent()];
  t.diagnostic(`${percent.toFixed(1)}% of one core, at ${rates}`);
});
