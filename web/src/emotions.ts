// The seven emotions, and the weights of a face by name.

import type { Settings } from "./messages.ts";

export const EMOTIONS = ["neutral", "happy", "sad", "angry", "surprised", "scared", "disgusted"] as const;
export const COLOURS = ["#aaa3bd", "#ffc25c", "#6cb2ff", "#ff6f6f", "#5fe0d8", "#c79bff", "#9bd65c"];
export const STEP_SECONDS = 1 / 3;

export type Mix = Record<string, number>;

export function strongest(values: number[]): string {
  return EMOTIONS[values.indexOf(Math.max(...values))];
}

export function arkitWeights(weights: number[], settings: Settings): Mix {
  return Object.fromEntries(settings.look.shapes.map((name, i) => [name, weights[i]]));
}
