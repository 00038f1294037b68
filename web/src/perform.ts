// The form in which an actor performs an animation, reviews it and keeps it. The daemon holds the performance.

import { download, find, notify, setText, slider } from "./dom.ts";
import { on, send } from "./link.ts";
import type { Choice, PerformanceState, Settings } from "./messages.ts";
import { perform, setUpPerformanceRolling } from "./perform-roll.ts";
import { afterConfirmation, cancelConfirmation, showNote } from "./record-rows.ts";

const nameField = () => find<HTMLInputElement>("#performance-name");
const textField = () => find<HTMLInputElement>("#performance-text");

/** The name is spelled as the daemon will spell it. */
function chosen(): Choice {
  return { name: nameField().value.trim().replace(/\s+/g, "_").toLowerCase(), text: textField().value };
}

function keep({ animations, chosen: character }: Settings): void {
  const choice = chosen();
  const replace = animations.some(({ name }) => name === choice.name);
  const ask = () => send("keepPerformance", character.id, choice, replace);
  if (replace)
    afterConfirmation(`${character.name} has an animation named ${choice.name}. Replace it?`, "Replace", ask);
  else ask();
}

/** The note is the last thing in a tab that may be too full to show it. */
function tell(text: string, tone: "good" | "bad"): void {
  showNote("#performance-note", text, tone);
  find("#performance-note").scrollIntoView({ block: "nearest" });
}

async function downloadPerformance(): Promise<void> {
  const choice = chosen();
  const answer = await fetch(`studio/performance.zip?${new URLSearchParams({ ...choice })}`);
  if (!answer.ok) return notify(await answer.text());
  const file = decodeURIComponent(answer.headers.get("Character-File") ?? "");
  const archive = `${file.replace(/\.toml$/, "")}-${choice.name}.zip`;
  download(await answer.blob(), archive);
  tell(`${archive} is a pack of the character with ${choice.name}. Drop it on a studio page to use it.`, "good");
}

function describe({ phase, seconds, withSound }: PerformanceState): string {
  if (phase === "awaitingSound") return "Fetching the voice…";
  if (phase !== "reviewing") return "";
  return `${seconds.toFixed(1)} seconds, ${withSound ? "with" : "without"} a voice. It is not kept yet.`;
}

function showControls({ performance }: Settings): void {
  const { phase, obstacle } = performance;
  const busy = phase === "rolling" || phase === "awaitingSound";
  const start = find<HTMLButtonElement>("#start-performance");
  start.hidden = busy;
  start.disabled = !!obstacle;
  start.classList.toggle("primary", phase === "idle");
  setText(start, phase === "reviewing" ? "Perform again" : "Perform");
  find("#finish-performance").hidden = phase !== "rolling";
  find("#cancel-performance").hidden = !busy;
  nameField().disabled = busy;
  textField().disabled = busy;
  find("#review").hidden = phase !== "reviewing";
  find("#remove-sound").hidden = !performance.withSound;
  find("#sound-shift").hidden = !performance.withSound;
  showNote("#performance-obstacle", obstacle);
  showNote("#performance-summary", describe(performance));
}

/** The space bar starts a performance and ends it. After that it replays, which cannot lose anything. */
function nextFocus({ phase }: PerformanceState): HTMLElement {
  const ids = {
    idle: "start-performance",
    rolling: "finish-performance",
    awaitingSound: "perform",
    reviewing: "replay-performance",
  };
  return find(`#${ids[phase]}`);
}

function showCue({ phase, text }: PerformanceState, performed: number): void {
  find("#performance-cue").hidden = phase !== "rolling";
  if (phase !== "rolling") return;
  const resting = performed < 0;
  setText(find("#performance-countdown"), resting ? String(Math.ceil(-performed)) : "");
  const now = `● ${Math.floor(performed)} s · ${text ? `“${text}”` : "Perform, and then press Done"}`;
  setText(find("#performance-direction"), resting ? "Rest your face, and look ahead" : now);
}

export function setUpPerforming(): void {
  setUpPerformanceRolling();
  let shown: Settings | undefined;
  const form = find<HTMLFormElement>("#perform");
  const onPress = (id: string, act: () => void) => {
    find(id).onclick = () => form.reportValidity() && act();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    perform(chosen());
  };
  // Enter after a new name would submit the form, and so begin another performance.
  form.onkeydown = (event) => {
    const inField = event.target === nameField() || event.target === textField();
    if (event.key !== "Enter" || !inField || shown?.performance.phase !== "reviewing") return;
    event.preventDefault();
    find("#replay-performance").click();
  };
  onPress("#replay-performance", () => send("replayPerformance", chosen()));
  onPress("#keep-performance", () => shown && keep(shown));
  onPress("#download-performance", () =>
    downloadPerformance().catch(() => notify("The download did not arrive. Try again.")),
  );
  find("#finish-performance").onclick = () => send("finishPerformance");
  find("#cancel-performance").onclick = () => send("cancelPerformance");
  find("#remove-sound").onclick = () => send("withdrawSound");
  find("#discard-performance").onclick = () => send("discardPerformance");
  // A line that is performed anew starts from its old text.
  let suggested = "";
  nameField().oninput = () => {
    if (textField().value !== suggested) return;
    suggested = shown?.animations.find(({ name }) => name === chosen().name)?.text ?? "";
    textField().value = suggested;
  };
  const shift = slider("Voice later, seconds", -0.5, 0.5, (seconds) => send("shiftSound", seconds));
  find("#sound-shift").append(shift.element);

  on("settings", (settings) => {
    const [before, now] = [shown?.performance, settings.performance];
    const hadFocus = form.contains(document.activeElement);
    const moved = now.phase !== before?.phase || now.serial !== before.serial;
    // A question about one performance or character must not be answered for another.
    if (before?.phase === "reviewing" && (moved || settings.chosen.id !== shown?.chosen.id)) cancelConfirmation();
    shown = settings;
    showControls(settings);
    shift.show(now.shift);
    if (moved || now.note !== before?.note) tell(now.note.text, now.note.failed ? "bad" : "good");
    if (now.phase !== "idle" && (moved || now.name !== before?.name || now.text !== before.text)) {
      nameField().value = now.name;
      textField().value = now.text;
      suggested = now.text;
    }
    if (moved && hadFocus) nextFocus(now).focus({ preventScroll: now.phase === "rolling" });
  });
  on("state", ({ performed }, { performance }) => showCue(performance, performed));
  on("lost", () => {
    find("#performance-cue").hidden = true;
  });
}
