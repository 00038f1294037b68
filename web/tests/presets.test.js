import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { transformSync } from "esbuild";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("the page mixes a VRM's presets as the vrm:// layout does", async () => {
  const { code } = transformSync(read("../src/portrait/presets.ts"), { loader: "ts" });
  const { vrmPresets } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  for (const { character, weights, presets } of JSON.parse(read("../../osc/testdata/vrm-presets.json"))) {
    const mixed = vrmPresets(character, weights);
    for (const name of Object.keys({ ...mixed, ...presets })) {
      assert.ok(Math.abs(mixed[name] - (presets[name] ?? 0)) < 1e-6, `${character}: ${name} is ${mixed[name]}`);
    }
  }
});
