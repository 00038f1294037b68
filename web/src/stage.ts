// The stage: the character alone. It only listens to the daemon, and shows a visitor no error, whatever happens.

import { setPlaying } from "./audio-session.ts";
import { find, setText } from "./dom.ts";
import { LinePlayer } from "./line-player.ts";
import type { Look, StageMessage } from "./messages.ts";
import { Portrait } from "./portrait/portrait.ts";
import { probe, socketAddress } from "./probe.ts";
import { keepAwake } from "./wake-lock.ts";

const PATH = "stage/socket";
const RETRY_MS = 1000;
const SILENCE_MS = 8000;

const portrait = new Portrait(find("canvas"));
let player: LinePlayer | undefined; // made when there first is a sound to play
let preparedFor: Look | undefined;
let touched = false;

function showSubtitle(text: string): void {
  setText(find("#subtitle"), text);
  find("#subtitle").hidden = !text || !portrait.look?.subtitles;
}

function playSound({ playsSound, voice }: StageMessage): void {
  const { look } = portrait;
  if (playsSound && look && (voice || look.speaks)) {
    setPlaying(true);
    player ??= new LinePlayer();
    if (preparedFor !== look) player.prepare(look.sounds);
    preparedFor = look;
  }
  player?.follow(playsSound ? voice : null);
  find("#hint").hidden = touched || !playsSound || !player?.awaitsClick;
}

function receive(message: StageMessage): void {
  if (message.look) {
    if (portrait.look && portrait.look.build !== message.look.build) location.reload(); // facebridge was upgraded
    portrait.setLook(message.look);
  }
  portrait.addPose(message.pose);
  showSubtitle(message.subtitle);
  playSound(message);
}

function connect(): void {
  const socket = new WebSocket(socketAddress(PATH));
  let heard = true;
  const lose = () => {
    clearInterval(watchdog);
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
    showSubtitle("");
    player?.follow(null);
    setTimeout(retry, RETRY_MS);
  };
  const watchdog = setInterval(() => {
    if (!heard) lose();
    heard = false;
  }, SILENCE_MS);
  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    heard = true;
    receive(JSON.parse(data));
  };
}

async function retry(): Promise<void> {
  if (await probe(PATH)) setTimeout(retry, RETRY_MS);
  else connect();
}

function allowSound(): void {
  touched = true;
  player?.resume();
}

const goFullScreen = () => document.documentElement.requestFullscreen?.().catch(() => undefined);

addEventListener("click", () => {
  allowSound();
  goFullScreen();
});
addEventListener("keydown", ({ key, ctrlKey, metaKey, repeat }) => {
  allowSound();
  if (key.toLowerCase() !== "f" || ctrlKey || metaKey || repeat) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else goFullScreen();
});
addEventListener("contextmenu", (event) => event.preventDefault());
keepAwake(true);
connect();
