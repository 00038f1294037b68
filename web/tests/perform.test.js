// An actor performs an animation on the page, reviews it and keeps it.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromium, firefox } from "./browsers.js";
import {
  cameraClip,
  daemon,
  homeOf,
  notices,
  openAnimateTab,
  press,
  says,
  scratch,
  shoot,
  until,
  watchMicrophones,
} from "./harness.js";
import { soundServer } from "./sound-server.js";

const shows = (page, selector, hasText) => page.locator(`${selector}:visible`, { hasText }).waitFor();
const answer = (page, name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
const voiceBox = (page) => page.getByLabel("Record my voice too");

/** Starts a daemon whose character has a folder of its own, and a page that is its camera. */
async function stage(t, launch) {
  const folder = mkdtempSync(join(scratch, "perform-"));
  writeFileSync(join(folder, "host.toml"), "version = 1\n");
  const character = ["--character", join(folder, "host.toml")];
  const { url, osc } = await daemon(t, "--source", "browser", "--sound-device", "off", ...character);
  const instance = await launch(t, cameraClip(), await soundServer(t));
  const page = await openAnimateTab(t, instance, url);
  await press(page, "Use my camera");
  await says(page, "All is well");
  const files = () => readdirSync(folder).sort();
  return {
    page,
    osc,
    files,
    read: (name) => readFileSync(join(folder, name)),
    another: () => openAnimateTab(t, instance, url),
  };
}

async function begin(page) {
  await page.locator("#start-performance").click();
  await page.locator("#performance-cue").waitFor();
}

async function finishAfter(page, seconds) {
  const performed = async () => (await page.textContent("#performance-direction")).match(/^● (\d+) s/)?.[1];
  await until(`${seconds} s of performance`, async () => (await performed()) >= seconds);
  await press(page, "Done");
  await page.locator("#review").waitFor();
}

function rangeOf(table, column) {
  const [names, ...rows] = `${table}`
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const values = rows.map((row) => Number(row[names.indexOf(column)]));
  return Math.max(...values) - Math.min(...values);
}

for (const launch of [chromium, firefox]) {
  test(`in ${launch.name}, a line is performed with its voice, kept, and played at once`, async (t) => {
    const { page, osc, files, read } = await stage(t, launch);
    const openMicrophones = await watchMicrophones(page);
    // In Firefox, a screenshot adds a style that the page's policy refuses.
    const shootInChromium = (name) => launch === chromium && shoot(page, name);
    await page.getByLabel("Name of the animation").fill("Grin");
    await page.getByLabel("Words of the line").fill("Cheese!");
    await voiceBox(page).check();
    assert.equal(await openMicrophones(), 0);
    await begin(page);
    assert.equal(await openMicrophones(), 1);
    await shows(page, "#listening", "Microphone on");
    await shootInChromium("perform");
    await finishAfter(page, 4);
    assert.equal(await openMicrophones(), 0);
    await shows(page, "#performance-summary", "with a voice");
    await shows(page, "#subtitle", "Cheese!");
    await shootInChromium("review");
    assert.deepEqual(files(), ["host.toml"]);

    await press(page, "Keep");
    await shows(page, "#performance-note", "grin is kept in host-grin.csv and host-grin.wav");
    assert.ok(rangeOf(read("host-grin.csv"), "mouthSmileLeft") > 0.3, "the camera's smile is missing");
    const voice = new Int16Array(Uint8Array.from(read("host-grin.wav").subarray(44)).buffer);
    assert.ok(
      voice.some((sample) => sample > 1000),
      "the fake microphone's tone is missing",
    );
    await until("the replay's end", () => osc.animation !== "grin");
    await page.locator("#animations .voiced").click();
    await until("the line on the wire", () => osc.animation === "grin");
  });
}

test("a performance is the same on a second page, outlasts a reload, and replaces nothing unasked", async (t) => {
  const { page, files, read, another } = await stage(t, chromium);
  const openMicrophones = await watchMicrophones(page);
  const other = await another();
  await page.getByLabel("Name of the animation").fill("nod");
  await voiceBox(page).check();
  await begin(page);
  await press(other, "Cancel");
  await shows(page, "#performance-note", "Cancelled");
  assert.equal(await openMicrophones(), 0);

  await begin(page);
  await voiceBox(page).uncheck();
  assert.equal(await openMicrophones(), 0);
  await voiceBox(page).check();
  await finishAfter(page, 1);
  await shows(other, "#performance-summary", "without a voice");

  await begin(page);
  await page.reload();
  await page.getByRole("tab", { name: "Animate" }).click();
  for (const each of [page, other]) {
    await shows(each, "#performance-note", "its page was closed or hidden");
    await shows(each, "#performance-summary", "It is not kept yet");
    assert.equal(await each.getByLabel("Name of the animation").inputValue(), "nod");
  }
  assert.equal(await voiceBox(page).isChecked(), false);

  await press(other, "Keep");
  await answer(other, "Cancel");
  assert.deepEqual(files(), ["host.toml"]);
  await press(page, "Keep");
  await press(other, "Keep");
  await answer(other, "Replace");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await shows(page, "#performance-note", "nod is kept");
  assert.deepEqual(files(), ["host-nod.csv", "host.toml"]);
  assert.equal(`${read("host.toml")}`, 'version = 1\n\n[animations]\nnod = { file = "host-nod.csv" }\n');
});

test("the page says what a performance lacks, and keeps one of an example in a copy", async (t) => {
  const instance = await chromium(t, cameraClip());
  const blind = await daemon(t, "--source", "browser", "--no-landmarks");
  const refusing = await openAnimateTab(t, instance, blind.url);
  await shows(refusing, "#performance-obstacle", "Face Landmarker");
  assert.ok(await refusing.locator("#start-performance").isDisabled());
  await shoot(refusing, "perform-without-landmarks");
  await refusing.close();

  const page = await openAnimateTab(t, instance, (await daemon(t, "--source", "browser")).url);
  await page.getByLabel("Name of the animation").fill("bow");
  await press(page, "Perform");
  await notices(page, "Use a camera first");
  await press(page, "Use my camera");
  await says(page, "All is well");
  await begin(page);
  await finishAfter(page, 1);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  assert.equal(download.suggestedFilename(), "default-bow.zip");
  assert.ok(readFileSync(await download.path()).includes("default-bow.csv"));
  await shows(page, "#performance-note", "default-bow.zip");
  await shoot(page, "perform-without-file");
  assert.ok(await page.locator("#animations").evaluate((list) => list.scrollHeight <= list.clientHeight), "squeezed");
  await press(page, "Keep");
  await page.locator("#review").waitFor({ state: "hidden" });
  assert.match(readFileSync(join(homeOf(t), "facebridge-characters/default/default.toml"), "utf8"), /default-bow.csv/);
});
