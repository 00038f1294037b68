// Finds out whether this browser plays a video, and sends videos to the daemon.
import { make, notify } from "./dom.ts";

const MAX_BYTES = 512 << 20;
const LOAD_PATIENCE_MS = 10_000;
const SIZE_PATIENCE_MS = 1000; // On a busy page, WebKit learns a video's size only after it has loaded.

/** A browser that lacks a codec may still play the file's sound, so only a picture counts. */
export function canPlay(src: string): Promise<boolean> {
  const video = Object.assign(make("video"), { preload: "auto", muted: true, playsInline: true });
  return new Promise((resolve) => {
    const finish = (playable: boolean) => {
      clearTimeout(timer);
      video.onerror = null;
      video.removeAttribute("src");
      video.load();
      resolve(playable);
    };
    // Some phones load nothing before a video is played. That says nothing against the file.
    let timer = setTimeout(() => finish(true), LOAD_PATIENCE_MS);
    video.onloadeddata = () => {
      clearTimeout(timer);
      timer = setTimeout(() => finish(video.videoWidth > 0), video.videoWidth > 0 ? 0 : SIZE_PATIENCE_MS);
    };
    video.onerror = () => finish(false);
    video.src = src;
  });
}

async function post(path: string, file: File, details: Record<string, string> = {}): Promise<Response | undefined> {
  if (file.size > MAX_BYTES) {
    notify(`${file.name} is larger than 512 MiB. Trim it, or export it smaller.`);
    return;
  }
  try {
    const query = new URLSearchParams({ name: file.name, ...details });
    return await fetch(`studio/film/${path}?${query}`, { method: "POST", body: file });
  } catch {
    notify("The video did not reach facebridge.");
  }
}

/** Sends the video of the take or clip that has just been recorded. */
export async function sendFilm(job: "take" | "clip", index: number, file: File): Promise<void> {
  const answer = await post(`${job}/${index}`, file);
  if (answer?.ok === false) notify(await answer.text());
}

/** Sends a video or table as an edge's clip. The daemon refuses a video that this browser cannot play, and names its codec. */
export async function uploadClip(edge: number, file: File): Promise<void> {
  const url = URL.createObjectURL(file);
  const isTable = /\.(csv|tsv|txt)$/i.test(file.name);
  const unplayable = !isTable && !(await canPlay(url));
  URL.revokeObjectURL(url);
  const answer = await post(`upload/${edge}`, file, { unplayable: String(unplayable) });
  if (answer?.ok === false) notify(await answer.text());
}
