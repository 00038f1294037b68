import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  browser,
  cameraClip,
  daemon,
  data,
  ffmpeg,
  homeOf,
  open,
  pick,
  press,
  program,
  says,
  scratch,
  shoot,
  until,
  watchMicrophones,
} from "./harness.js";

// The fake camera smiles for half of every few seconds, and never looks disgusted.
const TWO_WAYS = `version = 1
name = "Two <i>ways</i>"
takes = 1
node = [{ name = "in", player = "Hello <b>you</b>.", hold = 0 }, { name = "joke", actor = "Ha." }, { name = "smell" }]
edge = [
  { from = "in", to = "joke", action = "laugh", emotion = "happy", seconds = 5, shows = "happy", threshold = 0.2 },
  { from = "in", to = "smell", action = "recoil", emotion = "disgusted", seconds = 3, threshold = 0.9 },
]`;

const ONE_WAY = `version = 1
takes = 1
node = [{ name = "a" }, { name = "b" }]
edge = [{ from = "a", to = "b", emotion = "happy", seconds = 6, shows = "happy", threshold = 0.2 }]`;

const tab = (page, name) => page.getByRole("tab", { name }).click();
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
const outcome = (page, text) => shows(page, "#outcome", text);
const answer = (page, name) => page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
const shot = (page) => page.getByLabel("Shot", { exact: true });
const read = (folder, name) => readFileSync(join(folder, name), "utf8");

/** Writes a session of ONE_WAY whose first shots have a synthetic take, and returns its folder. */
function recorded(corpora, name, shots) {
  const folder = join(corpora, name);
  mkdirSync(join(folder, "takes"), { recursive: true });
  const rows = Array.from({ length: 60 }, (_, i) => `${i / 10},${i > 15 && i < 45 ? "0.2,0.8" : "1,0"},0,0,0,0,0`);
  const table = ["time,neutral,happy,sad,angry,surprised,scared,disgusted", ...rows].join("\n");
  const list = ["stimulus,response,path,intensity,take"];
  for (const intensity of ["low", "medium", "high"].slice(0, shots)) {
    writeFileSync(join(folder, `takes/a-b-${intensity}-1.csv`), table);
    list.push(`smile.csv,takes/a-b-${intensity}-1.csv,a>b,${intensity},1`);
  }
  writeFileSync(join(folder, "smile.csv"), table);
  writeFileSync(join(folder, "takes.csv"), list.join("\n"));
  writeFileSync(join(folder, "scenario.toml"), ONE_WAY);
  writeFileSync(join(folder, "corpus.toml"), 'version = 1\nscenario = "scenario.toml"\n');
  return folder;
}

async function recordTab(t, instance, url) {
  const page = await open(t, instance, url);
  await tab(page, "Record");
  return page;
}

async function useCamera(page) {
  await press(page, "Use my camera");
  await says(page, "All is well");
}

async function start(t, instance, corpora, ...args) {
  const running = await daemon(t, "--source", "browser", "--corpora", corpora, "--allow-still", ...args);
  return { ...running, page: await recordTab(t, instance, running.url) };
}

/**
 * Starts a take, unticks the video's box as soon as it runs, and ticks it again. It returns the number of open
 * microphones before and after. The page does this itself, as the test could be too slow for a countdown.
 */
function rollAndUntick(page) {
  return page.evaluate(async () => {
    const [roll, cut, box] = ["roll", "stop-job", "keep-video"].map((id) => document.getElementById(id));
    const open = () => window.microphones.filter((track) => track.readyState === "live").length;
    roll.click();
    await new Promise((running) =>
      new MutationObserver(() => cut.hidden || running()).observe(cut, { attributes: true }),
    );
    const before = open();
    box.click();
    const after = open();
    box.click();
    return [before, after];
  });
}

test("an actor records takes opposite clips, trains, and runs the result", async (t) => {
  const corpora = join(scratch, "corpora");
  const folder = join(corpora, "Anna O'Brien");
  const scene = join(scratch, "scene.toml");
  writeFileSync(scene, TWO_WAYS);
  const { page, osc } = await start(t, await browser(t, cameraClip()), corpora);
  const partnerPlays = () =>
    until("the clip playing", () =>
      page.evaluate(() => document.querySelector("#cue video:not([hidden])")?.currentTime > 0.5),
    );
  await useCamera(page);

  await pick(page, "My scenario…", scene);
  await page.locator("#scene option", { hasText: "scene.toml" }).waitFor({ state: "attached" });
  await page.getByLabel("Name of the session").fill("Anna O'Brien");
  await press(page, "Start");
  await press(page, "Record take");
  await Promise.all([shows(page, "#caption", "Hello <b>you</b>."), shows(page, "#direction", "laugh · “Ha.”")]);
  await shoot(page, "record-take");
  await outcome(page, "It showed every target emotion");
  assert.deepEqual(readdirSync(join(folder, "takes")), ["in-joke-low-1.csv"], "no video unless asked for");

  await press(page, "Record take");
  await outcome(page, "no stimulus yet");
  await page.getByText("Stimulus clips").click();
  const smile = data("video/neutral-then-smile.mp4");
  const withSound = ["-f", "lavfi", "-i", "sine", "-i", smile, "-t", "1", "-c:a", "aac"];
  await pick(page, "Upload in › smell", ffmpeg("master.mov", ...withSound, "-c:v", "prores"));
  await outcome(page, "master.mov, whose codec is ProRes");
  await pick(page, "Upload in › smell", ffmpeg("lossless.mov", ...withSound, "-c:v", "png"));
  await outcome(page, "lossless.mov, whose codec is png"); // Only the browser knows that it cannot play this one.
  await pick(page, "Upload in › smell", data("video/no-face.mp4"));
  await outcome(page, "no face was seen in the clip");
  await pick(page, "Upload in › smell", ffmpeg("partner.mp4", "-i", smile, "-t", "3", "-r", "10"));
  await outcome(page, "analysed and kept");
  await press(page, "Record in › smell");
  await shows(page, "dialog", "Record over the video of in › smell?");
  await shoot(page, "record-confirm");
  await answer(page, "Cancel");
  await press(page, "Record in › joke");
  await shows(page, "#filming", "with sound");
  await page.getByText("in › joke: video").waitFor();
  assert.ok(existsSync(join(folder, "clips/in-smell.mp4")));

  await press(page, "Record take");
  await partnerPlays();
  await outcome(page, "it missed: disgusted on in>smell");
  await press(page, "Record take");
  await partnerPlays();
  await page.getByText("3 of 6 takes").waitFor();
  await press(page, "Stop");
  await until("a character at rest", () => osc["player/present"] === 0 && osc["emotion/happy"] < 0.05);
  await press(page, "Replay the last");
  await until("the take on the character", () => osc["emotion/happy"] > 0.5);

  await press(page, "Train");
  await until("some training", () => page.locator("#training-progress").evaluate((bar) => bar.value >= 60));
  await press(page, "Stop and keep the best");
  await shows(page, "#training-outcome", "kept as “team”");
  const [report] = await Promise.all([page.waitForEvent("popup"), page.getByLabel("Report of team").click()]);
  await report.getByText("The corpus, edge by edge").waitFor();
  assert.ok((await report.locator("svg polyline").count()) > 0);
  await report.close();

  await press(page, "Try team");
  await page.getByLabel("Let it follow the scene").click();
  await until("the first node", () => osc["scene/node"]?.startsWith("in"));
  await press(page, "Use my camera");
  await until("the new character moving the scene on", () => osc["scene/node"] === "joke");
  await tab(page, "Status");
  await shows(page, "#status dd", join(folder, "team.safetensors"));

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
  assert.match(read(folder, "takes.csv"), /in>smell,low,1,disgusted on/);
});

test("the starter scene plays on the built-in face", async (t) => {
  const { page } = await start(t, await browser(t, cameraClip()), join(scratch, "starter"));
  await useCamera(page);
  await page.getByLabel("Name of the session").fill("../out");
  await press(page, "Start");
  await page.getByRole("alert").getByText("a name of letters").waitFor();
  await page.getByLabel("Name of the session").fill("अनिल");
  await press(page, "Start");
  await page.getByText("अनिल: 0 of 24 takes").waitFor();
  await press(page, "Record take");
  await Promise.all([shows(page, "#direction", "For me?"), shows(page, "#caption", "I brought you something")]);
  await shoot(page, "record-starter");
  await press(page, "Cut");
  await outcome(page, "Nothing was changed");
  assert.deepEqual(readdirSync(join(scratch, "starter/अनिल")), ["scenario.toml"]);
});

test("video needs consent throughout, the microphone is released, and a lost take is named", async (t) => {
  const corpora = join(scratch, "consent");
  const folder = recorded(corpora, "Ada", 0);
  const instance = await browser(t, cameraClip());
  const { page, child } = await start(t, instance, corpora);
  const microphones = await watchMicrophones(page);
  const box = page.getByLabel("Keep my video too, with sound");
  await useCamera(page);
  await press(page, "Ada");

  await box.check();
  const openAroundUnticking = await rollAndUntick(page);
  assert.deepEqual(openAroundUnticking, [1, 0]);
  await outcome(page, "Shot 1, take 1 is kept");

  await shot(page).selectOption("1");
  await press(page, "Record take");
  await outcome(page, "Shot 2, take 1 is kept");
  await page.getByText("Its video is kept").waitFor();
  assert.deepEqual(readdirSync(join(folder, "takes")), ["a-b-low-1.csv", "a-b-medium-1.csv", "a-b-medium-1.webm"]);
  assert.equal(await microphones(), 0);
  await press(page, "Delete the video of take 1");
  await answer(page, "Delete");
  await page.getByText("Its video is kept").waitFor({ state: "detached" });
  assert.deepEqual(readdirSync(join(folder, "takes")), ["a-b-low-1.csv", "a-b-medium-1.csv"]);

  await shot(page).selectOption("2");
  await press(page, "Record take");
  await page.locator("#stop-job").waitFor();
  assert.equal(await microphones(), 1);
  child.kill("SIGKILL");
  await outcome(page, "The take of shot 3 was lost");
  assert.equal(await microphones(), 0);
  await page.close();

  const again = await start(t, instance, corpora);
  await shows(again.page, "#sessions", "The take of shot 3 (high: a>b) was lost, because facebridge stopped");
  await useCamera(again.page);
  await press(again.page, "Ada");
  assert.equal(await again.page.getByLabel("Keep my video too").isChecked(), false);
  await press(again.page, "Record take");
  await again.page.locator("#stop-job").waitFor();
  await again.page.close();
  const later = await recordTab(t, instance, again.url);
  await shows(later, "#lost", "was lost, because its page was closed");
  await press(later, "Dismiss");
  await later.locator("#lost").waitFor({ state: "hidden" });
});

test("a broken retake replaces nothing, and the space bar stops at the end of the list", async (t) => {
  const corpora = join(scratch, "retakes");
  const folder = recorded(corpora, "Ada", 2);
  const { page } = await start(t, await browser(t, cameraClip()), corpora);
  await useCamera(page);
  await press(page, "Ada");
  await press(page, "Record take");
  await shows(page, "#list-done", "The list is done");
  await page.keyboard.press("Space");
  assert.equal(await page.evaluate(() => document.activeElement.id), "list-done");

  await shot(page).selectOption("0");
  await shows(page, "#takes-title", "Takes of shot 1");
  await press(page, "Record it again");
  await until("some acting", () => page.locator("#job-progress").evaluate((bar) => bar.value > 1.5));
  await page.locator("#stop-camera").evaluate((button) => button.click());
  await outcome(page, /take 2 is kept, but it is broken.*Take 1 stays in use/);
  await shoot(page, "record-retake");
  assert.match(read(folder, "takes.csv"), /takes\/a-b-low-1\.csv/);
  await press(page, "Use take 2");
  await shows(page, "#takes", "Take 2 · in use");
  assert.match(read(folder, "takes.csv"), /takes\/a-b-low-1\.2\.csv/);
});

test("things are deleted after a confirmation or by hand, and a second page shows it", async (t) => {
  const corpora = join(scratch, "deleting");
  const folder = recorded(corpora, "Ada", 3);
  mkdirSync(join(folder, "clips"));
  copyFileSync(join(folder, "smile.csv"), join(folder, "clips/a-b.csv"));
  const instance = await browser(t);
  const { page, url } = await start(t, instance, corpora);
  const other = await recordTab(t, instance, url);
  await press(page, "Ada");

  await press(page, "Delete take 1");
  await answer(page, "Cancel");
  await shot(page).selectOption("1");
  await shows(other, "#takes-title", "Takes of shot 2");
  await shows(page, "#takes-title", "Takes of shot 2");
  await press(page, "Delete take 1");
  await answer(page, "Delete");
  await other.getByText("Ada: 2 of 3 takes").waitFor();
  assert.deepEqual(readdirSync(join(folder, "takes")), ["a-b-high-1.csv", "a-b-low-1.csv"]);
  rmSync(join(folder, "takes/a-b-high-1.csv"));
  await page.getByText("Ada: 1 of 3 takes").waitFor();

  await page.getByText("Stimulus clips").click();
  await press(page, "Delete a › b");
  await answer(page, "Delete");
  await page.getByText("a › b: scripted").waitFor();
  await press(other, "Close");
  await press(page, "Delete the session Ada");
  await answer(page, "Delete");
  await until("an empty folder", () => readdirSync(corpora).length === 0);
  await other.getByText("Or go on with").waitFor({ state: "hidden" });
});

test("a profile that differs is noticed, and changing it judges the takes again", async (t) => {
  const corpora = join(scratch, "profiles");
  const folder = recorded(corpora, "Ada", 2);
  const profile = (rest) => {
    const labels = ["happy", "sad", "angry", "surprised", "scared", "disgusted"];
    return `version = 1\n${labels.map((label) => `[levels.${label}]\nrest = ${rest}\nsway = 0\n`).join("")}`;
  };
  writeFileSync(join(folder, "actor.toml"), profile(5));
  writeFileSync(join(folder, "corpus.toml"), `${read(folder, "corpus.toml")}[calibration]\nresponse = "actor.toml"\n`);
  writeFileSync(join(scratch, "own.toml"), profile(-4));
  const { page } = await start(t, await browser(t), corpora, "--calibration", join(scratch, "own.toml"));
  await press(page, "Ada");
  await shot(page).selectOption("0");
  await shows(page, "#takes", "0.00 of 0.20");
  await shows(page, "#profile-differs", "read with actor.toml, and the camera has a different profile");
  await shoot(page, "record-profile");
  await press(page, "Use it for my takes");
  await outcome(page, "judged again: 2 of 2");
  await shows(page, "#takes", "Shows every target");
  assert.equal(await page.locator("#profile-differs").isVisible(), false);
  await page.getByLabel("Profile of my takes").selectOption("actor.toml");
  await outcome(page, "judged again: 0 of 2");
});

test("teams are listed with verdicts and chosen, and Ctrl-C keeps the best so far", async (t) => {
  const corpora = join(scratch, "teams");
  const folder = recorded(corpora, "Ada", 3);
  rmSync(join(folder, "takes/a-b-high-1.csv")); // A file deleted by hand must not break training.
  const instance = await browser(t);
  const first = await start(t, instance, corpora);
  const train = async (page) => {
    await press(page, "Ada");
    await press(page, "Train");
    await until("some training", () => page.locator("#training-progress").evaluate((bar) => bar.value >= 30));
  };
  await train(first.page);
  first.child.kill("SIGINT");
  await once(first.child, "exit");
  await first.page.close();

  const { page } = await start(t, instance, corpora, "--team", join(folder, "team.safetensors"));
  await train(page);
  await press(page, "Stop and keep the best");
  await shows(page, "#training-outcome", "kept as “team.2”");
  await until("three verdicts", async () => (await page.locator("#teams [data-tone]").count()) === 3);
  assert.deepEqual(await page.locator("#teams strong").allTextContents(), ["team.2", "team · live", "bundled"]);
  await press(page, "Try team.2");
  await shows(page, "#teams [aria-current=true]", "A restart keeps it");
  await page.locator("#follow").scrollIntoViewIfNeeded();
  await shoot(page, "record-teams");
  await press(page, "Give team.2 to the character");
  await shows(page, "#character-file", "not saved");
  await press(page, "Save");
  await shows(page, "#character-file", "Saved in");
  const copy = join(homeOf(t), "facebridge-characters/default/team.2.safetensors");
  assert.ok(readFileSync(copy).equals(readFileSync(join(folder, "team.2.safetensors"))));
  await press(page, "Try bundled");
  await shows(page, "#teams strong", "bundled · live");
});
