// A curator's work: trying a scene, writing one, finding it again after a restart, and sending it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, daemon, homeOf, notices, open, pick, press, root, says, scratch, shoot, until } from "./harness.js";

const isAt = (page, node) => page.locator("#graph button[aria-current]", { hasText: node }).waitFor();
const appears = (page, selector, hasText) => page.locator(`${selector}:visible`, { hasText }).first().waitFor();
const hasAsked = async (page, words) => {
  await appears(page, "#subtitle", words);
  await page.locator("#subtitle", { hasText: words }).waitFor({ state: "hidden" });
};

async function openScene(t, instance, ...args) {
  const run = await daemon(t, "--source", "browser", "--no-demo", ...args);
  const page = await open(t, instance, run.url);
  await page.getByRole("tab", { name: "Scene" }).click();
  const stop = () => run.child.kill() && once(run.child, "exit");
  return { ...run, page, stop };
}

async function addNode(page, name, line) {
  await page.getByLabel("Line of a new node").fill(line);
  await page.getByLabel("Name of a new node").fill(name);
  await press(page, "Add a node");
  await appears(page, "#node h3", name.replaceAll(" ", "_"));
}

function copyOfPortrait() {
  const folder = mkdtempSync(join(scratch, "portrait"));
  cpSync(join(root, "examples/portrait"), folder, { recursive: true });
  return folder;
}

test("the stand-in's gestures and words lead through the portrait's story", async (t) => {
  const { page } = await openScene(t, await browser(t), "--character", copyOfPortrait());
  assert.equal(await page.locator("#graph button").count(), 16);
  await appears(page, "#scene-state", "waits for a visitor");
  await press(page, "Arrive");
  await isAt(page, "hello");
  await press(page, "Look away");
  await appears(page, "#scene-state", "Paused at hello");
  await press(page, "Look away");
  await hasAsked(page, "came to be painted");
  await press(page, "Shake");
  await isAt(page, "another_day");

  await press(page, "bargain");
  await press(page, "Start here");
  await hasAsked(page, "taken him across");
  await shoot(page, "scene");
  await page.getByLabel("Heard words").fill("Oh, OF COURSE!");
  await press(page, "Answer");
  await isAt(page, "kind");
  await press(page, "Leave");
  await appears(page, "#scene-state", "waits for a visitor");
});

test("a scene that is written on the page outlasts a restart, is saved, and travels as a pack", async (t) => {
  const instance = await browser(t);
  const first = await openScene(t, instance);
  await addNode(first.page, "ask", "Tea <b>now</b>?");
  await addNode(first.page, "yes please", "Here you are.");
  await appears(first.page, "#scene-warnings", "yes_please is unreachable");
  await press(first.page, "ask");
  await press(first.page, "Add an answer");
  await first.page.locator("#answers").getByLabel("Silence").check();
  await first.page.locator("#answers").getByLabel("Words").fill("yes, café");
  await first.page.getByLabel("Its line").fill('Some "tea"?');
  await press(first.page, "Hear it");
  await appears(first.page, "#subtitle", 'Some "tea"?');
  await first.page.locator("#scene-warnings").waitFor({ state: "hidden" });
  await shoot(first.page, "scene-written");
  await first.stop();

  const { page, stop } = await openScene(t, instance);
  await appears(page, "#character-file", "not saved yet");
  await page.getByLabel("Its line").fill("Some tea?");
  await press(page, "Save");
  await appears(page, "#character-file", "Saved in");
  const folder = join(homeOf(t), "facebridge-characters/default");
  const scene = readFileSync(join(folder, "default-scene.toml"), "utf8");
  for (const text of ['say = "Some tea?"', 'on = ["nod", "silence"]', 'words = ["yes", "café"]'])
    assert.ok(scene.includes(text), scene);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export")]);
  const pack = join(mkdtempSync(join(scratch, "pack")), download.suggestedFilename());
  await download.saveAs(pack);
  await stop();

  const library = mkdtempSync(join(scratch, "library"));
  const museum = await openScene(t, instance, "--characters", library, "--state", join(library, ".state"));
  await museum.page.getByRole("tab", { name: "Character" }).click();
  await pick(museum.page, "Open…", { name: "cut.zip", mimeType: "", buffer: readFileSync(pack).subarray(0, 200) });
  await notices(museum.page, "cut.zip is damaged");
  assert.deepEqual(readdirSync(library), [".state"]);
  await pick(museum.page, "Open…", pack);
  await museum.page.getByRole("tab", { name: "Scene" }).click();
  await press(museum.page, "Arrive");
  await hasAsked(museum.page, "Some tea?");
  await press(museum.page, "Nod");
  await isAt(museum.page, "yes_please");
});

test("the page says when a flag wins, and when the last good copy is running", async (t) => {
  const [instance, folder] = [await browser(t), copyOfPortrait()];
  const first = await openScene(t, instance);
  await first.page.getByRole("tab", { name: "Character" }).click();
  await first.page.locator("#characters").selectOption({ label: "Shepherd" });
  await appears(first.page, "#character-file", "wolf.toml");
  await first.stop();

  const second = await openScene(t, instance, "--character", folder);
  await appears(second.page, "#notes", "--character wins over wolf.toml");
  await shoot(second.page, "flag-wins");
  const copies = join(homeOf(t), ".config/facebridge");
  await until("the copy", () => readdirSync(copies, { recursive: true }).some((name) => name.endsWith(".zip")));
  writeFileSync(join(folder, "story.toml"), "version = 1\nnode = [");
  await says(second.page, "story.toml:2");
  await second.stop();

  const { page } = await openScene(t, instance, "--character", folder);
  await says(page, "The last good character is running");
  assert.equal(await page.locator("#graph button").count(), 16);
});
