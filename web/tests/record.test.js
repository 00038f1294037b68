import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  browser,
  cameraClip,
  daemon,
  data,
  open,
  pick,
  press,
  program,
  says,
  scratch,
  shoot,
  until,
} from "./harness.js";

// The fake camera smiles for half of every few seconds, and never looks disgusted.
const SCENE = `version = 1
name = "Two <i>ways</i>"
takes = 1
node = [{ name = "in", player = "Hello <b>you</b>.", hold = 0 }, { name = "joke", actor = "Ha." }, { name = "smell" }]
edge = [
  { from = "in", to = "joke", action = "laugh", emotion = "happy", seconds = 5, shows = "happy", threshold = 0.2 },
  { from = "in", to = "smell", action = "recoil", emotion = "disgusted", seconds = 3, threshold = 0.9 },
]`;

const tab = (page, name) => page.getByRole("tab", { name }).click();
const outcome = (page, text) => page.locator("#outcome", { hasText: text }).waitFor();

async function start(t, instance, corpora) {
  const running = await daemon(t, "--source", "browser", "--corpora", corpora, "--allow-still");
  const page = await open(t, instance, running.url);
  await press(page, "Use my camera");
  await says(page, "All is well");
  await tab(page, "Record");
  return { ...running, page };
}

test("an actor records takes, resumes after a crash, trains, and runs the result", async (t) => {
  const corpora = join(scratch, "corpora");
  const folder = join(corpora, "Ada");
  const scene = join(scratch, "scene.toml");
  writeFileSync(scene, SCENE);
  const instance = await browser(t, cameraClip());
  let { page, child, osc } = await start(t, instance, corpora);

  await pick(page, "My scenario…", scene);
  await page.locator("#scene option", { hasText: "scene.toml" }).waitFor({ state: "attached" });
  await page.getByLabel("Name of the recording").fill("Ada");
  await press(page, "Start");
  await press(page, "Record take");
  await page.locator("#countdown", { hasText: "2" }).waitFor();
  await page.locator("#caption", { hasText: "Hello <b>you</b>." }).waitFor();
  await page.locator("#direction", { hasText: "laugh · “Ha.”" }).waitFor();
  await shoot(page, "record-take");
  await outcome(page, "It showed every target emotion");
  assert.deepEqual(readdirSync(join(folder, "takes")), ["in-joke-low-1.csv"], "no video unless asked for");

  await press(page, "Record take");
  await outcome(page, "no stimulus yet");
  await page.getByText("Stimulus clips").click();
  await pick(page, "Upload in › smell", data("video/no-face.mp4"));
  await outcome(page, "no face was seen in the clip");
  await pick(page, "Upload in › smell", data("video/neutral-then-smile.mp4"));
  await outcome(page, "analysed and kept");
  await press(page, "Record in › joke");
  await page.getByText("in › joke: video").waitFor();

  await page.getByLabel("Keep my video too").check();
  await press(page, "Record take");
  await until("the stimulus playing", () =>
    page.evaluate(() => document.querySelector("#cue video:not([hidden])")?.currentTime > 0.5),
  );
  await outcome(page, "it missed: disgusted on in>smell");
  await until("the actor's video", () => readdirSync(join(folder, "takes")).includes("in-smell-low-1.webm"));
  await page.getByLabel("Keep my video too").uncheck();
  await press(page, "Retake the last");
  await page.locator("#countdown", { hasText: "1" }).waitFor();
  child.kill("SIGKILL");
  await once(child, "exit");
  await page.close();

  ({ page, osc } = await start(t, instance, corpora));
  await press(page, "Ada");
  await page.getByText("Ada: 2 of 6 takes").waitFor();
  assert.equal(await page.getByLabel("Shot", { exact: true }).inputValue(), "2", "it goes on at the next shot");
  await press(page, "Record take");
  await until("the recorded clip playing", () =>
    page.evaluate(() => document.querySelector("#cue video:not([hidden])")?.currentTime > 0.5),
  );
  await page.getByText("Ada: 3 of 6 takes").waitFor();
  await press(page, "Stop");
  await until("a character at rest", () => osc["player/present"] === 0 && osc["emotion/happy"] < 0.05);
  await press(page, "Replay the last");
  await until("the take on the character", () => osc["emotion/happy"] > 0.5);

  await press(page, "Train");
  await until("some training", () => page.locator("#job-progress").evaluate((bar) => bar.value >= 60));
  await press(page, "Stop and keep the best");
  await outcome(page, /the actor/);
  await shoot(page, "record-trained");
  const [report] = await Promise.all([page.waitForEvent("popup"), page.getByText("Read the report").click()]);
  await report.getByText("The corpus, edge by edge").waitFor();
  assert.ok((await report.locator("svg polyline").count()) > 0);
  await report.close();

  await page.getByLabel("Let it follow the scene").check();
  await press(page, "Try it");
  await until("the first node", () => osc["scene/node"]?.startsWith("in"));
  await press(page, "Use my camera");
  await until("the new character moving the scene on", () => osc["scene/node"] === "joke");
  await tab(page, "Status");
  await page.locator("#status dd", { hasText: join(folder, "team.safetensors") }).waitFor();

  const measured = JSON.parse(
    execFileSync(program, ["evaluate", folder, "--team", join(folder, "team.safetensors"), "--json"]),
  );
  assert.deepEqual(
    measured.edges.map((edge) => [edge.takes, edge.shown]),
    [
      [2, true],
      [1, false],
    ],
  );
  assert.match(readFileSync(join(folder, "takes.csv"), "utf8"), /in>smell,low,1,disgusted on/);
});

test("the starter scene plays on the built-in face", async (t) => {
  const { page } = await start(t, await browser(t, cameraClip()), join(scratch, "starter"));
  await page.getByLabel("Name of the recording").fill("../out");
  await press(page, "Start");
  await page.getByRole("alert").getByText("a name of letters").waitFor();
  await page.getByLabel("Name of the recording").fill("Lone actor");
  await press(page, "Start");
  await page.getByText("Lone actor: 0 of 24 takes").waitFor();
  await press(page, "Record take");
  await page.locator("#direction", { hasText: "For me?" }).waitFor();
  await page.locator("#caption", { hasText: "I brought you something" }).waitFor();
  await shoot(page, "record-starter");
  await press(page, "Cut");
  await outcome(page, "Nothing was changed");
  assert.deepEqual(readdirSync(join(scratch, "starter/Lone actor")), ["scenario.toml"]);
});
