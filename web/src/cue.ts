// Plays the stimulus over the stage, in step with the daemon's clock, with captions and directions.

import { find, make, notify, setText } from "./dom.ts";
import { arkitWeights } from "./emotions.ts";
import { drawFace } from "./face.ts";
import { on, send } from "./link.ts";
import type { Edge, Progress, Scene, Settings } from "./messages.ts";
import { pathOf } from "./shots.ts";

const DRIFT = 0.2; // seconds that a video may be off before it is moved
const REPLY = 2; // seconds into an edge, when the actor's line is shown

/**
 * Safari lets a video element play with sound only once a click has reached that very element. So two are kept for good,
 * and take turns: one plays an edge's clip while the other loads the next, which then starts at once.
 */
const players = [0, 1].map(() => Object.assign(make("video"), { preload: "auto", playsInline: true, hidden: true }));

/** Must be called from a click or a key. Loading is enough for Safari to allow playing later. */
function allowSound(): void {
  for (const video of players) {
    if (video.hasAttribute("src")) continue;
    video.muted = false;
    video.load();
  }
}

function load(video: HTMLVideoElement, edge: Edge): void {
  if (video.getAttribute("src") === edge.video) return;
  video.src = edge.video;
  video.onerror = () => {
    send("stopJob");
    notify(`The clip of ${edge.from} › ${edge.to} stopped playing, so the take was cut. Upload it again.`);
  };
}

function play(scene: Scene, cue: Progress): void {
  const path = pathOf(scene, cue.index);
  const filmed = path.filter((index) => scene.edges[index].video);
  const done = filmed.filter((index) => path.indexOf(index) < path.indexOf(cue.edge)).length;
  for (const turn of [done, done + 1]) {
    const video = players[turn % 2];
    const edge = scene.edges[filmed[turn]];
    if (edge) load(video, edge);
    video.hidden = filmed[turn] !== cue.edge;
    if (video.hidden || cue.edgeAt < 0) video.pause();
    else if (!video.ended) keepInStep(video, cue.edgeAt);
  }
}

function keepInStep(video: HTMLVideoElement, at: number): void {
  if (video.paused) {
    // Browsers refuse sound to a page that has not been clicked, so the next try is muted.
    video.play().catch((error: Error) => {
      if (error.name === "NotAllowedError") video.muted = true;
    });
  }
  if (!video.seeking && Math.abs(video.currentTime - at) > DRIFT) video.currentTime = at;
}

function showCaption(text: string): void {
  find("#caption").hidden = !text;
  setText(find("#caption"), text);
}

function showPartner(scene: Scene, edge: Edge, cue: Progress, settings: Settings): void {
  const reply = scene.lines[edge.to];
  const direction = [edge.action, reply && cue.edgeAt > REPLY && `“${reply}”`].filter(Boolean).join(" · ");
  setText(find("#direction"), direction);
  showCaption(cue.at < 0 ? "" : edge.caption);
  find("#cue canvas").hidden = !!edge.video;
  play(scene, cue);
  if (cue.partner && !edge.video)
    drawFace(find("#cue canvas"), arkitWeights(cue.partner.weights, settings), cue.partner.head);
}

function directPartner(edge: Edge): void {
  setText(find("#direction"), "Play the player, to the camera");
  showCaption(edge.caption);
  find("#cue canvas").hidden = true;
}

function endCue(caption = ""): void {
  find("#cue").hidden = true;
  showCaption(caption);
  for (const video of players) {
    if (!video.hasAttribute("src")) continue;
    Object.assign(video, { onerror: null, hidden: true });
    video.removeAttribute("src");
    video.load();
  }
}

export function setUpCue(): void {
  find("#cue canvas").after(...players);
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, allowSound, { capture: true });
  let scene: Scene | undefined;
  on("sessions", (session) => {
    scene = session.open?.scene;
  });
  on("state", ({ cue, node }, settings) => {
    const edge = cue?.length && ["take", "clip"].includes(cue.job) ? scene?.edges[cue.edge] : undefined;
    const isSilent = node && !settings.graph.rows.flat().some(({ say }) => say); // A spoken scene has subtitles.
    if (!cue || !edge || !scene)
      return endCue(isSilent ? [`Node ${node}`, scene?.lines[node]].filter(Boolean).join(": ") : "");
    find("#cue").hidden = false;
    setText(find("#countdown"), cue.at < 0 ? String(Math.ceil(-cue.at)) : "");
    if (cue.job === "take") showPartner(scene, edge, cue, settings);
    else directPartner(edge);
  });
  on("lost", () => endCue());
  document.addEventListener("visibilitychange", () => endCue());
}
