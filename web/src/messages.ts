// Code generated from internal/studio by make generate. DO NOT EDIT.

export type SourceState = "dark" | "down" | "live" | "demo";

export type Transport = "JPEG" | "WebRTC" | "";

export interface Signals {
  talking: boolean;
  lookingAway: boolean;
  gestures: Array<string>;
  count: number;
  head: Array<number> | null;
  distance: number;
}

export interface Receiver {
  name: string;
  alive: boolean;
  quietFor: number;
}

export interface Reason {
  time: number;
  event: string;
  via: string;
  effect: string;
  amount: number;
  unfiltered: number;
}

export interface MindState {
  moods: Record<string, number>;
  trust: Record<string, number>;
  facts: Record<string, number>;
  goal: string;
  action: string;
  focus: string;
  said: string;
  ignored: string;
  reasons: Array<Reason>;
}

export type JobKind = "clip" | "" | "replay" | "take" | "training" | "upload";

export interface PartnerFace {
  weights: Array<number>;
  head: Array<number>;
}

export interface Progress {
  job: JobKind;
  index: number;
  at: number;
  length: number;
  edge: number;
  edgeAt: number;
  partner: PartnerFace | null;
}

export interface LineState {
  name: string;
  text: string;
  position: number;
  seconds: number;
}

export interface AnimationState {
  playing: Array<string>;
  line: LineState | null;
  unknown: number;
  lastUnknown: string;
}

export interface State {
  time: number;
  character: Array<number>;
  weights: Array<number>;
  rig: Record<string, number> | null;
  head: Array<number>;
  source: SourceState;
  origin: string;
  transport: Transport;
  present: boolean;
  face: boolean;
  followed: boolean;
  place: Array<number>;
  signals: Signals;
  player: Array<number>;
  forecast: Array<Array<number>> | null;
  frames: number;
  dropped: number;
  ticks: number;
  latency: number;
  receivers: Array<Receiver>;
  sendError: string;
  node: string;
  sceneRuns: boolean;
  paused: boolean;
  mind: MindState | null;
  cue: Progress | null;
  animation: AnimationState;
  performed: number;
}

export type Framing = "bust" | "face" | "whole";

export interface ListedSound {
  id: string;
  seconds: number;
}

export interface Look {
  build: string;
  shapes: Array<string>;
  avatar: string;
  avatarName: string;
  picture: string;
  colour: string;
  framing: Framing;
  subtitles: boolean;
  speaks: boolean;
  sounds: Array<ListedSound>;
}

export type Act = "arrive" | "leave" | "lookAway" | "lookBack" | "nod" | "shake" | "smile" | "talk";

export interface Line {
  name: string;
  say: string;
  emotion: string;
}

export interface GraphEdge {
  from: string;
  to: string;
  on: Array<string> | null;
  words: Array<string> | null;
  label: string;
}

export interface SceneGraph {
  rows: Array<Array<Line>>;
  edges: Array<GraphEdge>;
}

export type Group = "builtIn" | "folder" | "opened" | "packed";

export interface ListedCharacter {
  id: number;
  group: Group;
  file: string;
  name: string;
  usable: boolean;
  edited: boolean;
  path: string;
  fault: string;
}

export interface Edit {
  pose: string;
  name: string;
  value: number;
  inFile: number;
}

export interface ListedAnimation {
  name: string;
  isLine: boolean;
  text: string;
  seconds: number;
  sound: string;
}

export type CalibrationMode = "auto" | "off" | "profile";

export type Phase = "awaitingSound" | "idle" | "reviewing" | "rolling";

export interface Remark {
  text: string;
  failed: boolean;
}

export interface PerformanceState {
  name: string;
  text: string;
  phase: Phase;
  serial: number;
  withSound: boolean;
  seconds: number;
  shift: number;
  note: Remark;
  obstacle: string;
  mine: boolean;
}

export interface Settings {
  look: Look;
  voiceFault: string;
  stageLink: string;
  source: string;
  targets: Array<string>;
  team: string;
  style: string;
  net: string;
  browser: boolean;
  webRTC: boolean;
  daemonSound: boolean;
  held: number | null;
  sliders: Array<number>;
  standingIn: boolean;
  notes: Array<string>;
  inheritedProfile: boolean;
  doing: Act;
  graph: SceneGraph;
  ownScene: boolean;
  warnings: Array<string>;
  canUndo: boolean;
  characters: Array<ListedCharacter>;
  chosen: ListedCharacter;
  expressiveness: number;
  smoothing: number;
  poses: Record<number, Record<string, number> | null>;
  units: Record<string, Record<string, number> | null>;
  edits: Array<Edit>;
  unsaved: number;
  droppedEdits: Array<Edit>;
  animations: Array<ListedAnimation>;
  events: Array<string>;
  families: Array<string>;
  calibration: CalibrationMode;
  measured: Array<string> | null;
  attempted: Array<string>;
  performance: PerformanceState;
}

export interface ListedSession {
  name: string;
  lost: string;
}

export interface Note {
  question: string;
  answer: string;
}

export interface Profile {
  id: string;
  name: string;
  saved: number;
}

export interface Edge {
  from: string;
  to: string;
  action: string;
  emotion: string;
  caption: string;
  stimulus: string;
  video: string;
  own: boolean;
  profile: Profile | null;
}

export interface Scene {
  summary: string;
  notes: Array<Note>;
  stories: Array<string>;
  takes: number;
  edges: Array<Edge>;
  paths: Array<Array<number>>;
  lines: Record<string, string>;
}

export interface Take {
  shot: number;
  response: string;
  broken: string;
  missed: string;
  number: number;
  video: string;
  inUse: boolean;
  usable: boolean;
}

export interface Shots {
  selected: number;
  recorded: Record<number, string>;
  takes: Array<Take>;
  last: Take | null;
}

export interface Profiles {
  actor: Profile | null;
  stimulus: Profile | null;
  stored: Array<Profile>;
  live: string;
}

export interface Team {
  batches: number;
  stopped: boolean;
  verdict: string;
  passed: boolean;
  name: string;
  file: string;
  style: string;
  report: string;
  outdated: boolean;
  live: boolean;
  atStart: boolean;
  judging: boolean;
}

export interface Teams {
  listed: Array<Team>;
  start: Team | null;
  liveStyle: string;
  following: boolean;
  judgingDue: boolean;
  judgingFault: string;
}

export interface OpenSession {
  name: string;
  lost: string;
  trouble: string;
  keepVideo: boolean;
  scene: Scene;
  shots: Shots;
  profiles: Profiles;
  teams: Teams;
}

export type Result = "bad" | "wait" | "good";

export interface Outcome {
  serial: number;
  job: JobKind;
  index: number;
  tone: Result;
  text: string;
}

export interface Sessions {
  root: string;
  listed: Array<ListedSession>;
  scenes: Array<string>;
  open: OpenSession | null;
  job: JobKind;
  outcome: Outcome;
  wantsVideo: boolean;
}

export interface Message {
  state?: State;
  settings?: Settings;
  sessions?: Sessions;
  error?: string;
  caughtUp?: boolean;
}

export interface Pose {
  time: number;
  character: Array<number>;
  weights: Array<number>;
  rig: Record<string, number> | null;
  head: Array<number>;
}

export interface VoiceState {
  sound: string;
  number: number;
  position: number;
}

export interface StageMessage {
  look?: Look;
  pose: Pose;
  subtitle: string;
  voice: VoiceState | null;
  playsSound: boolean;
}

export interface Setting {
  pose: string;
  name: string;
}

export interface Answer {
  from: string;
  to: string;
  on: Array<string> | null;
  words: Array<string> | null;
}

export interface Choice {
  name: string;
  text: string;
}

export interface TakeID {
  shot: number;
  response: string;
}

export interface Commands {
  preview: [val: boolean];
  catchUp: [];
  event: [name: string, value: number, agent: string];
  play: [name: string];
  speak: [text: string, emotion: string];
  hush: [];
  slider: [label: number, value: number];
  standIn: [on: boolean];
  hold: [label: number];
  release: [];
  switchCharacter: [id: number];
  openCharacter: [name: string, contents: string];
  tune: [setting: Setting, value: number];
  resetPose: [label: number];
  undo: [];
  keepTeam: [];
  useBundledHead: [];
  resetCharacter: [];
  addNode: [line: Line];
  setLine: [line: Line];
  removeNode: [name: string];
  setAnswer: [index: number, answer: Answer];
  removeAnswer: [index: number, from: string];
  startAt: [node: string];
  act: [act: Act];
  hear: [text: string];
  measure: [label: number];
  pauseMeasuring: [];
  skipExpression: [];
  finishCalibration: [];
  calibrationMode: [mode: CalibrationMode];
  perform: [choice: Choice, withSound: boolean];
  finishPerformance: [];
  cancelPerformance: [];
  withdrawSound: [];
  shiftSound: [seconds: number];
  replayPerformance: [choice: Choice];
  discardPerformance: [];
  keepPerformance: [characterID: number, choice: Choice, replace: boolean];
  createSession: [name: string, scenarioName: string, text: string];
  openSession: [name: string];
  closeSession: [];
  deleteSession: [name: string];
  dismissLost: [];
  stopJob: [];
  selectShot: [shot: number];
  keepVideo: [wanted: boolean];
  take: [shot: number, unplayable: Array<number> | null];
  replay: [id: TakeID];
  useTake: [id: TakeID];
  deleteTake: [id: TakeID];
  deleteTakeVideo: [id: TakeID];
  clip: [index: number];
  deleteClip: [index: number];
  useLiveProfile: [];
  useProfile: [name: string];
  train: [fromBundled: boolean];
  judgeTeams: [];
  useTeam: [name: string];
  useStartTeam: [];
  followScene: [follow: boolean];
}
