// Shows the character in an element, for the stage and the studio alike: its avatar, or the drawn face without WebGL.
// It keeps the last good avatar, and makes it again if the browser takes its WebGL context away.

import { drawFace } from "../face.ts";
import type { Look, Pose } from "../messages.ts";
import type { Avatar } from "./avatar.ts";
import { isUrgentWorkWaiting } from "./give-way.ts";
import { Motion } from "./motion.ts";
import { Resolution } from "./resolution.ts";

const BUNDLED_HEAD = "stage/bust.glb";
const RETRY_SECONDS = 3;
const SLOW_FRAME = 1 / 40; // seconds
export const BACKDROP = { middle: "#4b4654", edge: "#17151c" };

const now = () => performance.now() / 1000;

function isInSoftware(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  const details = context?.getExtension("WEBGL_debug_renderer_info");
  const renderer = details && context?.getParameter(details.UNMASKED_RENDERER_WEBGL);
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|softpipe|basic render|software/i.test(renderer ?? "");
}

function backgroundOf({ colour, picture }: Look): string {
  if (picture) return `${BACKDROP.edge} url("${picture}") center / cover`;
  return colour || `radial-gradient(farthest-corner at 50% 40%, ${BACKDROP.middle}, ${BACKDROP.edge})`;
}

export class Portrait {
  look?: Look;
  avatar?: Avatar;
  /** Why the avatar that the look names is not shown; empty if it is, or may yet be. */
  fault = "";
  /** Is called after each frame, while its canvas still holds the picture. */
  onFrame?: (canvas: HTMLCanvasElement) => void;
  /** While this is set, the avatar is drawn at that size, as far as it stays fluid. */
  size?: [number, number];
  /** Without a graphics card, at least this many seconds lie between frames. */
  softwarePause = 0;
  /** While something lies over it, it is not drawn. */
  isCovered = false;

  private readonly motion = new Motion();
  private readonly inSoftware = isInSoftware();
  private readonly resolution = new Resolution(this.inSoftware);
  private good?: { address: string; file: ArrayBuffer }; // the last that was shown
  private refused = ""; // the address of one that cannot be
  private loading = false;
  private retryAt = 0;
  private drawnAt = 0;
  private isSlow = false;
  private inView = true;

  /** The drawn face goes on the given canvas, and an avatar's canvas beside that. */
  constructor(private readonly drawn: HTMLCanvasElement) {
    drawn.hidden = true;
    new IntersectionObserver((entries) => {
      this.inView = entries[entries.length - 1].isIntersecting;
    }).observe(this.element);
    const paint = (milliseconds: number) => {
      requestAnimationFrame(paint);
      this.keepAvatarCurrent();
      if ((this.inView && !this.isCovered) || this.size) this.paint(milliseconds / 1000);
    };
    requestAnimationFrame(paint);
  }

  private get element(): HTMLElement {
    return this.drawn.parentElement as HTMLElement;
  }

  setLook(look: Look): void {
    if (look.avatar !== this.look?.avatar) [this.fault, this.refused, this.retryAt] = ["", "", 0];
    this.look = look;
    this.element.style.background = backgroundOf(look);
    this.keepAvatarCurrent();
  }

  addPose(pose: Pose): void {
    if (this.look) this.motion.add(pose, this.look.shapes, now());
  }

  private paint(time: number): void {
    if (this.isSlow && isUrgentWorkWaiting()) return;
    const pause = this.inSoftware && !this.size ? this.softwarePause : 0;
    const face = time - this.drawnAt >= pause && this.motion.at(time);
    if (!face || !this.look) return;
    const took = time - this.drawnAt;
    this.drawnAt = time;
    this.isSlow = this.inSoftware || took > SLOW_FRAME;
    if (!this.avatar) {
      if (this.drawn.hidden) return;
      drawFace(this.drawn, face.weights, face.head);
      this.onFrame?.(this.drawn);
      return;
    }
    const { clientWidth, clientHeight } = this.element;
    const [width, height] = this.size ?? [clientWidth * devicePixelRatio, clientHeight * devicePixelRatio];
    if (!pause) this.resolution.count(took, time);
    this.avatar.pose(face, time);
    this.avatar.draw(this.look.framing, ...this.resolution.fit(width || 1, height || 1));
    this.onFrame?.(this.avatar.canvas);
  }

  private keepAvatarCurrent(): void {
    if (this.avatar?.isLost) this.show(undefined);
    if (!this.look || this.loading || now() < this.retryAt) return;
    const wanted = this.look.avatar === this.refused ? (this.good?.address ?? BUNDLED_HEAD) : this.look.avatar;
    if (this.avatar && wanted === this.good?.address) return;
    this.loading = true;
    this.load(wanted)
      .catch(() => {
        // The daemon is away, or WebGL is. Either may come back.
        this.retryAt = now() + RETRY_SECONDS;
        this.drawn.hidden = !!this.avatar;
      })
      .finally(() => {
        this.loading = false;
      });
  }

  private async load(address: string): Promise<void> {
    const canvas = Object.assign(document.createElement("canvas"), { role: "img", ariaLabel: "The character" });
    const context = canvas.getContext("webgl2", { antialias: !this.inSoftware });
    if (!context) throw new Error("no WebGL");
    try {
      const [{ Avatar }, file] = await Promise.all([import("./avatar.ts"), this.fileAt(address)]);
      const avatar = await Avatar.load(file, context, this.inSoftware).catch((error: Error) => {
        if (address === BUNDLED_HEAD || error.name !== "Unusable") throw error;
        [this.refused, this.fault] = [address, error.message];
      });
      if (!avatar) return;
      this.good = { address, file };
      this.show(avatar);
    } catch (error) {
      context.getExtension("WEBGL_lose_context")?.loseContext();
      throw error;
    }
  }

  private async fileAt(address: string): Promise<ArrayBuffer> {
    if (address === this.good?.address) return this.good.file;
    const answer = await fetch(address);
    if (!answer.ok) throw new Error(answer.statusText);
    return answer.arrayBuffer();
  }

  private show(avatar: Avatar | undefined): void {
    this.avatar?.dispose();
    this.avatar = avatar;
    if (!avatar) return;
    this.drawn.hidden = true;
    this.drawn.before(avatar.canvas);
    this.drawnAt = 0;
  }
}
