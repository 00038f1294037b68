import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, daemon, open, press, root, scratch, shoot, until } from "./harness.js";

const LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff".repeat(3);
const SCREENS = {
  narrow: [320, 568],
  sideways: [568, 320],
  "wide-sideways": [844, 390],
  tablet: [820, 1180],
  desktop: [1360, 800],
};

/** Runs in the page. Lists what reaches past the window's edge, or has text that does not fit it. */
function cutOff() {
  const faults = [...document.querySelectorAll("body *:not(option, select, input)")].filter(
    (element) => element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 0,
  );
  for (const control of document.querySelectorAll("button, select, input, a")) {
    const { left, right } = control.getBoundingClientRect();
    if (left < 0 || right > document.documentElement.clientWidth) faults.push(control);
  }
  return faults.map((element) => element.outerHTML.slice(0, 80));
}

/** Runs in the page. */
function isInView(element) {
  const { x, y, width, height, bottom } = element.getBoundingClientRect();
  return (
    y >= 0 && bottom <= innerHeight + 1 && element.contains(document.elementFromPoint(x + width / 2, y + height / 2))
  );
}

test("on every screen nothing is cut off, and the face and the event buttons stay in place", async (t) => {
  const file = join(mkdtempSync(join(scratch, "layout-")), "wolf.toml");
  writeFileSync(
    file,
    readFileSync(join(root, "examples/wolf.toml"), "utf8").replace(/^name = .*/m, `name = "${LONG_NAME}"`),
  );
  const instance = await browser(t);
  for (const [screen, [width, height]] of Object.entries(SCREENS)) {
    const { url, child } = await daemon(t, "--source", "browser", "--character", file);
    const page = await open(t, instance, url, { viewport: { width, height } });
    await page.locator("#mind").waitFor();
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      assert.deepEqual(await page.evaluate(cutOff), [], `${screen}, ${await tab.textContent()}`);
    }

    await page.getByRole("tab", { name: "Character" }).click();
    const lastSlider = page.locator("#pose-sliders input").last();
    await lastSlider.evaluate((slider) => slider.scrollIntoView({ block: "nearest" }));
    assert.ok(await lastSlider.evaluate(isInView), `${screen}: the slider is hidden`);
    assert.ok(await page.locator("#stage").evaluate(isInView), `${screen}: the face is out of view`);
    await shoot(page, `layout-${screen}`);

    // offsetTop would round each of the two by itself, so that they seem to part when both move by a part of a pixel.
    const placeOfButtons = () =>
      page.evaluate(() => {
        const top = (selector) => document.querySelector(selector).getBoundingClientRect().top;
        return (top("#events") - top("#mind")).toFixed(1);
      });
    const before = await placeOfButtons();
    for (const event of ["wolf_seen", "food_promised"]) await press(page, event);
    await until("reasons", () => page.locator("#reasons li").count());
    assert.equal(await placeOfButtons(), before, screen);
    await page.close();
    child.kill();
  }
});
