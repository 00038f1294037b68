// The Animate tab's buttons, the subtitle, and the lines' sound on the page.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromium, firefox } from "./browsers.js";
import { browser, daemon, ffmpeg, notices, openAnimateTab, press, scratch, shoot, until } from "./harness.js";
import { soundServer } from "./sound-server.js";

const SECONDS = 100;

/** The sound of its long line is a ramp from 0 to 1, so that each sample tells its own position. */
function speaker() {
  ffmpeg("ramp.wav", "-f", "lavfi", "-i", `aevalsrc=t/${SECONDS}:d=${SECONDS}:s=8000`);
  writeFileSync(join(scratch, "still.csv"), "time,jawOpen\n0,0.2\n1,0.2\n");
  const file = join(scratch, "speaker.toml");
  writeFileSync(
    file,
    `version = 1
animations.long = { file = "still.csv", sound = "ramp.wav", text = "Hello <b>you</b>." }
animations.hush = { text = "Hush.", interrupt = true }`,
  );
  return ["--source", "browser", "--sound-device", "off", "--character", file];
}

const play = (page, name) => page.locator(`#animations [value=${name}]`).click();

test("each animation has a button, and every page shows the line as a subtitle", async (t) => {
  const { url, osc, child } = await daemon(t, ...speaker());
  const instance = await chromium(t);
  const page = await openAnimateTab(t, instance, url);
  await press(page, "yawn");
  await until("the yawn on the wire", () => osc.animation === "yawn");
  const names = "brow_flash glance_away laugh nod shake sigh wink yawn hush long";
  assert.deepEqual(await page.locator("#animations button").allTextContents(), names.split(" "));

  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  const other = await openAnimateTab(t, instance, url);
  for (const each of [page, other]) {
    await each.locator("#subtitle:visible", { hasText: "Hello <b>you</b>." }).waitFor();
    await each.locator("#animations .playing", { hasText: "long" }).waitFor();
  }
  await shoot(page, "animate");
  await play(other, "hush");
  await page.locator("#subtitle").waitFor({ state: "hidden" });

  await play(page, "long");
  await page.locator("#subtitle").waitFor();
  child.kill("SIGKILL");
  await page.locator("#subtitle").waitFor({ state: "hidden" });
});

/** Runs in the page. window.heard() then gives the newest sample on its way to the loudspeakers. */
function tapTheSound() {
  const connect = AudioNode.prototype.connect;
  let tap;
  AudioNode.prototype.connect = function (to) {
    if (to instanceof AudioDestinationNode) {
      if (tap?.context !== to.context) tap = new AnalyserNode(to.context, { fftSize: 32 });
      connect.call(this, tap);
    }
    return connect.call(this, to);
  };
  window.heard = () => {
    const samples = new Float32Array(32);
    if (tap?.context.state === "running") tap.getFloatTimeDomainData(samples);
    return samples.at(-1);
  };
}

/** Runs in the page. Returns by how many seconds the sound is ahead of the ticks, as the median of 30. */
function measureLead(seconds) {
  const socket = new WebSocket(`ws://${location.host}/studio/socket`);
  const leads = [];
  return new Promise((resolve, reject) => {
    socket.onerror = () => reject(new Error("the socket has failed"));
    socket.onmessage = ({ data }) => {
      const { state } = JSON.parse(data);
      if (!state || leads.push(window.heard() * seconds - (state.animation.line?.position ?? Infinity)) < 30) return;
      socket.close();
      resolve(leads.sort((a, b) => a - b)[15]);
    };
  });
}

for (const launch of [chromium, firefox]) {
  test(`in ${launch.name}, the page plays a line's sound in step, and only while it is spoken`, async (t) => {
    const { url, child } = await daemon(t, ...speaker());
    const page = await openAnimateTab(t, await launch(t, undefined, await soundServer(t)), url);
    await page.evaluate(tapTheSound);
    const box = page.locator("#page-sound");
    const silence = () => until("silence", () => page.evaluate(() => window.heard() === 0));
    const inStep = (when) =>
      until(`the sound in step ${when}`, async () => {
        const lead = await page.evaluate(measureLead, SECONDS);
        if (Math.abs(lead) > 0.1) return false;
        t.diagnostic(`${when}, the sound is ${Math.round(1000 * lead)} ms ahead of the ticks`);
        return true;
      });

    await play(page, "long");
    await until("the line's second second", () =>
      page.locator("#subtitle progress").evaluate(({ value }) => value > 1),
    );
    assert.equal(await page.evaluate(() => window.heard()), 0);
    await box.check();
    await inStep("after joining late");
    await play(page, "hush");
    await silence();
    await play(page, "long");
    await inStep("from the start");
    await box.uncheck();
    await silence();

    await box.check();
    child.kill("SIGKILL");
    await once(child, "exit");
    await silence();
    await daemon(t, ...speaker(), "--http", new URL(url).host);
    await page.locator("#verdict", { hasText: "No camera yet" }).waitFor();
    await play(page, "long");
    await inStep("after a restart");
  });
}

test("a browser that cannot make sound says so", async (t) => {
  const { url } = await daemon(t, ...speaker());
  const page = await openAnimateTab(t, await firefox(t), url);
  await page.locator("#page-sound").check();
  await notices(page, "no sound device");
});

test("a typed line is spoken with its emotion, and Hush ends it", async (t) => {
  const { url, osc } = await daemon(t, "--source", "browser");
  const page = await openAnimateTab(t, await browser(t), url);
  await page.getByLabel("A line to say").fill(`It is <i>late</i>${", and it rains".repeat(12)}.`);
  await page.getByLabel("Its emotion").selectOption("sad");
  await press(page, "Say");
  await page.locator("#subtitle:visible", { hasText: "It is <i>late</i>" }).waitFor();
  await until(
    "a sad voice",
    () => osc["line/sound"] === "http" && osc["emotion/sad"] > 0.5 && osc["shape/jawOpen"] > 0.1,
  );
  await press(page, "Hush");
  await until("silence", () => osc.line.startsWith("\0"));
});
