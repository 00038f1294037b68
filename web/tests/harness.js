// Starts the real daemon and drives its page in a real browser. Everything stays on loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import dgram from "node:dgram";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export { chromium as browser } from "./browsers.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = join(root, "bin/facebridge");
export const portable = join(root, "bin/facebridge-portable");
export const data = (name) => join(root, "../shared/data", name);
export const scratch = mkdtempSync(join(tmpdir(), "facebridge-"));
process.setMaxListeners(0);
process.on("exit", () => rmSync(scratch, { recursive: true }));

// Neither the daemon nor a browser may find this machine's sound devices.
Object.assign(process.env, { PULSE_SERVER: "unix:/dev/null", ALSA_CONFIG_PATH: "/dev/null" });

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000); // it only stops a test that hangs

export async function until(what, holds) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(20)) {
    const result = await holds();
    if (result) return result;
  }
  assert.fail(`never saw ${what}`);
}

export async function udp(t) {
  const socket = dgram.createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  t.after(() => socket.close());
  return socket;
}

const homes = new WeakMap();

/** A daemon remembers what the page chose, so each test is a user of their own. */
export function homeOf(t) {
  if (!homes.has(t)) homes.set(t, mkdtempSync(join(scratch, "home-")));
  return homes.get(t);
}

export const daemon = (t, ...args) => daemonOf(program, t, ...args);

/** Runs a build of facebridge. osc holds the last first argument of each address. */
export async function daemonOf(program, t, ...args) {
  const [socket, osc] = [await udp(t), {}];
  socket.on("message", (bundle) => {
    for (let at = 16; at < bundle.length; at += 4 + bundle.readInt32BE(at)) {
      const end = bundle.indexOf(0, at + 4);
      const tags = (end + 4) & ~3;
      const value = (bundle.indexOf(0, tags) + 4) & ~3;
      const read = {
        f: () => bundle.readFloatBE(value),
        i: () => bundle.readInt32BE(value),
        s: () => bundle.toString("utf8", value, value + 4),
      };
      osc[bundle.toString("utf8", at + 4, end).replace("/facebridge/", "")] =
        read[String.fromCharCode(bundle[tags + 1])]();
    }
  });
  const fixed = ["run", "--http", "127.0.0.1:0", "--listen", "off", "--osc", `127.0.0.1:${socket.address().port}`];
  const child = spawn(program, [...fixed, ...args], { env: { ...process.env, HOME: homeOf(t), XDG_CONFIG_HOME: "" } });
  t.after(() => child.kill());
  process.on("exit", () => child.kill()); // a hook that fails skips the later ones
  const log = [];
  createInterface(child.stderr).on("line", (line) => log.push(line));
  const line = await until("the page's address", () => {
    assert.equal(child.exitCode, null, log.join("\n"));
    return log.find((line) => line.includes('"url"'));
  });
  const opened = JSON.parse(line);
  const url = opened.url + (opened.token_file ? `?token=${readFileSync(opened.token_file, "utf8").trim()}` : "");
  return { child, osc, socket, url, log };
}

/** Returns the share of a core, in percent, that a process uses over the next seconds. */
export async function percentOfCore({ pid }, seconds) {
  const hundredths = () =>
    readFileSync(`/proc/${pid}/stat`, "utf8")
      .split(" ")
      .slice(13, 15)
      .reduce((sum, x) => sum + Number(x), 0);
  const before = hundredths();
  await sleep(seconds * 1000);
  return (hundredths() - before) / seconds;
}

export function ffmpeg(name, ...args) {
  const path = join(scratch, name);
  execFileSync("ffmpeg", ["-v", "error", "-y", ...args, path]);
  return path;
}

/** A clip for a browser's camera to show, at 640×480. */
export function cameraClip(name = "neutral-then-smile.mp4", filter = "crop=480:360") {
  return ffmpeg(
    "camera.y4m",
    "-i",
    data(`video/${name}`),
    "-vf",
    `${filter},scale=640:480`,
    "-r",
    "30",
    "-pix_fmt",
    "yuv420p",
  );
}

/** Runs in the page. Without a graphics card, the 3D head, or painting all 30 states a second, would take most of a core. */
function paintCheaply() {
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return kind === "webgl2" ? null : getContext.call(this, kind, options);
  };
  const nextFrame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (paint) => setTimeout(() => nextFrame(paint), 40);
}

/** Opens the studio. The test fails on any script error, or any request to another host. */
export async function open(t, instance, url, options = {}, beforeScripts = paintCheaply) {
  const page = await instance.newPage({ viewport: { width: 1360, height: 1010 }, ...options });
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => {
    // Firefox also reports a connection that fails, as when a test stops the daemon. That is no script error.
    // Nor is the empty style, with this hash, that Playwright adds for a screenshot.
    if (!/ICE failed|connection to (the server at )?wss?:|sha256-YjaKGiklmzC6/.test(error.message))
      faults.push(error.stack);
  });
  page.on(
    "request",
    (request) => /^(blob:|data:|https?:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
  );
  t.after(() => assert.deepEqual(faults, []));
  await page.addInitScript(beforeScripts);
  await page.goto(url);
  return page;
}

/** Opens a page as a user gets it, with the 3D head. */
export const openWhole = (t, instance, url, viewport) => open(t, instance, url, { viewport }, () => {});

export async function openAnimateTab(t, instance, url) {
  const page = await open(t, instance, url);
  await page.getByRole("tab", { name: "Animate" }).click();
  return page;
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const says = (page, text) =>
  page
    .locator("#verdict", { hasText: text })
    .waitFor()
    .catch(async () => assert.fail(`the page says "${await page.textContent("#verdict")}", not "${text}"`));

export const notices = (page, text) => page.locator("#notice:visible", { hasText: text }).waitFor();

/** Waits until a row of the Status tab has the text. The tab need not be open. */
export const statusSays = (page, row, text) =>
  page.locator(`#status dt:text-is("${row}") + dd`, { hasText: text }).waitFor({ state: "attached" });

export function dropVideo(page, file) {
  const dropIt = ([name, base64]) => {
    const dataTransfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], name, { type: "video/mp4" }));
    // Firefox empties the dataTransfer that a script gives to a DragEvent.
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  };
  return page.evaluate(dropIt, [basename(file), readFileSync(file, "base64")]);
}

/** Returns a function that counts the page's open microphones. */
export async function watchMicrophones(page) {
  await page.evaluate(() => {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.microphones = [];
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      const stream = await ask(wanted);
      window.microphones.push(...stream.getAudioTracks());
      return stream;
    };
  });
  return () => page.evaluate(() => window.microphones.filter((track) => track.readyState === "live").length);
}

export async function pick(page, button, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(file);
}

/** Keeps a screenshot in build/screenshots, for a person to look at. */
export function shoot(target, name, options = {}) {
  mkdirSync(join(root, "build/screenshots"), { recursive: true });
  return target.screenshot({ path: join(root, `build/screenshots/${name}.png`), ...options });
}
