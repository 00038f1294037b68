// Chooses how many pixels to draw, so that the face stays fluid on a slow graphics card, or without one.

const [TOO_SLOW, FAST_ENOUGH] = [1 / 24, 1 / 45]; // seconds a frame
const JUDGE_EVERY = 0.7;
/** A figure that is fewer pixels high than this is a blur, and drawing it gets little faster. */
const FEWEST = 400;
const MOST = 3840;
/** After a size has proved too slow, more pixels are not tried for so long. */
const RETRY_AFTER = 60;

export class Resolution {
  private pixels: number; // the height of the figure, which most of the work depends on
  private used = 0;
  private frames: number[] = []; // how long each took, since the last judgement
  private growAt = 0;

  constructor(inSoftware: boolean) {
    this.pixels = inSoftware ? 1.3 * FEWEST : MOST;
  }

  /** Takes how long the last frame was on the screen, and the time, in seconds. */
  count(seconds: number, now: number): void {
    this.frames.push(seconds);
    if (this.frames.length < 5 || this.frames.reduce((a, b) => a + b) < JUDGE_EVERY) return;
    const usual = this.frames.sort((a, b) => a - b)[this.frames.length >> 1];
    this.frames = [];
    if (usual > TOO_SLOW) {
      this.pixels = Math.max(this.used * Math.min(Math.sqrt(TOO_SLOW / usual), 0.85), FEWEST);
      this.growAt = now + RETRY_AFTER;
    } else if (usual < FAST_ENOUGH && now >= this.growAt) {
      this.pixels = Math.min(Math.max(this.pixels, 1.2 * this.used), MOST);
    }
  }

  /** Returns the size to draw at, for one in the screen's own pixels. */
  fit(width: number, height: number): [number, number] {
    const figure = Math.min(height, 1.5 * width);
    const scale = Math.min(this.pixels / figure, 1);
    this.used = figure * scale;
    return [Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1)];
  }
}
