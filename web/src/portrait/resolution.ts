// Chooses how many pixels to draw, so that the face stays fluid on a slow graphics card, or without one.

const [TOO_SLOW, FAST_ENOUGH] = [1 / 24, 1 / 45]; // seconds a frame
const JUDGE_EVERY = 0.7;
/** With fewer pixels than this a face is a blur, and drawing it gets little faster. */
const FEWEST = 160_000;
const MOST = 3840 * 2160;
/** After a size has proved too slow, more pixels are not tried for so long. */
const RETRY_AFTER = 60;

export class Resolution {
  private pixels: number;
  private used = 0;
  private frames: number[] = []; // how long each took, since the last judgement
  private growAt = 0;

  constructor(inSoftware: boolean) {
    this.pixels = inSoftware ? 2 * FEWEST : MOST;
  }

  /** Takes how long the last frame was on the screen, and the time, in seconds. */
  count(seconds: number, now: number): void {
    this.frames.push(seconds);
    if (this.frames.length < 5 || this.frames.reduce((a, b) => a + b) < JUDGE_EVERY) return;
    const usual = this.frames.sort((a, b) => a - b)[this.frames.length >> 1];
    this.frames = [];
    if (usual > TOO_SLOW) {
      this.pixels = Math.max(this.used * Math.min(TOO_SLOW / usual, 0.75), FEWEST);
      this.growAt = now + RETRY_AFTER;
    } else if (usual < FAST_ENOUGH && now >= this.growAt) {
      this.pixels = Math.min(Math.max(this.pixels, 1.4 * this.used), MOST);
    }
  }

  /** Returns the size to draw at, for one in the screen's own pixels. */
  fit(width: number, height: number): [number, number] {
    const scale = Math.min(Math.sqrt(this.pixels / (width * height)), 1);
    this.used = width * height * scale * scale;
    return [Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1)];
  }
}
