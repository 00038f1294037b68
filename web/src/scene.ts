// The Scene tab, in which a curator writes what the character says, and tries it. The daemon keeps the edits.

import { find, keyed, make, setText } from "./dom.ts";
import { hearOnThisPage } from "./line-sound.ts";
import { on, send } from "./link.ts";
import type { Settings, State } from "./messages.ts";
import { emotionOptions, say } from "./say.ts";
import { showAnswers } from "./scene-answers.ts";
import { drawGraph, lightNode, revealNode } from "./scene-graph.ts";

const lineField = () => find<HTMLTextAreaElement>("#node-line");
const emotionField = () => find<HTMLSelectElement>("#node-emotion");

let chosen = ""; // the node that is being edited
let added = ""; // the one that this page has asked for, until it is there
let isTyping = false; // the line's field holds what the daemon has not been sent

function show(settings: Settings): void {
  const { graph, ownScene, warnings } = settings;
  const nodes = graph.rows.flat();
  const isAdded = nodes.some(({ name }) => name === added);
  const node = nodes.find(({ name }) => name === (isAdded ? added : chosen)) ?? nodes.at(0);
  isTyping &&= node?.name === chosen;
  chosen = node?.name ?? "";
  drawGraph(graph, chosen, (name) => {
    chosen = name;
    show(settings);
  });
  if (isAdded) {
    added = "";
    find<HTMLFormElement>("#new-node").reset();
    revealNode(chosen);
  }

  find("#no-scene").hidden = !!node;
  find("#other-scene").hidden = ownScene;
  for (const part of document.querySelectorAll<HTMLFieldSetElement>("#scene-editor fieldset"))
    part.disabled = !ownScene;
  for (const id of ["#node", "#scene-view"]) find(id).hidden = !node;
  keyed(find("#scene-warnings"), warnings, (warning) => make("li", warning));
  if (!node) return;
  setText(find("#node h3"), node.name);
  if (!isTyping) lineField().value = node.say;
  emotionField().value = node.emotion;
  showAnswers(graph, node);
}

function describe({ node, sceneRuns, paused }: State): string {
  if (!sceneRuns) return "It waits for a visitor.";
  return paused ? `Paused at ${node}, as the visitor looks away.` : `Now at ${node}.`;
}

function setUpNode(): void {
  emotionField().append(...emotionOptions());
  const sendLine = () => {
    isTyping = false;
    send("setLine", { name: chosen, say: lineField().value, emotion: emotionField().value });
  };
  lineField().oninput = () => {
    isTyping = true;
  };
  lineField().onchange = sendLine;
  emotionField().onchange = sendLine;
  find("#hear-line").onclick = () => say(lineField().value, emotionField().value);
  find("#start-here").onclick = () => {
    hearOnThisPage();
    send("startAt", chosen);
  };
  find("#remove-node").onclick = () => send("removeNode", chosen);
}

/** Where there is room, the graph has a card of its own, so that it stays in view while a node is edited. */
function placeGraph(): void {
  const isSmall = matchMedia("(max-width: 1050px), (max-height: 500px)");
  isSmall.onchange = () => find(isSmall.matches ? "#scene-view-place" : "#scene-card").append(find("#scene-view"));
  isSmall.dispatchEvent(new Event("change"));
}

export function setUpScene(): void {
  placeGraph();
  setUpNode();
  find("#new-node").onsubmit = (event) => {
    event.preventDefault();
    added = find<HTMLInputElement>("#new-node-name").value.normalize().trim().replace(/\s+/g, "_");
    send("addNode", { name: added, say: find<HTMLInputElement>("#new-node-line").value, emotion: "" });
  };
  on("refused", () => {
    added = "";
  });
  on("settings", show);
  on("state", (state) => {
    lightNode(state.sceneRuns ? state.node : "");
    setText(find("#scene-state"), describe(state));
  });
}
