// The connection to the daemon. It is closed while the page is hidden, so that an unwatched page costs nothing.

import { notify } from "./dom.ts";
import type { Commands, Message, Sessions, Settings, State } from "./messages.ts";
import { probe, socketAddress } from "./probe.ts";

interface Events {
  open: () => void;
  /** The daemon has stopped answering. A hidden page has no connection, so it never gets this event. */
  lost: () => void;
  /** Says why there is no connection, after each attempt to make one. */
  unreachable: (reason: string) => void;
  settings: (settings: Settings) => void;
  state: (state: State, settings: Settings) => void;
  /** Gives every state as it arrives, for what must know its time. The event above waits for the next paint. */
  received: (state: State, settings: Settings) => void;
  sessions: (sessions: Sessions) => void;
  /** The daemon has refused one of this page's commands. */
  refused: () => void;
  picture: (jpeg: Blob) => void;
}

const RETRY_MS = 1000;
const SILENCE_MS = 4000;
const OPENING_MS = 20_000; // A busy machine must get as far as the first message.
const PATH = "studio/socket";
const listeners: { [K in keyof Events]: Events[K][] } = {
  open: [],
  lost: [],
  unreachable: [],
  settings: [],
  state: [],
  received: [],
  sessions: [],
  refused: [],
  picture: [],
};
let socket: WebSocket | undefined;
let timer = 0;
let attempt = 0; // rises when an attempt to connect is given up

const catchingUp: (() => void)[] = [];

export function on<K extends keyof Events>(event: K, listener: Events[K]): void {
  listeners[event].push(listener);
}

export function send<Name extends keyof Commands>(name: Name, ...args: Commands[Name]): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: name, args }));
}

/** Waits until the daemon has carried out this page's commands, so that a request cannot overtake them. */
export function caughtUp(): Promise<void> {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve();
  send("catchUp");
  return new Promise((resolve) => catchingUp.push(resolve));
}

/** Sends a file. It throws an error in words for the user. */
export async function upload(path: string, file: File): Promise<Response> {
  const answer = await fetch(`${path}?${new URLSearchParams({ name: file.name })}`, {
    method: "POST",
    body: file,
  }).catch(() => {
    throw new Error(`${file.name} did not reach facebridge: it is too large, or facebridge has stopped.`);
  });
  if (!answer.ok) throw new Error((await answer.text()).trim());
  return answer;
}

function after(ms: number, action: () => void): void {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function hangUp(): void {
  attempt++;
  for (const resolve of catchingUp.splice(0)) resolve();
  clearTimeout(timer);
  if (socket) {
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
  }
}

function lose(): void {
  hangUp();
  for (const listener of listeners.lost) listener();
  retry();
}

/** Finds out what is in the way, and connects again once nothing is. */
async function retry(): Promise<void> {
  const mine = attempt;
  const reason = await probe(PATH);
  if (mine !== attempt) return;
  if (reason) for (const listener of listeners.unreachable) listener(reason);
  after(RETRY_MS, reason ? retry : connect);
}

export function connect(): void {
  hangUp();
  if (document.hidden) return;
  let settings: Settings;
  let newest: State | undefined;
  socket = new WebSocket(socketAddress(PATH));
  after(OPENING_MS, lose);
  socket.onclose = lose;
  socket.onopen = () => {
    for (const listener of listeners.open) listener();
  };
  // On a slow device, states that come between two paints are skipped.
  const paint = () => {
    if (newest && socket?.readyState === WebSocket.OPEN)
      for (const listener of listeners.state) listener(newest, settings);
    newest = undefined;
  };
  socket.onmessage = ({ data }) => {
    after(SILENCE_MS, lose);
    if (data instanceof Blob) {
      for (const listener of listeners.picture) listener(data);
      return;
    }
    const message: Message = JSON.parse(data);
    if (message.error) {
      notify(message.error);
      for (const listener of listeners.refused) listener();
    }
    if (message.caughtUp) catchingUp.shift()?.();
    if (message.settings) {
      settings = message.settings;
      for (const listener of listeners.settings) listener(settings);
    }
    if (message.sessions) for (const listener of listeners.sessions) listener(message.sessions);
    if (message.state) for (const listener of listeners.received) listener(message.state, settings);
    if (message.state && !newest) requestAnimationFrame(paint);
    newest = message.state ?? newest;
  };
}

document.addEventListener("visibilitychange", connect);
