// Turns the daemon's poses into a face at any moment: between two of them, or idling while none come.

import { EMOTIONS, type Mix } from "../emotions.ts";
import type { Pose } from "../messages.ts";

export interface Face {
  weights: Mix; // the ARKit shapes
  rig: Mix | null; // the shapes as the character's rig names them, if those are others
  head: number[];
  emotions: number[];
}

/** The face is drawn this many seconds behind the daemon, so that the next pose has come by then. */
export const FACE_DELAY = 0.05;
const IDLE_AFTER = 0.5;
const BLEND_SECONDS = 0.8; // into idling, and out of it
/** A pose can only be late, so the earliest tells the daemon's clock. That is forgotten at this rate, as clocks drift. */
const CLOCK_DRIFT = 0.002;

const mixOf = (a: Mix, b: Mix, share: number): Mix =>
  Object.fromEntries(Object.keys(b).map((name) => [name, (a[name] ?? 0) + share * (b[name] - (a[name] ?? 0))]));
const listOf = (a: number[], b: number[], share: number) => b.map((to, i) => a[i] + share * (to - a[i]));

function between(a: Face, b: Face, share: number): Face {
  return {
    weights: mixOf(a.weights, b.weights, share),
    rig: b.rig && mixOf(a.rig ?? {}, b.rig, share),
    head: listOf(a.head, b.head, share),
    emotions: listOf(a.emotions, b.emotions, share),
  };
}

/** Returns a face at rest that sways and blinks, with the shapes of another. */
function idle(like: Face, seconds: number): Face {
  const sinceBlink = (seconds + 1.2 * Math.sin(seconds / 3)) % 4;
  const blink = Math.max(1 - Math.abs(sinceBlink / 0.12 - 1), 0);
  const rest = (mix: Mix) =>
    Object.fromEntries(Object.keys(mix).map((name) => [name, /blink/i.test(name) ? blink : 0]));
  return {
    weights: rest(like.weights),
    rig: like.rig && rest(like.rig),
    head: [1.5 * Math.sin(seconds / 2.3), 3 * Math.sin(seconds / 3.7), 1.5 * Math.sin(seconds / 2.9)],
    emotions: EMOTIONS.map((emotion) => Number(emotion === "neutral")),
  };
}

/** All times but a pose's own are in seconds on the page's clock. */
export class Motion {
  private poses: { time: number; face: Face }[] = [];
  private lag = 0; // of the daemon's clock behind the page's
  private arrived = -Infinity;
  private idling = 0; // 0 to 1
  private shownAt = 0;

  add(pose: Pose, shapes: string[], now: number): void {
    const last = this.poses.at(-1);
    if (pose.time === last?.time) return;
    const restarted = !last || pose.time < last.time;
    this.lag = Math.min(restarted ? Infinity : this.lag + CLOCK_DRIFT * (now - this.arrived), now - pose.time);
    if (restarted || now - pose.time - this.lag > 1) this.lag = now - pose.time; // as after the daemon's machine has slept
    this.arrived = now;

    const weights = Object.fromEntries(shapes.map((name, i) => [name, pose.weights[i]]));
    this.poses = restarted ? [] : this.poses.filter(({ time }) => time > pose.time - 4 * FACE_DELAY);
    this.poses.push({ time: pose.time, face: { weights, rig: pose.rig, head: pose.head, emotions: pose.character } });
  }

  /** Returns nothing before the first pose. */
  at(now: number): Face | undefined {
    const time = now - this.lag - FACE_DELAY;
    const to = this.poses.find((pose) => pose.time > time) ?? this.poses.at(-1);
    if (!to) return undefined;
    const from = this.poses[this.poses.indexOf(to) - 1];
    const face = from ? between(from.face, to.face, Math.min((time - from.time) / (to.time - from.time), 1)) : to.face;

    // On a slow device, poses wait while a frame is drawn. So a long frame counts as a short one.
    const step = Math.min(now - this.shownAt, 0.1) / BLEND_SECONDS;
    const isSilent = this.shownAt - this.arrived > IDLE_AFTER;
    this.idling = Math.min(Math.max(this.idling + (isSilent ? step : -step), 0), 1);
    this.shownAt = now;
    return this.idling > 0 ? between(face, idle(face, now), this.idling) : face;
  }
}
