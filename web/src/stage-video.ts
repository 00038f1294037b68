// Records what the stage shows, with the voice, and saves it as a video.

import { download, find, make, notify, setText } from "./dom.ts";
import { LinePlayer } from "./line-player.ts";
import { on, upload } from "./link.ts";
import type { Look } from "./messages.ts";
import { BACKDROP, type Portrait } from "./portrait/portrait.ts";

const [WIDTH, HEIGHT] = [900, 720];
const LONGEST_SECONDS = 600;
const BITS_A_SECOND = 4e6;

let subtitle = "";

function drawBackground(context: CanvasRenderingContext2D, { colour }: Look, picture: HTMLImageElement): void {
  const backdrop = context.createRadialGradient(WIDTH / 2, 0.4 * HEIGHT, 0, WIDTH / 2, 0.4 * HEIGHT, 0.7 * WIDTH);
  backdrop.addColorStop(0, BACKDROP.middle);
  backdrop.addColorStop(1, BACKDROP.edge);
  // A video cannot be transparent, so the backdrop shows through such a colour.
  for (const fill of [backdrop, colour || "transparent"]) {
    context.fillStyle = fill;
    context.fillRect(0, 0, WIDTH, HEIGHT);
  }
  if (!picture.naturalWidth) return;
  const scale = Math.max(WIDTH / picture.naturalWidth, HEIGHT / picture.naturalHeight);
  const [width, height] = [scale * picture.naturalWidth, scale * picture.naturalHeight];
  context.drawImage(picture, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);
}

function drawSubtitle(context: CanvasRenderingContext2D, text: string): void {
  const [lineHeight, margin] = [38, 36];
  Object.assign(context, { font: "29px Inter, system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  const lines = [""];
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)) {
    const fits = context.measureText(lines.at(-1) + segment).width < WIDTH - 3 * margin;
    if (fits || /^[\p{P}\s]/u.test(segment)) lines[lines.length - 1] += segment;
    else lines.push(segment);
  }
  for (const [i, line] of lines.entries()) {
    const top = HEIGHT - margin - (lines.length - i) * lineHeight;
    const width = context.measureText(line.trim()).width + margin;
    context.fillStyle = "#000000a6";
    context.fillRect((WIDTH - width) / 2, top, width, lineHeight);
    context.fillStyle = "white";
    context.fillText(line.trim(), WIDTH / 2, top + lineHeight / 2);
  }
}

/** Returns a stream of the portrait's frames, as the stage would show them. */
function film(portrait: Portrait): MediaStream {
  const canvas = Object.assign(make("canvas"), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  const picture = new Image();
  portrait.size = [WIDTH, HEIGHT];
  portrait.onFrame = (face) => {
    const look = portrait.look as Look;
    if (picture.getAttribute("src") !== look.picture) picture.src = look.picture;
    drawBackground(context, look, picture);
    context.drawImage(face, 0, 0, WIDTH, HEIGHT);
    if (look.subtitles && subtitle) drawSubtitle(context, subtitle);
  };
  return canvas.captureStream(30);
}

/** Only some browsers record MP4, and those not always with codecs that a phone plays. So the daemon converts it. */
async function save(recorded: Blob): Promise<void> {
  const name = `facebridge-${new Date().toLocaleString("sv").replace(/\D/g, "-")}`;
  try {
    download(await (await upload("studio/video", new File([recorded], name))).blob(), `${name}.mp4`);
  } catch (error) {
    download(recorded, `${name}.${recorded.type.includes("mp4") ? "mp4" : "webm"}`);
    notify(`The video is saved as this browser recorded it, which a phone may not play. ${(error as Error).message}`);
  }
}

/** Records until the signal is aborted, and returns the recording. */
async function record(portrait: Portrait, stop: AbortSignal): Promise<Blob> {
  const stream = film(portrait);
  const player = new LinePlayer();
  const lines = new EventSource("studio/voice");
  lines.onmessage = ({ data }) => player.follow(JSON.parse(data));
  player.prepare(portrait.look?.sounds ?? []);
  try {
    const voice = await player.divert();
    if (voice) stream.addTrack(voice);
    else notify("This browser makes no sound, so the video has none.");
    const mimeType = ["video/webm;codecs=vp8", "video/mp4"].find((type) => MediaRecorder.isTypeSupported(type));
    const recorder = new MediaRecorder(stream, {
      mimeType: voice ? mimeType?.replace("vp8", "vp8,opus") : mimeType,
      videoBitsPerSecond: BITS_A_SECOND,
    });
    const recorded = new Promise<Blob>((resolve) => {
      recorder.ondataavailable = ({ data }) => resolve(data);
    });
    recorder.start();
    if (stop.aborted) recorder.stop();
    stop.onabort = () => recorder.stop();
    return await recorded;
  } finally {
    portrait.onFrame = undefined;
    portrait.size = undefined;
    lines.close();
    player.close();
  }
}

export function setUpStageVideo(portrait: Portrait): void {
  const button = find<HTMLButtonElement>("#record-video");
  let recording: AbortController | undefined;

  button.onclick = async () => {
    if (recording) return recording.abort();
    recording = new AbortController();
    const limit = setTimeout(() => recording?.abort(), 1000 * LONGEST_SECONDS);
    setText(button, "● Stop and save");
    try {
      const recorded = await record(portrait, recording.signal);
      button.disabled = true;
      setText(button, "Saving…");
      if (recorded.size > 0) await save(recorded);
      else notify("The recording was too short to hold a picture.");
    } catch (error) {
      notify(`This browser cannot record a video: ${(error as Error).message}`);
    }
    clearTimeout(limit);
    recording = undefined;
    button.disabled = false;
    setText(button, "Record a video");
  };
  // A hidden page draws nothing, so the video ends there.
  document.addEventListener("visibilitychange", () => recording?.abort());
  addEventListener("beforeunload", (event) => recording && event.preventDefault());
  on("received", ({ animation }) => {
    subtitle = animation.line?.text ?? "";
  });
}
