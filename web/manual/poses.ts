// Renders a character's seven poses on the stage, and reads the renders back. Its arguments are those of facebridge sweep.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EMOTIONS, strongest } from "../src/emotions.ts";
import { browser, daemon, program, root } from "../tests/harness.js";
import { stillStage } from "../tests/still-stage.js";
import { type Row, readTable } from "./pictures.ts";

const folder = join(root, "build/poses");
const flags = process.argv.slice(2);
const peakOf = (rows: Row[], emotion: string) =>
  rows.reduce((a, b) => (Number(b[emotion]) > Number(a[emotion]) ? b : a));

function read(picture: string): number[] {
  const table = picture.replace(/png$/, "csv");
  execFileSync(program, ["analyze", picture, "-o", table]);
  return EMOTIONS.map((emotion) => Number(readTable(table)[0][emotion]));
}

test("each pose reads back as posed", async (t) => {
  mkdirSync(folder, { recursive: true });
  execFileSync(program, ["sweep", "pose", "-o", join(folder, "sweep.csv"), ...flags]);
  const rows = readTable(join(folder, "sweep.csv"));
  const { url } = await daemon(t, "--source", "demo", ...flags);
  const show = await stillStage(t, await browser(t, undefined), url, { width: 480, height: 600 });

  const pictures = EMOTIONS.map((emotion) => join(folder, `${emotion}.png`));
  const readings: string[] = [];
  for (const [i, emotion] of EMOTIONS.entries()) {
    await show(peakOf(rows, emotion), pictures[i]);
    const values = read(pictures[i]);
    readings.push(strongest(values));
    t.diagnostic(`${emotion} reads as ${readings[i]} ${Math.max(...values).toFixed(2)}`);
  }
  const inputs = pictures.flatMap((picture) => ["-i", picture]);
  execFileSync("ffmpeg", ["-v", "error", "-y", ...inputs, "-filter_complex", "hstack=7", join(folder, "sheet.png")]);
  t.diagnostic("Look at build/poses/sheet.png");
  assert.deepEqual(readings, EMOTIONS);
});
