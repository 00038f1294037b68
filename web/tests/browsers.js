// Starts the installed Chromium and Firefox, set up to send nothing off loopback.
// Each takes a clip for its camera to show. Without one, the camera is refused.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as playwright from "playwright-core";

const onPath = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

export function chromiumArgs(clip) {
  return [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    // The address bar's popups are web pages, which take each new window seconds to load.
    "--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--allow-loopback-in-peer-connection",
    "--enable-unsafe-swiftshader",
    "--use-fake-device-for-media-stream",
    ...(clip
      ? ["--use-fake-ui-for-media-stream", `--use-file-for-fake-video-capture=${clip}`]
      : ["--deny-permission-prompts"]),
  ];
}

export async function chromium(t, clip, env) {
  const instance = await playwright.chromium.launch({
    executablePath: onPath("chromium"),
    args: chromiumArgs(clip),
    env,
  });
  t.after(() => instance.close());
  return instance;
}

const FIREFOX_OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "media.peerconnection.ice.obfuscate_host_addresses": false, // which would announce names by mDNS
  "media.gmp-manager.updateEnabled": false,
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.update.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "toolkit.telemetry.enabled": false,
};

// Playwright turns off what Firefox does to a hidden tab. These are Firefox's own values.
const FIREFOX_THROTTLING = {
  "dom.min_background_timeout_value": 1000,
  "dom.min_background_timeout_value_without_budget_throttling": 1000,
  "dom.timeout.enable_budget_timer_throttling": true,
  "layout.testing.top-level-always-active": false,
};

/** Runs in the page. Firefox's fake camera shows only a colour, so once it is granted, a clip takes its place. */
function showClipAsCamera(base64) {
  if (!navigator.mediaDevices) return;
  const getUserMedia = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    window.fakeCamera = await getUserMedia(wanted);
    if (!wanted.video) return window.fakeCamera;
    window.clip = Object.assign(document.createElement("video"), { muted: true, loop: true });
    window.clip.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
    await window.clip.play();
    return window.clip.captureStream();
  };
}

const encoded = (clip) =>
  execFileSync(
    "ffmpeg",
    ["-v", "error", "-i", clip, "-c:v", "libvpx", "-deadline", "realtime", "-b:v", "2M", "-f", "webm", "-"],
    {
      maxBuffer: 64 << 20,
    },
  );

function firefoxOptions(clip, prefs) {
  return {
    channel: "moz-firefox", // the stock browser, driven by WebDriver BiDi
    executablePath: onPath("firefox-esr"),
    firefoxUserPrefs: {
      ...FIREFOX_OFFLINE,
      "webgl.force-enabled": true, // Firefox would refuse a renderer that is software
      "media.navigator.streams.fake": true,
      "media.navigator.permission.disabled": !!clip,
      "permissions.default.camera": clip ? 1 : 2,
      ...prefs,
    },
  };
}

/** Gives the pages that newPage opens the clip as their camera. */
function withCamera(clip, newPage) {
  const video = clip && encoded(clip).toString("base64");
  return {
    async newPage(options) {
      const page = await newPage(options);
      if (video) await page.addInitScript(showClipAsCamera, video);
      return page;
    },
  };
}

export async function firefox(t, clip, env) {
  const instance = await playwright.firefox.launch({ ...firefoxOptions(clip), env });
  t.after(() => instance.close());
  return withCamera(clip, (options) => instance.newPage(options));
}

/** Starts an X server of its own, and returns the environment for a program to use it. */
export async function virtualScreen() {
  const server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1000x800x24"]);
  const [display] = await once(createInterface(server.stdout), "line");
  return { env: { ...process.env, DISPLAY: `:${display}`, WAYLAND_DISPLAY: "" }, server };
}

/** A real window, whose tabs are hidden and slowed as a user's are. */
export async function firefoxWindow(t, clip) {
  const { env, server } = await virtualScreen();
  let instance;
  t.after(async () => {
    await instance?.close();
    server.kill();
  });
  instance = await playwright.firefox.launch({ ...firefoxOptions(clip, FIREFOX_THROTTLING), headless: false, env });
  const context = await instance.newContext({ viewport: null });
  // Playwright would give each page a window of its own, so the later ones are opened as tabs of the first.
  return withCamera(clip, async () => {
    const [first] = context.pages();
    if (!first) return context.newPage();
    const [tab] = await Promise.all([
      context.waitForEvent("page"),
      first.evaluate(() => void window.open("", "", "noopener")),
    ]);
    return tab;
  });
}

/** The same for Chromium. It is started here, because Playwright would keep all its tabs awake and visible. */
export async function chromiumWindow(t, clip) {
  const { env, server } = await virtualScreen();
  const profile = mkdtempSync(join(tmpdir(), "facebridge-chromium-"));
  const asRoot = process.getuid() === 0 ? ["--no-sandbox"] : [];
  const own = [`--user-data-dir=${profile}`, "--remote-debugging-port=0", "--no-first-run", "--password-store=basic"];
  const cheapToDraw = ["--disable-gpu", "--window-size=520,640"];
  // This keeps a hidden tab's share of a busy CPU. Its timers are slowed all the same, which the test checks.
  const fairShare = "--disable-renderer-backgrounding";
  const args = [...chromiumArgs(clip), ...own, ...cheapToDraw, fairShare, ...asRoot, "about:blank"];
  const child = spawn(onPath("chromium"), args, { env, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "close"); // which waits for its other processes too, as they share its output
  t.after(async () => {
    child.stderr.resume();
    child.kill();
    await exited;
    server.kill();
    rmSync(profile, { recursive: true, maxRetries: 10 });
  });
  for await (const line of createInterface(child.stderr)) {
    const address = line.match(/DevTools listening on (\S+)/)?.[1];
    if (!address) continue;
    const instance = await playwright.chromium.connectOverCDP(address, { noDefaults: true });
    return { newPage: () => instance.contexts()[0].newPage() };
  }
  throw new Error("Chromium did not start");
}
