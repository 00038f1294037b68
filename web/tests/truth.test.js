// The page must not go on showing what is no longer so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, daemon, notices, openAnimateTab, pick, press, says, shoot } from "./harness.js";

test("with the daemon stopped, nothing plays and a button says that it did nothing", async (t) => {
  const { url, child } = await daemon(t, "--source", "demo");
  const page = await openAnimateTab(t, await browser(t), url);
  await press(page, "yawn");
  await page.locator("#playing", { hasText: "yawn" }).waitFor();
  child.kill("SIGKILL");
  await says(page, "not answering");
  assert.equal(await page.textContent("#playing"), "");
  assert.equal(await page.locator("#animations .playing").count(), 0);
  await page.getByRole("tab", { name: "Character" }).click();
  let downloads = 0;
  page.on("download", () => downloads++);
  await page.getByRole("button", { name: "Export" }).click({ force: true });
  await notices(page, "nothing was done");
  assert.equal(downloads, 0);
});

test("an error goes when the next thing is done", async (t) => {
  const { url } = await daemon(t, "--source", "demo");
  const page = await openAnimateTab(t, await browser(t), url);
  await pick(page, "Use my avatar…", { name: "a.glb", mimeType: "text/plain", buffer: Buffer.from("no") });
  await notices(page, "cannot be shown");
  await press(page, "nod");
  assert.ok(await page.locator("#notice").isHidden());
});

test("the animations are whole rows of buttons that a finger can hit", async (t) => {
  const { url } = await daemon(t, "--source", "demo", "--character", "../examples/host.toml");
  const page = await openAnimateTab(t, await browser(t), url);
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 800 });
    const faults = await page.locator("#animations").evaluate((list) => {
      const { bottom } = list.getBoundingClientRect();
      const boxes = [...list.children].map((button) => button.getBoundingClientRect());
      return boxes.filter((box) => Math.min(box.width, box.height) < 44 || (box.top < bottom && box.bottom > bottom));
    });
    assert.equal(faults.length, 0);
    await shoot(page, `animate-${width}`);
  }
});
