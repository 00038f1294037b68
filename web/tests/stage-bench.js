// Measures the stage in Chromium, for make bench. Given a number of minutes, it measures its memory over them instead.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromiumArgs } from "./browsers.js";
import { browser, daemon, data, open, percentOfCore, scratch } from "./harness.js";

const SECONDS = 20;
const viewport = { width: 1280, height: 720 };
const minutes = Number(process.argv[2]);

/** Runs in the page. It adds up the time in the page's script, less that in WebGL's own calls. */
function timeTheScript() {
  const spent = { script: 0, frames: 0 };
  window.spent = spent;
  const timed = (work, sign) =>
    function (...args) {
      const began = performance.now();
      const result = work.apply(this, args);
      spent.script += sign * (performance.now() - began);
      return result;
    };
  const gl = WebGL2RenderingContext.prototype;
  const { clear } = gl;
  gl.clear = function (...args) {
    spent.frames++;
    clear.apply(this, args);
  };
  for (const call of ["clear", "drawElements", "texSubImage2D"]) gl[call] = timed(gl[call], -1);
  const nextFrame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (paint) => nextFrame(timed(paint, 1));
  const listen = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage").set;
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(receive) {
      listen.call(this, receive && timed(receive, 1));
    },
  });
}

async function speed(t) {
  const { url, child } = await daemon(t, "--source", "demo");
  const instance = await browser(t);
  await instance.newPage(); // so that the browser has started
  const alone = await percentOfCore(child, SECONDS);
  const page = await open(t, instance, `${url}stage`, { viewport }, timeTheScript);
  await page.waitForFunction(() => window.spent.frames > 1);
  const firstPicture = (await page.evaluate(() => performance.now())) / 1000;
  await sleep(5000);
  await page.evaluate(() => Object.assign(window.spent, { script: 0, frames: 0 }));
  const more = (await percentOfCore(child, SECONDS)) - alone;
  const { script, frames } = await page.evaluate(() => window.spent);
  const pixels = await page.evaluate(
    () => document.querySelector("canvas").width * document.querySelector("canvas").height,
  );
  return { more, firstPicture, script: script / frames, rate: frames / SECONDS, pixels };
}

/**
 * Starts Chromium without Playwright, whose network log would keep a copy of each avatar in the page's process.
 * Returns a function that sends a DevTools command, one at a time.
 */
function bareChromium(t) {
  const flags = ["--headless", "--no-sandbox", "--remote-debugging-pipe", `--user-data-dir=${join(scratch, "bare")}`];
  const child = spawn("chromium", [...flags, ...chromiumArgs()], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  let [count, received] = [0, ""];
  const send = async (method, params, sessionId) => {
    const id = ++count;
    child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    for (;;) {
      const messages = (received + (await once(child.stdio[4], "data"))).split("\0");
      received = messages.pop();
      const answer = messages.map((text) => JSON.parse(text)).find((message) => message.id === id);
      if (answer) return answer.result;
    }
  };
  t.after(() => Promise.all([once(child, "close"), send("Browser.close")]));
  return send;
}

async function memory(t) {
  const character = join(scratch, "changing.toml");
  copyFileSync(data("head/bust.glb"), join(scratch, "other.glb"));
  const change = (n) => writeFileSync(character, `version = 1\n${n % 2 ? 'stage.avatar = "other.glb"' : ""}`);
  change(0);
  const { url } = await daemon(t, "--source", "demo", "--character", character);
  const send = bareChromium(t);
  const { targetId } = await send("Target.createTarget", { url: `${url}stage`, newWindow: true, ...viewport });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const sizes = [];
  for (let n = 1; n <= 12; n++) {
    await sleep((minutes * 60_000) / 12);
    const avatars = { expression: 'document.querySelectorAll("canvas:not([hidden])[role=img]").length' };
    assert.equal((await send("Runtime.evaluate", avatars, sessionId)).result.value, 1);
    await send("HeapProfiler.collectGarbage", {}, sessionId);
    const { processInfo } = await send("SystemInfo.getProcessInfo");
    const kilobytes = ({ id }) => Number(readFileSync(`/proc/${id}/smaps_rollup`, "utf8").match(/Pss:\s+(\d+)/)[1]);
    sizes.push(Math.round(processInfo.reduce((sum, process) => sum + kilobytes(process), 0) / 1000));
    change(n);
  }
  return { sizes };
}

test("the stage", async (t) => t.diagnostic(JSON.stringify(await (minutes ? memory(t) : speed(t)))));
