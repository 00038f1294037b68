// Measures the daemon while Chromium sends it 640×480 at 30 fps and shows the page. It is run by make bench.

import { test } from "node:test";
import { browser, cameraClip, daemon, open, percentOfCore, press, says } from "./harness.js";

const SECONDS = 20;

test("the cost of the browser source", async (t) => {
  const { url, child } = await daemon(t, "--source", "browser");
  const page = await open(t, await browser(t, cameraClip()), url, { viewport: { width: 390, height: 420 } });
  await press(page, "Use my camera");
  await says(page, "All is well");
  const [percent, rates] = [await percentOfCore(child, SECONDS), await page.locator("#rates").textContent()];
  t.diagnostic(`${percent.toFixed(1)}% of one core, at ${rates}`);
});
