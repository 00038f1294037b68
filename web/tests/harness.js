// Starts the real daemon and a real Chromium. Everything stays on loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import dgram from "node:dgram";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = join(root, "bin/facebridge");
export const data = (name) => join(root, "../shared/data", name);
export const scratch = mkdtempSync(join(tmpdir(), "facebridge-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const PATIENCE_MS = 90_000; // it only stops a test that hangs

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
  const child = spawn(program, [
    "run",
    "--http",
    "127.0.0.1:0",
    "--listen",
    "off",
    "--osc",
    `127.0.0.1:${socket.address().port}`,
    ...args,
  ]);
  t.after(() => child.kill());
  const log = [];
  createInterface(child.stderr).on("line", (line) => log.push(line));
  const line = await until("the page's address", () => {
    assert.equal(child.exitCode, null, log.join("\n"));
    return log.find((line) => line.includes('"url"'));
  });
  return { child, osc, socket, url: JSON.parse(line).url };
}

export function ffmpeg(name, ...args) {
  const path = join(scratch, name);
  execFileSync("ffmpeg", ["-v", "error", "-y", ...args, path]);
  return path;
}

/** A clip as Chromium's fake camera takes it, at 640×480. */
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

export async function browser(t, clip) {
  const args = [
    "--disable-background-networking",
    "--disable-quic",
    "--allow-loopback-in-peer-connection",
    "--enable-unsafe-swiftshader",
  ];
  args.push("--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter", "--use-fake-device-for-media-stream");
  args.push(
    ...(clip
      ? ["--use-fake-ui-for-media-stream", `--use-file-for-fake-video-capture=${clip}`]
      : ["--deny-permission-prompts"]),
  );
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const instance = await chromium.launch({ executablePath, args });
  t.after(() => instance.close());
  return instance;
}

/** Opens the studio. The test fails on any script error, or any request to another host. */
export async function open(t, instance, url, options = {}) {
  const page = await instance.newPage({ viewport: { width: 1360, height: 1010 }, ...options });
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) => /^(blob:|data:|https?:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
  );
  t.after(() => assert.deepEqual(faults, []));
  await page.goto(url);
  return page;
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const says = (page, text) => page.locator("#verdict", { hasText: text }).waitFor();

export async function pick(page, button, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(file);
}

/** Keeps a screenshot in build/screenshots, for a person to look at. */
export function shoot(target, name, options = {}) {
  mkdirSync(join(root, "build/screenshots"), { recursive: true });
  return target.screenshot({ path: join(root, `build/screenshots/${name}.png`), ...options });
}
