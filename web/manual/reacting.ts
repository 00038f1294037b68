// Makes the frames of the README's animation: a scripted player as the drawn face, and the bundled character's answer on the stage.

import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { EMOTIONS, strongest } from "../src/emotions.ts";
import { browser, daemon } from "../tests/harness.js";
import { stillStage } from "../tests/still-stage.js";
import { picture, readTable } from "./pictures.ts";
import { home, run } from "./terminal.ts";

const SCENE = `version = 1
node = [{ name = "a" }, { name = "b" }, { name = "c" }, { name = "d" }]
edge = [
  { from = "a", to = "b", emotion = "happy", shows = "happy", seconds = 3.5 },
  { from = "b", to = "c", emotion = "neutral", shows = "neutral", seconds = 1.5 },
  { from = "c", to = "d", emotion = "scared", shows = "angry", seconds = 6.5 },
]`;
const FILM_RATE = 30;
const GIF_RATE = 8; // as in scripts/pictures.sh
const PLAYER_LOOK = `figure > div:first-of-type { width: 130px; padding: 4px; text-align: center; font-size: 12px; white-space: nowrap }
  canvas { display: block; height: 130px !important; filter: grayscale(1) }`;

test("the README's animation", async (t) => {
  writeFileSync(join(home, "scene.toml"), SCENE);
  writeFileSync(join(home, "plain.toml"), 'version = 1\nstage.background = "#2b2833"\n'); // a GIF has too few colours for a gradient
  await run(t, "bin/facebridge scenario ~/scene.toml --shots -o ~/takes.csv");
  await run(t, `bin/facebridge bake ~/stimuli/*.csv --rate ${GIF_RATE} -o ~/answer.csv`);
  const [table, html] = readdirSync(join(home, "stimuli")).map((name) => join(home, "stimuli", name));
  const stimulus = readTable(table);

  const instance = await browser(t, undefined);
  const { url } = await daemon(t, "--source", "demo", "--character", join(home, "plain.toml"));
  const showCharacter = await stillStage(t, instance, url, { width: 520, height: 340 });
  const page = await instance.newPage();
  await page.goto(pathToFileURL(html).href);
  await page.addStyleTag({ content: PLAYER_LOOK });
  const player = page.locator("figure > div").first();
  const slider = page.getByRole("slider");
  const lastFrame = Number(await slider.getAttribute("max"));

  for (const [n, row] of readTable(join(home, "answer.csv")).entries()) {
    const shown = stimulus.find(({ time }) => Number(time) >= Number(row.time)) ?? stimulus[0];
    const title = `The player: ${strongest(EMOTIONS.map((emotion) => Number(shown[emotion])))}`;
    await player.locator("> div > div").evaluate((element, text) => element.replaceChildren(text), title);
    await slider.fill(String(Math.min(Math.round(Number(row.time) * FILM_RATE), lastFrame)));
    const name = `${String(n).padStart(3, "0")}.png`;
    await player.screenshot({ path: picture(`player/${name}`) });
    await showCharacter(row, picture(`character/${name}`));
  }
  const inputs = ["character", "player"].flatMap((folder) => ["-i", picture(`${folder}/%03d.png`)]);
  execFileSync("ffmpeg", ["-v", "error", ...inputs, "-filter_complex", "overlay=12:12", picture("reacting/%03d.png")]);
});
