// The box that makes this page play the lines' sounds. They have a connection of their own, which a hidden page keeps.

import { setPlaying } from "./audio-session.ts";
import { find, notify, setText } from "./dom.ts";
import { LinePlayer } from "./line-player.ts";
import { on } from "./link.ts";
import type { Settings } from "./messages.ts";

const STARTING_MS = 3000;

let settings: Settings | undefined;
let hearingWanted = false;
let playing: { player: LinePlayer; lines: EventSource } | undefined;

function turnOff(): void {
  playing?.lines.close();
  playing?.player.close();
  playing = undefined;
  hearingWanted = false;
  setPlaying(false);
  find<HTMLInputElement>("#page-sound").checked = false;
}

function turnOn(): void {
  setPlaying(true);
  const player = new LinePlayer(() => notify("A line's sound did not reach this page."));
  const lines = new EventSource("studio/voice");
  lines.onmessage = ({ data }) => player.follow(JSON.parse(data));
  lines.onerror = () => {
    player.follow(null);
    // After a lost connection the browser tries again by itself. After a refusal it does not.
    if (lines.readyState !== EventSource.CLOSED) return;
    turnOff();
    notify("facebridge has refused to send this page the lines, so its sound is off.");
  };
  playing = { player, lines };
  player.prepare(settings?.look.sounds ?? []);
  setTimeout(() => {
    if (player.isBlocked) notify("This browser makes no sound: it has no sound device, or blocks this page's sound.");
  }, STARTING_MS);
}

/** Is for a click that asks to hear a line. Unless the daemon plays it, this page does, from then on. */
export function hearOnThisPage(): void {
  hearingWanted = true;
  if (playing || settings?.daemonSound) return;
  find<HTMLInputElement>("#page-sound").checked = true;
  turnOn();
}

function hintFor({ look, daemonSound, performance }: Settings): string {
  if (!performance.withSound && !look.speaks) return "None of this character's lines has a sound.";
  if (daemonSound) return "facebridge plays them too. To hear them only here, start it with --sound-device off.";
  return "facebridge itself is silent: it has no sound device, or that is off. An open stage plays them.";
}

export function setUpLineSound(): void {
  const box = find<HTMLInputElement>("#page-sound");
  box.onchange = () => (box.checked ? turnOn() : turnOff());
  // iOS halts the sound for a call or a locked screen, and may want a touch before it goes on.
  for (const event of ["visibilitychange", "click", "keydown"])
    document.addEventListener(event, () => playing?.player.resume());
  on("settings", (next) => {
    settings = next;
    if (hearingWanted) hearOnThisPage(); // The daemon looks for a sound device only when it first needs one.
    setText(find("#page-sound-hint"), hintFor(next));
    playing?.player.prepare(next.look.sounds);
  });
}
