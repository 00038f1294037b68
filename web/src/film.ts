// Films the player's picture while a take or clip rolls, and sends videos to the daemon.
import { make, notify } from "./dom.ts";
import { playerPicture } from "./picture.ts";

const MAX_BYTES = 512 << 20;

export async function upload(kind: "take" | "clip" | "upload", index: number, name: string, file: Blob): Promise<void> {
  if (file.size > MAX_BYTES) return notify(`${name} is larger than 512 MiB. Trim it, or export it smaller.`);
  try {
    const answer = await fetch(`studio/film/${kind}/${index}?${new URLSearchParams({ name })}`, {
      method: "POST",
      body: file,
    });
    if (!answer.ok) notify(await answer.text());
  } catch {
    notify("The video did not reach facebridge.");
  }
}

export interface Film {
  start(): void;
  /** Returns the video, if it was started. */
  stop(): Promise<File | undefined>;
}

/** Has sound if the microphone is allowed. Returns nothing if this page has no picture. */
export async function prepareFilm(): Promise<Film | undefined> {
  const first = playerPicture();
  if (!first) return;
  const [width, height] = "videoWidth" in first ? [first.videoWidth, first.videoHeight] : [first.width, first.height];
  const canvas = Object.assign(make("canvas"), { width, height });
  const sound = await navigator.mediaDevices?.getUserMedia({ audio: true }).catch(() => undefined);
  const stream = new MediaStream([...canvas.captureStream().getTracks(), ...(sound?.getTracks() ?? [])]);
  const copying = setInterval(() => {
    const picture = playerPicture();
    if (picture) canvas.getContext("2d")?.drawImage(picture, 0, 0, width, height);
  }, 1000 / 30);
  const recorder = new MediaRecorder(stream);
  return {
    start: () => {
      if (recorder.state === "inactive") recorder.start();
    },
    stop: () =>
      new Promise((resolve) => {
        clearInterval(copying);
        recorder.ondataavailable = ({ data }) =>
          resolve(new File([data], data.type.includes("mp4") ? "film.mp4" : "film.webm"));
        if (recorder.state === "inactive") resolve(undefined);
        recorder.stop();
        for (const track of stream.getTracks()) track.stop();
      }),
  };
}
