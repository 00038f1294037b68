// Guides the player through rest and each expression, while the daemon measures.

import { find, notify, setText } from "./dom.ts";
import { EMOTIONS } from "./emotions.ts";
import { on, send } from "./link.ts";
import type { CalibrationMode } from "./messages.ts";

const PROMPTS = [
  "Relax your face",
  "Smile",
  "Look sad",
  "Look angry",
  "Look surprised",
  "Look scared",
  "Look disgusted",
];
// In seconds. Only time with a face in view counts.
const READY = 1.5;
const REST = 6;
const EXPRESSION = 4;

interface Step {
  label: number;
  seconds: number;
}

export function setUpCalibration(): void {
  const progress = find<HTMLProgressElement>("#calibration-progress");
  progress.max = EMOTIONS.length;
  let step: Step | undefined;
  let last = 0;
  let seen = false;

  const goTo = (label?: number) => {
    step = label === undefined || label === EMOTIONS.length ? undefined : { label, seconds: 0 };
    send(label === EMOTIONS.length ? "finishCalibration" : "pauseMeasuring");
    const hadFocus = find("#calibrate").contains(document.activeElement);
    find("#start-calibration").hidden = !!step;
    progress.hidden = !step;
    find("#prompt").hidden = !step;
    find("#cancel-calibration").hidden = !step;
    find("#skip-step").hidden = !step?.label; // Rest cannot be skipped, because all else is measured against it.
    if (hadFocus)
      find(!step ? "#start-calibration" : step.label ? "#skip-step" : "#cancel-calibration").focus({
        preventScroll: true,
      });
  };
  find("#start-calibration").onclick = () =>
    seen ? goTo(0) : notify("Calibrating needs your face. Use a camera first.");
  find("#cancel-calibration").onclick = () => goTo();
  find("#skip-step").onclick = () => {
    send("skipExpression");
    goTo(step && step.label + 1);
  };
  on("open", () => goTo()); // The daemon drops a measurement when its page disconnects.

  on("state", (state) => {
    const elapsed = Math.min(state.time - last, 0.5);
    last = state.time;
    seen = state.face && state.source === "live";
    if (!step) return;
    setText(find("#prompt"), seen ? PROMPTS[step.label] : "Look at the camera");
    if (!seen) return;
    if (step.seconds < READY && step.seconds + elapsed >= READY) send("measure", step.label);
    step.seconds += elapsed;
    const length = step.label ? EXPRESSION : REST;
    progress.value = step.label + step.seconds / length;
    if (step.seconds >= length) goTo(step.label + 1);
  });

  const modes = [...document.querySelectorAll<HTMLInputElement>("#calibration-mode input")];
  for (const mode of modes) mode.onchange = () => send("calibrationMode", mode.value as CalibrationMode);
  on("settings", ({ calibration, measured }) => {
    for (const mode of modes) {
      mode.checked = mode.value === calibration;
      mode.disabled = mode.value === "profile" && !measured;
    }
    find("#save-profile").hidden = !measured;
    setText(
      find("#measured"),
      measured ? "A restart keeps the profile. Save it to use it elsewhere, with --calibration." : "",
    );
  });
}
