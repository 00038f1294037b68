// Mixes a VRM's presets as the vrm:// layout does. osc/testdata/vrm-presets.json tests both.

import type { Mix } from "../emotions.ts";

/** Returns the weight of each preset, by its VRM 1.0 name, for the character's seven emotions and its ARKit weights. */
export function vrmPresets(character: number[], weights: Mix): Mix {
  const [, happy, ownSad, ownAngry, ownSurprised, scared, disgusted] = character;
  // VRM has no fear or disgust, so those are mixed from what it has.
  const angry = ownAngry + 0.6 * disgusted;
  const sad = ownSad + 0.45 * scared + 0.3 * disgusted;
  const surprised = ownSurprised + 0.55 * scared;
  const total = Math.max(happy + angry + sad + surprised, 1); // each preset is a whole face

  const weight = (shape: string) => weights[shape] ?? 0;
  const both = (shape: string) => (weight(`${shape}Left`) + weight(`${shape}Right`)) / 2;
  const open = 1 - happy / total; // the happy preset of most models shuts the eyes already
  const [leftLid, rightLid] = [open * weight("eyeBlinkLeft"), open * weight("eyeBlinkRight")];
  const up = both("eyeLookUp") - both("eyeLookDown");
  const right =
    (weight("eyeLookInLeft") - weight("eyeLookOutLeft") + weight("eyeLookOutRight") - weight("eyeLookInRight")) / 2;
  return {
    happy: happy / total,
    angry: angry / total,
    sad: sad / total,
    surprised: surprised / total,
    aa: weight("jawOpen"),
    ih: both("mouthStretch") / 2,
    ou: weight("mouthPucker"),
    ee: both("mouthUpperUp") / 3,
    oh: weight("mouthFunnel"),
    blink: Math.min(leftLid, rightLid),
    blinkLeft: Math.max(leftLid - rightLid, 0),
    blinkRight: Math.max(rightLid - leftLid, 0),
    lookUp: Math.max(up, 0),
    lookDown: Math.max(-up, 0),
    lookLeft: Math.max(-right, 0),
    lookRight: Math.max(right, 0),
  };
}
