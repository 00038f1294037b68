import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromium as playwright } from "playwright-core";
import { asFigure, asNamedFigure, head } from "./avatars.js";
import { chromium, chromiumArgs, firefoxWindow, virtualScreen } from "./browsers.js";
import { daemon, ffmpeg, open, openWhole, press, program, root, scratch, shoot, until } from "./harness.js";

const SMALL = { width: 400, height: 400 };
const STILL = "version = 1\nblinks = 0\nmotion = 0\ngaze = 0\nlife = 0\n";
const AS_IT_IS = { caret: "initial" }; // otherwise Playwright adds a style, which the page's policy forbids
let runs = 0;

/** Starts a daemon on a character whose [stage] table can be saved anew, with files beside it. */
async function staged(t, table, ...args) {
  const folder = join(scratch, `stage-${++runs}`);
  mkdirSync(folder);
  const save = (text, ...files) => {
    for (const { name, buffer } of files) writeFileSync(join(folder, name), buffer);
    writeFileSync(join(folder, "it.toml"), `${STILL}[stage]\n${text}\n`);
  };
  save(table);
  const start = (...more) => daemon(t, "--source", "browser", "--character", join(folder, "it.toml"), ...args, ...more);
  const running = await start();
  return { ...running, save, start, stage: `${running.url}stage` };
}

/** Returns the box, in hundredths of the window, around all that is not the green background. */
async function figureIn(page) {
  const args = [
    "-v",
    "error",
    "-i",
    "-",
    "-vf",
    "scale=100:100:flags=area",
    "-pix_fmt",
    "rgb24",
    "-f",
    "rawvideo",
    "-",
  ];
  const pixels = execFileSync("ffmpeg", args, { input: await page.screenshot(AS_IT_IS) });
  const [xs, ys] = [[], []];
  for (let i = 0; i < 100 * 100; i++) {
    if (pixels[3 * i] < 40 && pixels[3 * i + 1] > 215) continue;
    xs.push(i % 100);
    ys.push(Math.floor(i / 100));
  }
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) + 1 - left, height: Math.max(...ys) + 1 - top, area: xs.length / 100 };
}

const shows = (page, what, holds) => until(what, async () => holds(await figureIn(page)));
const isBust = ({ top, height, area }) => top > 5 && top < 12 && top + height === 100 && area > 35 && area < 70;
const isHead = ({ top, height, area }) => top < 5 && height > 85 && area > 35 && area < 65;
const isStanding = ({ width, height }) => height > 85 && width > 20 && width < 45; // with its arms out, it would be as wide as tall
const GREEN = 'background = "#00ff00"\n';

for (const [name, launch] of Object.entries({ Chromium: chromium, Firefox: firefoxWindow })) {
  test(`${name} frames the bundled bust, a bare head and a whole VRM, as the file is saved`, async (t) => {
    const { stage, save, log } = await staged(t, GREEN);
    const page = await openWhole(t, await launch(t), stage, SMALL);
    await page.setViewportSize(SMALL);
    await shows(page, "the bust", isBust);
    await shoot(page, `stage-${name}`, AS_IT_IS);
    assert.equal(await page.locator("body").innerText(), "");
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).cursor), "none");

    save(
      `${GREEN}avatar = "a.glb"\nframing = "face"`,
      head("a.glb", () => {}),
    );
    await shows(page, "the bare head", isHead);
    save(`${GREEN}avatar = "b.vrm"\nframing = "whole"`, head("b.vrm", asFigure));
    await shows(page, "the whole figure", isStanding);
    save(`${GREEN}avatar = "b.vrm"\nframing = "face"`);
    await shows(page, "the figure's head", isHead);

    save(`${GREEN}avatar = "b.vrm"\nframing = "whole"`, { name: "b.vrm", buffer: "half an export" });
    await until("the fault in the log", () => log.some((line) => line.includes("b.vrm cannot be shown")));
    await page.reload();
    await shows(page, "the last good avatar", isHead);
  });
}

test("the arms of a plain glTF come down, whichever way its bones are named", async (t) => {
  const { stage, save } = await staged(t, GREEN);
  const page = await openWhole(t, await chromium(t), stage, SMALL);
  const sideLast = (bone) => bone.replace(/^(l|r)(?:eft|ight)(.*)/, "$2.$1").replace("UpperArm", "upper_arm");
  const mixamo = (bone) => `mixamorig:${bone.replace("UpperArm", "Arm").replace("LowerArm", "ForeArm")}`;
  for (const nameOf of [sideLast, mixamo]) {
    save(`${GREEN}avatar = "c.glb"\nframing = "whole"`, head("c.glb", asNamedFigure(nameOf)));
    await shows(page, "the whole figure", isStanding);
    save(GREEN);
    await shows(page, "the bust", isBust);
  }
});

test("the stage outlasts a lost context and a restart, idles meanwhile, and shows no word of it", async (t) => {
  const { stage, child, start, url, save } = await staged(t, GREEN);
  const page = await openWhole(t, await chromium(t), stage, SMALL);
  await shows(page, "the bust", isBust);
  child.kill();
  await once(child, "exit");

  await page.evaluate(() => {
    window.lost = document.querySelector("canvas");
    window.lost.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await page.waitForFunction(() => !window.lost.isConnected && document.querySelectorAll("canvas").length === 2);
  await shows(page, "the bust again", isBust);
  const first = await figureIn(page);
  await shows(page, "it move", ({ area }) => area !== first.area);
  assert.equal(await page.locator("body").innerText(), "");

  save(`${GREEN}framing = "face"`);
  await start("--http", new URL(url).host);
  await shows(page, "the new run's framing", ({ top, area }) => top < 4 && area > first.area);
  await page.keyboard.press("f");
  await page.waitForFunction(() => document.fullscreenElement);
});

test("without WebGL the stage shows the drawn face, and a transparent one has nothing behind it", async (t) => {
  const { stage } = await staged(t, 'background = "transparent"');
  const page = await open(t, await chromium(t), stage, { viewport: SMALL });
  await page.locator("canvas:visible").waitFor();
  const alpha = ["-v", "error", "-i", "-", "-vf", "alphaextract", "-pix_fmt", "gray", "-f", "rawvideo", "-"];
  await until("a face on nothing", async () => {
    const levels = execFileSync("ffmpeg", alpha, { input: await page.screenshot({ omitBackground: true }) });
    return levels[0] === 0 && levels[200 * SMALL.width + 200] === 255;
  });
});

const toneLine = () => ({
  name: "tone.wav",
  buffer: readFileSync(ffmpeg("tone.wav", "-f", "lavfi", "-i", "sine=700:d=1.5")),
});
const WITH_LINE = `${GREEN}subtitles = true\n[animations.tone]\nsound = "tone.wav"\ntext = "<b>Hello</b>"`;

test("a recorded video is an MP4 with the face and the voice", async (t) => {
  const { url, save } = await staged(t, "");
  save(WITH_LINE, toneLine());
  const page = await openWhole(t, await chromium(t), url, { width: 700, height: 500 });
  await page.getByRole("tab", { name: "Animate" }).click();
  await page.locator("#stage canvas[aria-label='The character']").waitFor();
  await press(page, "Record a video");
  await press(page, "tone");
  await page.locator("#subtitle").waitFor();
  await page.locator("#subtitle").waitFor({ state: "hidden" });
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "● Stop and save")]);
  assert.match(saved.suggestedFilename(), /^facebridge-.*\.mp4$/);
  const file = join(root, "build/screenshots/recorded.mp4");
  await saved.saveAs(file);

  const { streams } = JSON.parse(execFileSync("ffprobe", ["-v", "error", "-show_streams", "-of", "json", file]));
  assert.deepEqual(streams.map((s) => s.codec_name).sort(), ["aac", "h264"]);
  assert.ok(streams.some((s) => s.pix_fmt === "yuv420p" && s.width === 900 && s.duration > 1.4));
  const samples = execFileSync("ffmpeg", ["-v", "error", "-i", file, "-ac", "1", "-ar", "8000", "-f", "s8", "-"]);
  const loud = new Int8Array(samples).filter((x) => Math.abs(x) > 4).length / 8000;
  assert.ok(loud > 0.6, `the tone sounds for ${loud} s`);
  const faces = execFileSync(program, ["analyze", "--allow-still", file], { encoding: "utf8" });
  assert.match(faces, /^[\d.]+,1,/m, "the video shows a face");
});

/** Opens the stage as the manual's kiosk does, or with some of its flags left out. */
async function kiosk(t, url, without) {
  const manual = readFileSync(join(root, "docs/using/stage.md"), "utf8");
  const command = manual.match(/^until curl.*\n(?:.*\\\n)*.*/m)[0].replaceAll("http://127.0.0.1:8420/", url);
  const { env, server } = await virtualScreen();
  const testing = [
    ...chromiumArgs().slice(0, 8),
    "--enable-unsafe-swiftshader",
    "--no-sandbox",
    "--remote-debugging-port=0",
  ];
  const child = spawn("sh", ["-c", `${command.replace(without ?? "", "")} "$@"`, "sh", ...testing], {
    env: { ...env, HOME: join(scratch, `kiosk-${++runs}`) },
    detached: true,
  });
  t.after(async () => {
    process.kill(-child.pid, "SIGKILL");
    await once(child, "close");
    server.kill();
  });
  let said = "";
  child.stderr.on("data", (text) => {
    said += text;
  });
  const [, address] = await until("Chromium", () => said.match(/DevTools listening on (\S+)\n/));
  const instance = await playwright.connectOverCDP(address, { noDefaults: true });
  const page = await until("the stage", () =>
    instance
      .contexts()[0]
      .pages()
      .find((p) => p.url().endsWith("/stage")),
  );
  // Playwright's own calls count as a user's click, so the page is only asked through this.
  const session = await page.context().newCDPSession(page);
  const ask = async (expression) =>
    (await session.send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
  return { page, ask };
}

test("the manual's kiosk plays a line without a click, and another browser asks for one", async (t) => {
  const { url, save, log } = await staged(t, "", "--listen", "127.0.0.1:0");
  save(WITH_LINE, toneLine());
  const port = JSON.parse(log[0]).listen.split(":")[1];
  const words = 'document.body?.innerText.trim() ?? ""';
  await t.test("with the flags", async (t) => {
    const { ask } = await kiosk(t, url);
    await until("the avatar", () => ask('document.querySelectorAll("canvas").length === 2'));
    await ask(`{ const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (...args) { window.heard = this.context.state; start.apply(this, args) } }`);
    execFileSync("oscsend", ["127.0.0.1", port, "/facebridge/play", "s", "tone"]);
    await until("the subtitle alone", async () => (await ask(words)) === "<b>Hello</b>");
    await until("its sound", async () => (await ask("window.heard")) === "running");
    assert.ok(await ask("innerHeight === outerHeight"), "the browser shows its own controls");
  });
  await t.test("without the one for sound", async (t) => {
    const { page, ask } = await kiosk(t, url, "--autoplay-policy=no-user-gesture-required");
    await until("the hint", async () => (await ask(words)) === "Click for sound");
    await page.mouse.click(50, 50);
    await until("the hint to go", async () => (await ask(words)) === "");
  });
});

/**
 * Runs in the page. Each sound is reported at window.position, and takes three frames' turns to fetch, while the clocks stand still.
 * window.starts gets the seconds that each start left out, and the frames that were drawn while it was fetched.
 */
function watchLateSounds() {
  window.starts = [];
  let frames = 0;
  Object.defineProperty(BaseAudioContext.prototype, "currentTime", { value: 0 });
  Object.defineProperty(AudioContext.prototype, "outputLatency", { value: 0 });
  const { parse } = JSON;
  JSON.parse = (text) => {
    const message = parse(text);
    if (message.voice) message.voice.position = window.position;
    return message;
  };
  const { clear } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.clear = function (...args) {
    frames++;
    clear.apply(this, args);
  };
  const fetchNow = fetch;
  window.fetch = async (address, ...rest) => {
    if (!String(address).includes("sounds/")) return fetchNow(address, ...rest);
    const stopped = performance.now();
    performance.now = () => stopped;
    frames = 0;
    const answer = await fetchNow(address);
    for (let turn = 0; turn < 3; turn++) await new Promise(requestAnimationFrame);
    return answer;
  };
  AudioBufferSourceNode.prototype.start = (_, from) => {
    window.starts.push({ from, frames });
    delete performance.now;
  };
  AudioBufferSourceNode.prototype.stop = () => {};
}

test("a slow stage fetches a sentence before it draws on, and plays it whole unless it is very late", async (t) => {
  const { url, stage } = await staged(t, '[animations.hello]\ntext = "Hello."');
  const page = await open(t, await chromium(t), stage, { viewport: SMALL }, watchLateSounds);
  await page.waitForFunction(() => document.querySelectorAll("canvas").length === 2);
  await page.keyboard.press("Space");
  const body = "Good evening to you and to all of those who are still out and about at this late hour of the night.";
  for (const [position, from] of [
    [0.25, 0],
    [1.05, 1],
  ]) {
    await page.evaluate((position) => Object.assign(window, { position, starts: [] }), position);
    await (await fetch(`${url}speak`, { method: "POST", body })).text();
    await page.waitForFunction(() => window.starts.length > 0);
    assert.deepEqual(await page.evaluate(() => window.starts), [{ from, frames: 0 }]);
  }
});
