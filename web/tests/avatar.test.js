import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { asVRM, asVRM0, head } from "./avatars.js";
import { EMOTIONS, hold } from "./expressions.js";
import { browser, daemon, data, openWhole, pick, press, program, root, scratch, shoot, until } from "./harness.js";

test("an avatar is driven, and its missing shapes are listed", async (t) => {
  const { page, osc } = await openStill(t, { width: 1360, height: 1010 });
  const smiles = async (name) => {
    for (const emotion of ["Neutral", "Happy"]) {
      await hold(page, osc, emotion);
      await drawn(page);
      await shoot(page.locator("#stage"), name);
      const [, , ...values] = execFileSync(program, ["analyze", join(root, `build/screenshots/${name}.png`)], {
        encoding: "utf8",
      })
        .split("\n")[1]
        .split(",");
      assert.ok(values[EMOTIONS.indexOf(emotion)] > 0.5, `${name} reads as ${values} when ${emotion}`);
    }
  };

  const glb = head("head.glb", (gltf) => {
    gltf.meshes[0].extras.targetNames = gltf.meshes[0].extras.targetNames.map((name) =>
      name.replace("Left", "_L").replace("tongueOut", "x"),
    );
  });
  await page.evaluate((base64) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], "head.glb"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, glb.buffer.toString("base64"));
  await bound(page, "51 of 52");
  assert.equal(await page.locator("#unbound p").textContent(), "Not found: tongueOut");
  await smiles("glb");
  await shoot(page, "desktop-avatar");

  await pick(page, "Use my avatar…", head("head.vrm", asVRM));
  await bound(page, "0 of 52");
  await smiles("vrm");
  await pick(page, "Use my avatar…", { name: "notes.glb", mimeType: "text/plain", buffer: Buffer.from("hello") });
  await page.locator("#notice", { hasText: "notes.glb cannot be shown" }).waitFor();
  await useBundledHead(page);
  await smiles("bundled");
});

async function useBundledHead(page) {
  await press(page, "Bundled head");
  await page.locator("#unbound").waitFor({ state: "hidden" });
}

/** Waits until the present weights have been drawn, which a software renderer does only a few times a second. */
const drawn = (page) => page.waitForTimeout(700);

const bound = (page, text) => page.locator("#unbound summary", { hasText: text }).waitFor();

/** Opens the page on a character that moves only when it is told to. A small window spares the software renderer. */
async function openStill(t, viewport = { width: 640, height: 400 }) {
  const file = join(scratch, "still.toml");
  writeFileSync(file, "version = 1\nblinks = 0\nmotion = 0\ngaze = 0\n");
  const { url, osc } = await daemon(t, "--source", "browser", "--character", file);
  return { osc, page: await openWhole(t, await browser(t), url, viewport) };
}

/** Returns the stage as 64×64 pixels of red, green and blue, without the label in its corner. */
async function pixels(page) {
  const input = await page.locator("#stage").screenshot();
  const args = [
    "-v",
    "error",
    "-i",
    "-",
    "-vf",
    "crop=iw:ih*0.8,scale=64:64",
    "-pix_fmt",
    "rgb24",
    "-f",
    "rawvideo",
    "-",
  ];
  return execFileSync("ffmpeg", args, { input });
}

// Each of these synthetic models is a green square with one shape, compressed by glTF Transform. In ktx2.glb, the green is the texture's.
test("compressed avatars load, and the last one is still there after a reload", async (t) => {
  const { page } = await openStill(t);
  const showsGreen = (what) =>
    until(what, async () => {
      const [red, green] = (await pixels(page)).subarray(3 * (32 * 64 + 32));
      return green > 150 && green > 1.3 * red;
    });
  for (const compression of ["meshopt", "draco", "ktx2"]) {
    await pick(page, "Use my avatar…", join(root, `web/tests/models/${compression}.glb`));
    await bound(page, "1 of 52");
    await showsGreen(compression);
    await useBundledHead(page);
  }
  await pick(page, "Use my avatar…", data("faults/meshopt.glb"));
  await bound(page, "1 of 52");
  await page.reload();
  await bound(page, "1 of 52");
});

const withZeros = (file, share) => Buffer.from(file).fill(0, Math.floor((1 - share) * file.length));

test("a damaged or empty avatar is refused in plain words, and the last one stays", async (t) => {
  const { page } = await openStill(t);
  const whole = head("head.glb", (gltf) => gltf.meshes[0].extras.targetNames.fill("x", 40));
  await pick(page, "Use my avatar…", whole);
  await bound(page, "40 of 52");
  for (const [file, words] of [
    [{ ...whole, name: "text.glb", buffer: Buffer.from("solid cube") }, "it is not a .glb or .vrm file"],
    [{ ...whole, name: "cut.glb", buffer: whole.buffer.subarray(0, whole.buffer.length / 2) }, "it is damaged"],
    [{ ...whole, name: "zeros.glb", buffer: withZeros(whole.buffer, 0.1) }, "it is damaged"],
    [{ ...whole, name: "few-zeros.glb", buffer: withZeros(whole.buffer, 0.002) }, "it is damaged"],
    [head("no-scene.glb", (gltf) => Object.assign(gltf, { scene: undefined, scenes: [] })), "it is empty"],
    [head("no-nodes.glb", (gltf) => Object.assign(gltf.scenes[0], { nodes: [] })), "it is empty"],
    [
      head("no-points.glb", (gltf) =>
        gltf.accessors.map((list) => Object.assign(list, { count: 0, sparse: undefined })),
      ),
      "it is empty",
    ],
  ]) {
    await pick(page, "Use my avatar…", file);
    await page.locator("#notice", { hasText: `${file.name} cannot be shown: ${words}` }).waitFor();
    await bound(page, "40 of 52");
  }
});

test("a VRM0 without perfect sync shows surprise, and vowels", async (t) => {
  const { page, osc } = await openStill(t);
  for (const [name, preset] of [
    ["Surprised", "unknown"],
    ["A", "a"],
  ]) {
    await pick(page, "Use my avatar…", head("old.vrm", asVRM0(name, preset)));
    await bound(page, "0 of 52");
    await hold(page, osc, "Neutral");
    await drawn(page);
    const atRest = await pixels(page);
    await hold(page, osc, "Surprised");
    await drawn(page);
    const changed = (await pixels(page)).filter((level, i) => Math.abs(level - atRest[i]) > 20).length;
    await shoot(page.locator("#stage"), `vrm0-${name}`);
    assert.ok(changed > 30, `the clip ${name} changes ${changed} values`);
    await useBundledHead(page);
  }
});
