import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { EMOTIONS, hold } from "./expressions.js";
import {
  browser,
  daemon,
  data,
  ffmpeg,
  notices,
  open,
  pick,
  press,
  program,
  root,
  says,
  scratch,
  shoot,
  until,
} from "./harness.js";

test("the built-in face shows each emotion, at desktop and phone size", async (t) => {
  const { url, osc } = await daemon(t, "--source", "demo");
  const instance = await browser(t);
  const page = await open(t, instance, url);
  await says(page, "scripted demo");
  assert.equal(await page.locator("#weights li").count(), 52);
  const pictures = new Set();
  for (const emotion of EMOTIONS) {
    await hold(page, osc, emotion);
    pictures.add((await shoot(page.locator("#stage"), `face-${emotion.toLowerCase()}`)).toString("base64"));
  }
  assert.equal(pictures.size, 7);
  await shoot(page, "desktop");
  await page.close();
  await until("the hold to end with its page", () => osc["emotion/disgusted"] < 0.3);

  const phone = await open(t, instance, url, {
    viewport: { width: 390, height: 844 },
    deviceScaleFactor: 2,
    isMobile: true,
  });
  await hold(phone, osc, "Happy");
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 390);
  await shoot(phone, "phone", { fullPage: true });
});

test("by keyboard, sliders stand in for the player and a tuned character is saved", async (t) => {
  const { url, osc } = await daemon(t, "--source", "browser", "--character", join(root, "examples/shy.toml"));
  const page = await open(t, await browser(t), url);
  await says(page, "No camera yet");
  const tabTo = (name) =>
    until(name, async () => {
      await page.keyboard.press("Tab");
      return page.evaluate(
        (name) => (document.activeElement.ariaLabel ?? document.activeElement.textContent) === name,
        name,
      );
    });
  await tabTo("Happy");
  await page.keyboard.press("End");
  await until(
    "a smile in answer",
    () => osc["player/happy"] === 1 && osc["shape/mouthSmileLeft"] > 0.4 && osc.source === "demo",
  );

  await page.getByRole("tab", { name: "Rehearse" }).press("ArrowRight");
  await tabTo("Expressiveness");
  await page.keyboard.press("Home");
  const attentiveSmile = 0.13; // of a face that rests while somebody is there
  await until(
    "no expression",
    () => osc["emotion/happy"] < 0.01 && osc["shape/mouthSmileLeft"] < attentiveSmile + 0.01,
  );
  await page.keyboard.press("End");
  await tabTo("Pucker");
  await page.keyboard.press("End");
  await until("the new pose", () => osc["shape/mouthPucker"] > 0.99);
  await shoot(page, "tuning");

  const saved = join(scratch, "saved.toml");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).press("Enter"),
  ]);
  await download.saveAs(saved);
  assert.match(readFileSync(saved, "utf8"), /expressiveness = 4\n[\s\S]*AU18 = 1\n[\s\S]*mouthSmileRight = 0\.7/);
  execFileSync(program, ["sweep", "pose", "--character", saved, "-o", join(scratch, "sweep.csv")]);

  await page.locator("#characters").selectOption("Puppet");
  await until("the other rig", () => osc["shape/Smile"] > 0.5);
  await pick(page, "Open…", {
    name: "bad.toml",
    mimeType: "text/plain",
    buffer: Buffer.from("version = 1\nsmothing = 1"),
  });
  await page.locator("#notice", { hasText: 'bad.toml:2: unknown key "smothing"' }).waitFor();
  await pick(page, "Open…", {
    name: "x.toml",
    mimeType: "text/plain",
    buffer: Buffer.from("version = 1\nname = '<img src=x>'"),
  });
  await page.locator("#characters option:checked", { hasText: "<img src=x>" }).waitFor({ state: "attached" });
});

test("what is wrong is said in plain words", async (t) => {
  const instance = await browser(t);
  const { url, child } = await daemon(t, "--source", "browser");
  const page = await open(t, instance, url);
  await press(page, "Use my camera");
  await notices(page, "The camera was refused");

  const clip = data("video/neutral-then-smile.mp4");
  for (const [text, file] of [
    ["No face in view", data("video/no-face.mp4")],
    ["Too dark", ffmpeg("dark.mp4", "-i", clip, "-vf", "lutrgb=r=val/20:g=val/20:b=val/20", "-pix_fmt", "yuv420p")],
    ["Too far away", ffmpeg("far.mp4", "-i", clip, "-vf", "scale=200:-2,pad=640:360:200:100:gray")],
    ["All is well", clip],
  ]) {
    await pick(page, "Play a video…", file);
    await says(page, text);
    await press(page, "Stop");
  }
  await pick(page, "Play a video…", join(root, "go.mod"));
  await notices(page, "cannot play go.mod");
  child.kill();
  await says(page, "not answering");
});

test("names bind as in the receivers", async () => {
  const entryPoints = [join(root, "web/src/portrait/names.ts")];
  const { text } = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles[0];
  const { bind } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  for (const line of readFileSync(join(root, "receivers/testdata/names.tsv"), "utf8").trim().split("\n").slice(1)) {
    const [shapes, sent, want] = line.split("\t").map((list) => list.split(","));
    const bound = bind(sent, shapes);
    const drivenBy = (name) => (bound.get(name) ?? []).map((index) => shapes[index]).join("+") || "-";
    assert.deepEqual(sent.map(drivenBy), want);
  }
});
