// The messages between the page and the daemon; internal/studio/messages.go has the other side.

export const EMOTIONS = ["neutral", "happy", "sad", "angry", "surprised", "scared", "disgusted"] as const;
export const COLOURS = ["#aaa3bd", "#ffc25c", "#6cb2ff", "#ff6f6f", "#5fe0d8", "#c79bff", "#9bd65c"];
export const STEP_SECONDS = 1 / 3;

export type Mix = Record<string, number>;

export interface State {
  time: number;
  source: "live" | "demo" | "dark" | "down" | "";
  origin: "demo" | "source" | "browser" | "sliders";
  present: boolean;
  face: boolean;
  followed: boolean;
  place: [x: number, y: number, size: number];
  player: number[];
  character: number[];
  forecast: number[][] | null;
  weights: number[];
  rig: Mix | null;
  head: [pitch: number, yaw: number, roll: number];
  frames: number;
  dropped: number;
  ticks: number;
  latency: number;
  receivers: string[] | null;
  sendError: string;
  node: string;
  cue: Cue | null;
  mind: Mind | null;
}

export interface Mind {
  moods: Mix;
  trust: Mix;
  facts: Mix;
  goal: string;
  action: string;
  focus: string;
  said: string;
  ignored: string;
  reasons: { time: number; event: string; via: string; effect: string; amount: number }[] | null;
}

export interface Settings {
  shapes: string[];
  targets: string[];
  team: string;
  net: string;
  browser: boolean;
  jpeg: boolean;
  characters: string[];
  chosen: number;
  expressiveness: number;
  smoothing: number;
  poses: Record<number, Mix | null>;
  units: Record<string, Mix>;
  held: number | null;
  calibration: "off" | "auto" | "profile";
  measured: string[] | null;
  events: string[] | null;
  fault: string;
}

export type Job = "take" | "clip" | "replay" | "upload" | "training";

export interface Cue {
  job: Job;
  index: number;
  at: number;
  length: number;
  edge: number;
  edgeAt: number;
  weights: number[] | null;
  head: State["head"] | null;
}

export interface Edge {
  from: string;
  to: string;
  action: string;
  emotion: string;
  caption: string;
  stimulus: "video" | "table" | "scripted" | "none";
  video: string;
}

export interface Scene {
  name: string;
  summary: string;
  notes: { question: string; answer: string }[] | null;
  stories: string[];
  takes: number;
  edges: Edge[];
  paths: number[][];
  lines: Record<string, string>;
  /** What each shot's take missed, if it has one. */
  recorded: Record<number, string> | null;
  calibrated: boolean;
  team: string;
  report: boolean;
  trouble: string;
}

export interface Recording {
  root: string;
  recordings: string[] | null;
  scenes: string[];
  open: Scene | null;
  job: Job | "";
  outcome: { serial: number; job: Job | ""; index: number; tone: "good" | "wait" | "bad" | ""; text: string };
}

export type Command =
  | { do: "event"; name: string; number: number; text: string }
  | { do: "create"; name: string; scene: string; text: string }
  | { do: "resume" | "train"; name: string }
  | { do: "take" | "clip" | "replay" | "try"; number: number }
  | { do: "pictures" | "expressiveness" | "smoothing" | "switch"; number: number }
  | { do: "sliders"; values: number[] | null }
  | { do: "hold" | "measure"; label: number | null }
  | { do: "pose"; label: number; pose: Mix | null }
  | { do: "open"; name: string; text: string }
  | { do: "calibration"; name: string }
  | { do: "skip" | "fit" | "stop" | "profile" };

export function strongest(values: number[]): string {
  return EMOTIONS[values.indexOf(Math.max(...values))];
}

export function arkitWeights(weights: number[], settings: Settings): Mix {
  return Object.fromEntries(settings.shapes.map((name, i) => [name, weights[i]]));
}
