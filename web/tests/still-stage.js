// Renders poses on the real stage, one frame at a time, and as a graphics card would: at full size, however slowly.

import { open, until } from "./harness.js";

/** Runs in the page. It stops the clock, which step then moves on by a frame. */
function stopTheClock() {
  let [now, due] = [0, []];
  performance.now = () => now;
  window.requestAnimationFrame = (paint) => due.push(paint);
  window.step = (milliseconds) => {
    now += milliseconds;
    const painting = due;
    due = [];
    for (const paint of painting) paint(now);
  };
  const getExtension = WebGL2RenderingContext.prototype.getExtension;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name === "WEBGL_debug_renderer_info" ? null : getExtension.call(this, name);
  };
  window.setInterval = () => 0; // the stage would hang up on a daemon that is as silent as this one
  const listen = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage").set;
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(receive) {
      listen.call(this, ({ data }) => {
        listen.call(this, null);
        window.first = JSON.parse(data);
        window.receive = (message) => receive({ data: JSON.stringify(message) });
        window.receive(window.first);
      });
    },
  });
}

/** Runs in the page. The stage draws a little behind the poses that it has, so it is given one in the past too. */
function showRow(row) {
  const { look, pose } = window.first;
  const values = (names) => names.map((name) => Number(row[name] ?? 0));
  const rig = Object.entries(row).filter(([name]) => name.startsWith("rig:"));
  Object.assign(pose, {
    weights: values(look.shapes),
    rig: rig.length ? Object.fromEntries(rig.map(([name, x]) => [name.slice("rig:".length), Number(x)])) : null,
    head: values(["headPitch", "headYaw", "headRoll"]),
    character: values(["neutral", "happy", "sad", "angry", "surprised", "scared", "disgusted"]),
  });
  for (const ahead of [-0.1, 0.1]) {
    pose.time = performance.now() / 1000 + ahead;
    window.receive({ pose, subtitle: row.subtitle ?? "", voice: null, playsSound: false });
  }
  window.step(20);
}

/** Returns a function that shows a row of a baked table, and saves a picture of it. */
export async function stillStage(t, instance, url, viewport) {
  const page = await open(t, instance, new URL("stage", url).href, { viewport }, stopTheClock);
  await until("the avatar", () => page.evaluate(() => document.querySelectorAll("canvas").length > 1));
  return async (row, path) => {
    await page.evaluate(showRow, row);
    return page.screenshot({ path });
  };
}
