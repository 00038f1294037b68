// Decides what the line at the top says. It is a function of the present state alone, so it cannot outlive its cause.

import { EMOTIONS } from "./emotions.ts";
import type { Settings, State } from "./messages.ts";
import type { Turn } from "./sending.ts";

export interface Verdict {
  tone: "good" | "wait" | "bad";
  text: string;
}

const FAR = 0.1; // of the picture's width

const bad = (text: string): Verdict => ({ tone: "bad", text });
const wait = (text: string): Verdict => ({ tone: "wait", text });

/** Says all that is wrong or unusual, so that no one thing hides another. turn is this page's, as a camera. */
export function judge(state: State, settings: Settings, turn: Turn | "off"): Verdict {
  const findings = [
    state.sendError && bad(`OSC is failing: ${state.sendError}.`),
    settings.chosen.fault &&
      bad(`The last good character is running, as its file is faulty: ${settings.chosen.fault}.`),
    turn === "waiting" && wait("Another device is already the camera."),
    judgeSource(state, settings, turn) ?? judgeFace(state),
    settings.held !== null && wait(`An expression is being held: ${EMOTIONS[settings.held]}.`),
    judgeReceivers(state),
  ].filter((finding) => !!finding);
  if (!findings.length) return { tone: "good", text: "All is well." };
  const text = findings.map((finding) => finding.text).join(" ");
  return findings.some(({ tone }) => tone === "bad") ? bad(text) : wait(text);
}

/** Finds nothing if a real player is being read. */
function judgeSource(state: State, settings: Settings, turn: Turn | "off"): Verdict | undefined {
  const delivering = state.source !== "down";
  if (delivering && state.origin === "sliders") return wait("The sliders are standing in for the player.");
  if (turn === "connecting") return wait("Connecting your video…");
  if (turn === "sending" && !(delivering && state.origin === "browser"))
    return wait("Waiting for your video to arrive.");
  if (state.source === "demo")
    return wait(
      `This is a scripted demo.${settings.browser && turn === "off" ? " Use your camera to take its place." : ""}`,
    );
  if (state.source === "dark") return bad("Too dark to read a face. Add light.");
  if (delivering) return undefined;
  if (state.transport) return wait("The sending page has gone quiet. It has a few seconds to come back.");
  return settings.browser
    ? wait("No camera yet. Use yours, or play a video.")
    : bad("The source is delivering nothing.");
}

function judgeFace({ face, followed, place: [, , size] }: State): Verdict | undefined {
  if (!face && followed) return wait("The player is hidden or turned away.");
  if (!face) return wait("No face in view. Look at the camera, or come closer.");
  if (size > 0 && size < FAR) return wait("Too far away. Come closer.");
  return undefined;
}

/** One receiver that has been closed is no fault while another still listens. */
function judgeReceivers({ receivers }: State): Verdict | undefined {
  if (!receivers.length || receivers.some(({ alive }) => alive)) return undefined;
  return wait(
    receivers.length === 1 ? `The receiver ${receivers[0].name} has gone quiet.` : "Every receiver has gone quiet.",
  );
}
