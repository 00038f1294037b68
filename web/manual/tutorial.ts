// Follows docs/using/tutorial.md, and takes its screenshots on the way. A drawing stands in for the reader at the camera.
// With WHOLE_TRAINING set it lets the training finish, as the manual's pictures need.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { browser, ffmpeg, press, says, statusSays, until } from "../tests/harness.js";
import { openDrawn, openStudio, picture, readTable } from "./pictures.ts";
import { Commands, home, run, serve } from "./terminal.ts";

const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
const shows = (page: Page, selector: string, hasText: string | RegExp, timeout?: number) =>
  page.locator(selector, { hasText }).first().waitFor({ timeout });

async function seeTheFirstSmile(page: Page): Promise<void> {
  await says(page, "demo");
  await shows(page, "#character-feels", /happy/);
  await page.waitForTimeout(1000);
  await page.screenshot({ path: picture("studio.png") });
}

async function writeAScene(page: Page): Promise<void> {
  await openTab(page, "Scene");
  const lines = {
    ask: "Shall I tell you a secret?",
    secret: "I blink when nobody is looking.",
    later: "Another time, then.",
  };
  for (const [name, line] of Object.entries(lines)) {
    await page.getByLabel("Line of a new node").fill(line);
    await page.getByLabel("Name of a new node").fill(name);
    await press(page, "Add a node");
    await shows(page, "#node h3", name);
  }
  await press(page, "ask");
  for (const answer of [0, 1]) {
    await press(page, "Add an answer");
    await page.locator("#answers li").nth(answer).waitFor();
  }
  await page.locator("#answers li").last().getByLabel("Silence").check();
  await page.locator("#scene-warnings").waitFor({ state: "hidden" });
  await press(page, "Arrive");
  await shows(page, "#subtitle:visible", lines.ask);
  await page.locator("#subtitle").waitFor({ state: "hidden" });
  await press(page, "Nod");
  await shows(page, "#subtitle:visible", lines.secret);
  await page.locator("#node h3").evaluate((title) => title.scrollIntoView({ block: "end" }));
  await page.screenshot({ path: picture("scene.png") });
  await press(page, "Stop standing in");
  await press(page, "Save");
  await shows(page, "#character-file", "Saved in");
}

/** After a restart, the demo's visitor is asked, and the pack has the scene. */
async function findAndPackTheScene(page: Page): Promise<void> {
  await shows(page, "#subtitle:visible", "a secret");
  await shows(page, "#graph button", "later");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export")]);
  assert.ok(readFileSync(await download.path()).includes("default-scene.toml"));
  await openTab(page, "Character");
  const builtIn = page.locator('#characters optgroup[label="Built in"] option', { hasText: "default" });
  await page.locator("#characters").selectOption(await builtIn.getAttribute("value"));
  await shows(page, "#character-file", "As in default.toml");
}

/** Returns a clip of the drawn face in grey. It sways, or it would be ignored as a poster. */
async function drawnReader(page: Page): Promise<string> {
  await shows(page, "#character-feels", /happy/);
  const drawing = join(home, "drawing.png");
  await page.locator("#stage h2").evaluate((label) => label.setAttribute("hidden", ""));
  await page.locator("#face").screenshot({ path: drawing });
  await page.close();
  const filter = "scale=700:-2,rotate=0.05*sin(PI*t),crop=640:480,hue=s=0";
  return ffmpeg("reader.y4m", "-loop", "1", "-i", drawing, "-t", "2", "-vf", filter, "-pix_fmt", "yuv420p");
}

async function connectBlender(t: TestContext, commands: Commands): Promise<void> {
  await run(t, commands.next("robot_head.py"));
  const window = "--window-geometry 0 0 1180 760 --factory-startup --enable-event-simulate";
  const script = `receivers/blender/screenshot.py -- build/receivers/facebridge-blender.zip '${picture("blender.png")}'`;
  const screen = "PATH=/usr/bin:$PATH timeout 120 xvfb-run --auto-servernum --server-args='-screen 0 1180x760x24'";
  await run(t, `${screen} blender ${window} ~/robot/robot.blend --python ${script}`);
}

async function recordTheScene(t: TestContext, commands: Commands, page: Page): Promise<void> {
  await press(page, "Use my camera");
  await says(page, "All is well");
  await openTab(page, "Record");
  await page.getByLabel("Name of the session").fill("me");
  await press(page, "Start");
  await press(page, "Record take");
  await shows(page, "#direction", "For me?");
  await page.screenshot({ path: picture("take.png") });
  await press(page, "Cut");

  await run(t, commands.next("synthetic-takes.sh"));
  await page.reload();
  await openTab(page, "Record");
  await shows(page, "#session-title", "24 of 24 takes");
}

async function train(page: Page): Promise<void> {
  await press(page, "Train");
  if (!process.env.WHOLE_TRAINING) {
    await until("some training", async () => Number(await page.getAttribute("#training-progress", "value")) >= 20);
    await press(page, "Stop and keep the best");
  }
  await shows(page, "#training-outcome", "kept as “team”", 20 * 60_000);
  await page.getByLabel("Report of bundled").waitFor();
  await page.getByLabel("Try team").scrollIntoViewIfNeeded();
  await page.locator("#teams").screenshot({ path: picture("teams.png") });

  const [report] = await Promise.all([page.waitForEvent("popup"), page.getByLabel("Report of team").click()]);
  await report.setViewportSize({ width: 860, height: 900 });
  await report.getByRole("slider").fill("120");
  await report.evaluate(() => scrollTo(0, 0));
  await report.screenshot({ path: picture("report.png") });
  await report.close();

  await press(page, "Try team");
  await statusSays(page, "Team", "team.safetensors");
}

async function addGestureAndLine(t: TestContext, commands: Commands, page: Page): Promise<void> {
  await run(t, commands.next("doubt.csv"));
  await run(t, commands.next("[animations.hello]"));
  await openTab(page, "Animate");
  await press(page, "hello");
  await shows(page, "#subtitle:visible", "lovely smile");
  await page.waitForTimeout(400);
  await page.screenshot({ path: picture("line.png") });
}

async function bake(t: TestContext, commands: Commands): Promise<void> {
  await run(t, commands.next("bake demo"));
  const table = join(home, "robot/scene.csv");
  assert.match(readFileSync(table, "utf8"), /"Oh, hello. What a lovely smile you have."/);
  const rows = readTable(table);
  assert.ok(rows.some((row) => row.animation === "doubt" && Number(row.browOuterUpLeft) > 0.7));
  assert.ok(rows.some((row) => row.line === "hello" && Number(row.jawOpen) > 0.2));
  assert.ok(statSync(join(home, "robot/scene.wav")).size > 100_000);
}

test("the tutorial leads from the first run to a scene, a pack and a trained character", async (t) => {
  const commands = new Commands("using/tutorial.md");
  const firstRun = commands.next("make run");
  let stop = await serve(t, firstRun);
  let page = await openStudio(t, await browser(t, undefined));
  await seeTheFirstSmile(page);
  await writeAScene(page);
  await stop();
  stop = await serve(t, commands.next("make run"));
  await findAndPackTheScene(page);
  await page.close(); // Blender too draws without a graphics card.
  const reader = await drawnReader(await openDrawn(t, await browser(t, undefined)));
  await connectBlender(t, commands);
  await stop(); // Blender is closed now, and this run's page would warn of that.
  stop = await serve(t, firstRun);

  page = await openStudio(t, await browser(t, reader));
  await recordTheScene(t, commands, page);
  await train(page);
  await run(t, commands.next("team.safetensors"));
  await stop();
  await serve(t, commands.next("bin/facebridge run"));
  await page.locator("#characters option:checked", { hasText: /robot/i }).waitFor({ state: "attached" });

  await shows(page, "#notes", "--character wins");
  await page.locator("#notes button").click();
  await addGestureAndLine(t, commands, page);
  await bake(t, commands);
  assert.deepEqual(commands.remaining, [], "these commands of the page were not run");
});
