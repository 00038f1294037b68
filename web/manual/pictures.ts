// Where the manual's pictures are made, and how the studio page is shown for them.

import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { TestContext } from "node:test";
import type { Browser, Page } from "playwright-core";
import { open, openWhole, root } from "../tests/harness.js";

/** Returns the path for a picture. scripts/pictures.sh takes it from there into the manual. */
export function picture(name: string): string {
  const path = join(root, "build/pictures", name);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** The narrowest window in which the page has all three columns. */
const viewport = { width: 1080, height: 720 };

const STUDIO = "http://127.0.0.1:8420";

/** Only a run for the pictures needs the 3D head, which is slow without a graphics card. */
export const openStudio = (t: TestContext, browser: Browser): Promise<Page> =>
  process.env.WHOLE_TRAINING ? openWhole(t, browser, STUDIO, viewport) : openDrawn(t, browser);
export const openDrawn = (t: TestContext, browser: Browser): Promise<Page> => open(t, browser, STUDIO, { viewport });

export type Row = Record<string, string>;

/** Reads a CSV file. It does not know quotes, so a row whose text has a comma is off from there on. */
export function readTable(path: string): Row[] {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  const [names, ...rows] = lines.map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]])));
}
