// Plays the sound of the line that the character is speaking, in step with the positions that the daemon reports.

import type { ListedSound, VoiceState } from "./messages.ts";
import { beforeFrames } from "./portrait/give-way.ts";
import { FACE_DELAY } from "./portrait/motion.ts";

/** Sounds are fetched ahead, up to this many seconds of them. Each second takes about 200 kB. */
const AHEAD_SECONDS = 300;
const STARTING_MS = 1500; // a context that may play has begun to by then
const MAX_DRIFT = 0.04;
/** A sound that comes up to this late is played whole, so that no word is lost. A page that slow draws the lips late too. */
const MAX_LATE = 0.3;
const CHECK_EVERY = 0.5;
const FADE = 0.008; // a sound that is cut off at once clicks

interface Spoken {
  number: number;
  buffer?: AudioBuffer;
  /**
   * When the line began, on the audio clock, as the reports since the last check have it.
   * A report can only be late, so the earliest is the truest.
   */
  began: number;
  checkAt: number;
  reportedAt: number;
  /** The longest wait between two reports since the last check. A busy page cannot tell the time more exactly than that. */
  longestWait: number;
  playing?: { began: number; ends: number; source: AudioBufferSourceNode; volume: GainNode };
}

export class LinePlayer {
  private readonly context = new AudioContext();
  private readonly sounds = new Map<string, Promise<AudioBuffer | undefined>>(); // by id
  private readonly madeAt = performance.now();
  private output: AudioNode = this.context.destination;
  private wanted: string[] = [];
  private spoken?: Spoken;

  /** Most browsers let a page make sound only after a click or a key. */
  constructor(private readonly failed?: () => void) {
    this.context.onstatechange = () => this.resume();
  }

  get isBlocked(): boolean {
    return ["suspended", "interrupted"].includes(this.context.state);
  }

  get awaitsClick(): boolean {
    // Firefox also keeps a context suspended if there is no sound device, and tells the two apart here.
    const policy = (navigator as { getAutoplayPolicy?(kind: string): string }).getAutoplayPolicy?.("audiocontext");
    return this.isBlocked && policy !== "allowed" && performance.now() - this.madeAt > STARTING_MS;
  }

  /** Sends the sound into a track in place of the loudspeaker. There is none if the browser makes no sound. */
  async divert(): Promise<MediaStreamTrack | undefined> {
    await Promise.race([this.context.resume(), new Promise((resolve) => setTimeout(resolve, STARTING_MS))]);
    if (this.isBlocked) return undefined;
    const track = new MediaStreamAudioDestinationNode(this.context);
    this.output = track;
    // Without any source, a recorder would wait for the first sound.
    const silence = new ConstantSourceNode(this.context, { offset: 0 });
    silence.connect(track);
    silence.start();
    return track.stream.getAudioTracks()[0];
  }

  resume(): void {
    if (this.isBlocked) this.context.resume().catch(() => undefined); // The next touch or line tries again.
  }

  close(): void {
    this.wanted = [];
    this.spoken = undefined;
    this.context.close();
  }

  /** Fetches the sounds that may be played, one at a time, and forgets all others. */
  async prepare(sounds: ListedSound[]): Promise<void> {
    let total = 0;
    const wanted: string[] = [];
    for (const { id, seconds } of sounds) {
      if (total + seconds > AHEAD_SECONDS) continue;
      total += seconds;
      wanted.push(id);
    }
    this.wanted = wanted;
    this.forgetUnwanted();
    for (const sound of wanted) if (this.wanted === wanted) await this.load(sound);
  }

  private forgetUnwanted(): void {
    for (const sound of this.sounds.keys()) if (!this.wanted.includes(sound)) this.sounds.delete(sound);
  }

  private load(sound: string): Promise<AudioBuffer | undefined> {
    const loading =
      this.sounds.get(sound) ??
      fetch(`stage/sounds/${sound}`)
        .then(async (answer) => this.context.decodeAudioData(await answer.arrayBuffer()))
        .catch(() => void this.sounds.delete(sound));
    this.sounds.set(sound, loading);
    return loading;
  }

  /** Takes a report of the sound that is playing, or null for silence. */
  follow(voice: VoiceState | null): void {
    if (voice?.number !== this.spoken?.number) this.change(voice);
    const spoken = this.spoken;
    if (!voice || !spoken || this.isBlocked) return;
    const now = this.context.currentTime;
    spoken.began = Math.min(spoken.began, now - voice.position);
    spoken.longestWait = Math.max(spoken.longestWait, now - spoken.reportedAt);
    spoken.reportedAt = now;
    this.keepInStep(spoken);
  }

  private keepInStep(spoken: Spoken): void {
    const now = this.context.currentTime;
    if (!spoken.buffer || spoken.began === Infinity || now < spoken.checkAt) return;
    const drift = Math.abs((spoken.playing?.began ?? Infinity) - spoken.began);
    if (drift > Math.max(MAX_DRIFT, 1.5 * spoken.longestWait)) this.start(spoken, spoken.buffer);
    spoken.began = Infinity;
    spoken.longestWait = 0;
    spoken.checkAt = now + CHECK_EVERY;
  }

  private async change(voice: VoiceState | null): Promise<void> {
    const left = (this.spoken?.playing?.ends ?? 0) - this.context.currentTime;
    if (left > MAX_LATE + FACE_DELAY) this.fadeOut(); // One that is only late is heard to its end.
    this.spoken = undefined;
    if (!voice) return;
    this.resume();
    const spoken: Spoken = { number: voice.number, began: Infinity, checkAt: 0, reportedAt: Infinity, longestWait: 0 };
    this.spoken = spoken;
    spoken.buffer = await beforeFrames(this.load(voice.sound));
    this.forgetUnwanted();
    if (this.spoken !== spoken) return;
    if (spoken.buffer) this.keepInStep(spoken);
    else this.failed?.();
  }

  private start(spoken: Spoken, buffer: AudioBuffer): void {
    this.fadeOut();
    const source = new AudioBufferSourceNode(this.context, { buffer });
    const volume = new GainNode(this.context);
    source.connect(volume).connect(this.output);
    const latency = this.output === this.context.destination ? this.context.outputLatency || 0 : 0;
    const ahead = latency - FACE_DELAY;
    const now = this.context.currentTime;
    const position = now - spoken.began + ahead;
    const from = position > MAX_LATE || spoken.playing ? Math.max(position, 0) : 0;
    const at = now + Math.max(-position, 0);
    source.start(at, from);
    spoken.playing = { began: spoken.began, ends: at + buffer.duration - from, source, volume };
  }

  private fadeOut(): void {
    const now = this.context.currentTime;
    this.spoken?.playing?.volume.gain.setTargetAtTime(0, now, FADE);
    this.spoken?.playing?.source.stop(now + 5 * FADE);
  }
}
