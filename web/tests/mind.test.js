import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, daemon, open, press, root, says, scratch, shoot, until } from "./harness.js";

test("the page sends events, says why, and reports a faulty reload", async (t) => {
  const file = join(scratch, "wolf.toml");
  const text = readFileSync(join(root, "examples/wolf.toml"), "utf8");
  writeFileSync(file, text);
  const { url, osc } = await daemon(t, "--source", "demo", "--character", file);
  const page = await open(t, await browser(t), url);
  await press(page, "wolf_seen");
  await until("fear", () => osc["mood/fear"] > 0.8);
  await page.locator("#reasons li", { hasText: "fear +0.90 wolf_seen, through rule wolf" }).waitFor();
  await page.locator("#intent dd", { hasText: "call_hunter" }).waitFor();
  await page.getByLabel("Caused by").fill("<b>Ann</b>");
  await press(page, "food_given");
  await page.locator("#moods li", { hasText: "trust in <b>ann</b>" }).waitFor();
  await shoot(page, "mind");

  writeFileSync(file, text.replace("gratitude", "greatitude"));
  const line = text.split("gratitude")[0].split("\n").length;
  await says(page, `wolf.toml:${line}: there is no emotion named "greatitude"`);
  await press(page, "food_promised");
  await until("the old character still at work", () => osc["mood/hope"] > 0.3);

  writeFileSync(file, text.replaceAll("wolf_seen", "bear_seen"));
  await says(page, "scripted demo");
  await press(page, "bear_seen");
  await page.locator("#reasons li", { hasText: "bear_seen" }).first().waitFor();
  assert.match(await (await fetch(`${url}studio/character.toml`)).text(), /bear_seen/);
});
