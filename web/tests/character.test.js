// A designer's character: its file, its folder, and switching to another.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, daemon, open, press, root, scratch, shoot, until } from "./harness.js";

const example = (name) => readFileSync(join(root, "examples", name), "utf8");
const slider = (page, name) => page.getByRole("slider", { name, exact: true });
const shows = (field, value) => until(`the value ${value}`, async () => (await field.inputValue()) === value);
const appears = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor({ state: "attached" });

/** Runs one of the examples from a copy of their folder, and opens the Character tab. */
async function design(t, name) {
  const folder = mkdtempSync(join(scratch, "br[wip]"));
  cpSync(join(root, "examples"), folder, { recursive: true });
  const file = join(folder, name);
  const { url, osc } = await daemon(t, "--source", "demo", "--character", file);
  const page = await open(t, await browser(t), url);
  await page.getByRole("tab", { name: "Character" }).click();
  await appears(page, "#character-file", `Saved in ${file}`);
  return { page, osc, folder, file };
}

async function download(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

test("edits are marked, outlast a reload, reset to the file, and are saved in its own text", async (t) => {
  const { page, file } = await design(t, "shy.toml");
  assert.deepEqual(await download(page), { name: "shy.toml", text: example("shy.toml") });
  await slider(page, "Smoothing (s)").fill("0.7");
  await slider(page, "Smile").fill("0.3");
  await appears(page, "#character-file", "2 edits are not saved");
  assert.deepEqual(await page.locator(".slider.edited span").allTextContents(), ["Smoothing (s)", "Smile"]);
  await shoot(page, "character-edited");

  const inEditor = example("shy.toml").replace("AU6 = 0.6", "AU6 = 0.5 # less");
  writeFileSync(file, inEditor);
  await shows(slider(page, "Cheeks up"), "0.5");
  const tuned = inEditor.replace("smoothing = 0.4", "smoothing = 0.7");
  assert.equal((await download(page)).text, tuned.replace("AU12 = 0.9", "AU12 = 0.3"));

  await press(page, "Reset");
  await shows(slider(page, "Smile"), "0.9");
  await appears(page, "#character-file", "1 edit is not");
  await press(page, "Save");
  await appears(page, "#character-file", "Saved in");
  assert.equal(readFileSync(file, "utf8"), tuned);

  await slider(page, "Expressiveness").fill("2");
  await press(page, "Reset all");
  await shows(slider(page, "Expressiveness"), "0.8");
});

test("a save can be undone, and asks before it overwrites what an editor has written", async (t) => {
  const { page, file } = await design(t, "shy.toml");
  const saved = (text) => until("the file's text", () => readFileSync(file, "utf8") === text);
  const withSmoothing = (value) => example("shy.toml").replace("smoothing = 0.4", `smoothing = ${value}`);
  await slider(page, "Smoothing (s)").fill("0.7");
  await press(page, "Save");
  await saved(withSmoothing(0.7));
  await press(page, "Undo");
  await saved(example("shy.toml"));
  await appears(page, "#character-file", "1 edit is not saved");

  writeFileSync(file, withSmoothing(0.9));
  await appears(page, '.slider[title*="0.9"]', "Smoothing");
  await press(page, "Save");
  await appears(page, "#confirm[open]", "shy.toml has changed on disk");
  await press(page, "Cancel");
  assert.equal(readFileSync(file, "utf8"), withSmoothing(0.9));
  await press(page, "Save");
  await press(page, "Overwrite");
  await saved(withSmoothing(0.7));
});

test("the list follows the folder", async (t) => {
  const { page, folder } = await design(t, "wolf.toml");
  for (let i = 10; i < 30; i++) writeFileSync(join(folder, `extra${i}.toml`), "version = 1\n");
  writeFileSync(join(folder, "new.toml"), "version = 1\n\nsmothing = 1\n");
  await page.locator("#character-faults", { hasText: 'new.toml:3: unknown key "smothing"' }).waitFor();
  await appears(page, "#characters option:disabled", "new.toml (faulty)");
  assert.equal(await page.locator("#characters option", { hasText: "extra" }).count(), 20);
  await shoot(page, "character-faulty");

  writeFileSync(join(folder, "new.toml"), "version = 1\nname = 'Mended'\n");
  await page.locator("#characters").selectOption({ label: "Mended" });
  await appears(page, "#character-file", `Saved in ${join(folder, "new.toml")}`);
  assert.equal(await page.locator("#character-faults li").count(), 0);
  writeFileSync(join(folder, "new.toml"), "version = 1\nexpressiveness = 3\n");
  await shows(slider(page, "Expressiveness"), "3");
  rmSync(join(folder, "mother.toml"));
  await page.locator("#characters option", { hasText: "Mother" }).waitFor({ state: "detached" });
});

test("the examples are offered, and one inherits nothing from another", async (t) => {
  const { url, osc } = await daemon(t, "--source", "demo");
  const page = await open(t, await browser(t), url);
  await page.getByRole("tab", { name: "Character" }).click();
  await page.locator("#characters").selectOption({ label: "Shepherd" });
  await press(page, "wolf_seen");
  await appears(page, "#intent dd", "Wolf! Over here!");
  await until("fear and trust", () => osc["mood/fear"] > 0.5 && osc["trust/hunter"] > 0.5);

  await page.locator("#characters").selectOption({ label: "Mother" });
  await appears(page, "#moods li", "anxiety");
  await until("no trust in the hunter", () => osc["trust/hunter"] === 0 && "mood/anxiety" in osc);
  assert.equal(osc["mood/fear"], 0);
  assert.doesNotMatch(await page.locator("#mind").innerText(), /hunter|wolf/i);

  await page.getByRole("tab", { name: "Rehearse" }).click();
  await press(page, "Happy");
  await until("a smile", () => osc["shape/mouthSmileLeft"] > 0.5);
  await page.getByRole("tab", { name: "Character" }).click();
  await page.locator("#characters").selectOption({ label: "Puppet" });
  await until("only the new rig's smile", () => osc["shape/Smile"] > 0.5 && osc["shape/mouthSmileLeft"] === 0);
});

test("neither the sliders nor an edited line restart the scene", async (t) => {
  const { page, osc, file } = await design(t, "mother.toml");
  await press(page, "lt_arrives");
  await press(page, "evaluate");
  await press(page, "move_out");
  await appears(page, "#intent dd", "My son needs you!");
  await page.getByRole("tab", { name: "Rehearse" }).click();
  await slider(page, "Sad").fill("0.75");
  await until("the sliders", () => osc["player/sad"] === 0.75);
  assert.equal(osc.action, "impl"); // The harness keeps four letters of a text.

  const edited = example("mother.toml").replace("My son", "My boy").replace("door_slams", "door_bangs");
  writeFileSync(file, edited);
  await press(page, "door_bangs");
  await appears(page, "#reasons li", "door_bangs");
  assert.equal(osc.action, "impl");
  assert.match(await page.locator("#intent").innerText(), /My son needs you!/, "the line is not said again");
});

test("a family of facts has fields, Why shows what a filter left, and expressiveness scales all", async (t) => {
  const { page, osc, file } = await design(t, "wolf.toml");
  writeFileSync(
    file,
    `${example("wolf.toml")}\n[[mind.filter]]\nemotion = "fear"\nkind = "linear"\nslope = 0.5\n`.replace(
      "version = 1",
      "version = 1\nsmoothing = 0.1",
    ),
  );
  await shows(slider(page, "Smoothing (s)"), "0.1");
  await page.getByLabel("Member of wolf/*").fill("grey");
  await page.getByLabel("Value for wolf/*").fill("50");
  await press(page, "Set");
  await shows(page.getByLabel("wolf/grey"), "50");
  await appears(page, "#reasons li", "fear +0.45 wolf_seen, through rule wolf, filtered from +0.90");
  await until("fear on the face", () => osc["emotion/scared"] > 0.4);
  await shoot(page, "character-facts");

  await slider(page, "Expressiveness").fill("0");
  await until("fear that does not show", () => osc["mood/fear"] > 0.4 && osc["emotion/scared"] < 0.05);
  await slider(page, "Expressiveness").fill("0.5");
  await page.getByLabel("Hold it").check();
  await until("half a smile", () => Math.abs(osc["emotion/happy"] - 0.5) < 0.001 && osc["emotion/scared"] < 0.001);
});
