// Draws a scene: a button for each node, row under row, and an arrow for each answer.

import { find, make } from "./dom.ts";
import type { GraphEdge, SceneGraph } from "./messages.ts";

// In pixels.
const [COLUMN, ROW] = [106, 56];
const [BOX_WIDTH, BOX_HEIGHT] = [92, 26];
const MARGIN = 8;

interface Point {
  x: number;
  y: number;
}

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Returns a quadratic curve between two of the boxes, which are given by their centres. */
function curve(from: Point, to: Point, boxes: Point[]): [start: Point, bend: Point, end: Point] {
  const half = BOX_HEIGHT / 2;
  if (to.y > from.y) {
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const isInTheWay = ({ x, y }: Point) => y > from.y && y < to.y && Math.abs(x - middle.x) < COLUMN / 2;
    if (boxes.some(isInTheWay)) middle.x += to.x < from.x ? -COLUMN : COLUMN;
    return [{ x: from.x, y: from.y + half }, middle, { x: to.x, y: to.y - half }];
  }
  if (to.y === from.y) {
    const inward = to.x < from.x ? -20 : 20;
    const [start, end] = [from.x + inward, to.x - inward].map((x) => ({ x, y: from.y + half }));
    return [start, { x: (start.x + end.x) / 2, y: from.y + ROW - 6 }, end];
  }
  // The way back goes round the right side.
  const [start, end] = [from, to].map(({ x, y }) => ({ x: x + BOX_WIDTH / 2, y }));
  return [start, { x: Math.max(start.x, end.x) + COLUMN / 2, y: (start.y + end.y) / 2 }, end];
}

function arrow(edge: GraphEdge, [start, bend, end]: Point[], isChosen: boolean): Element {
  const d = `M${start.x} ${start.y} Q${bend.x} ${bend.y} ${end.x} ${end.y}`;
  const parts = [svg("title", {}, edge.label), svg("path", { d, "marker-end": "url(#arrowhead)" })];
  const middle = { x: (start.x + 2 * bend.x + end.x) / 4, y: (start.y + 2 * bend.y + end.y) / 4 };
  if (edge.label !== "end") parts.push(svg("text", middle, edge.label.split(",")[0]));
  return svg("g", { class: isChosen ? "chosen" : "" }, ...parts);
}

const nodeButtons = () => [...find("#graph-nodes").children] as HTMLButtonElement[];

export function drawGraph({ rows, edges }: SceneGraph, chosen: string, choose: (name: string) => void): void {
  const columns = Math.max(2, ...rows.map((row) => row.length));
  const width = COLUMN * Math.max(3, columns);
  const centres = new Map<string, Point>();
  for (const [r, row] of rows.entries())
    for (const [c, { name }] of row.entries())
      centres.set(name, {
        x: width / 2 + (width / columns) * (c - (row.length - 1) / 2),
        y: MARGIN + BOX_HEIGHT / 2 + ROW * r,
      });
  const centreOf = (name: string) => centres.get(name) as Point;

  Object.assign(find("#graph > div").style, { width: `${width}px`, height: `${ROW * rows.length}px` });
  find("#graph-edges").replaceChildren(
    ...edges.map((edge) =>
      arrow(edge, curve(centreOf(edge.from), centreOf(edge.to), [...centres.values()]), edge.from === chosen),
    ),
  );
  // A button that stays keeps its focus, and a click that began on it.
  const buttons = new Map(nodeButtons().map((button) => [button.value, button]));
  for (const [name, button] of buttons) if (!centres.has(name)) button.remove();
  for (const { name, say } of rows.flat()) {
    const button = buttons.get(name) ?? find("#graph-nodes").appendChild(make("button", name));
    const { x, y } = centreOf(name);
    Object.assign(button, {
      value: name,
      title: say,
      ariaPressed: String(name === chosen),
      onclick: () => choose(name),
    });
    button.style.cssText = `left: ${x}px; top: ${y}px; width: ${BOX_WIDTH}px; height: ${BOX_HEIGHT}px`;
  }
}

/** Scrolls only the graph, and not while the pointer is about to pick a node in it. */
export function revealNode(name: string): void {
  const graph = find("#graph");
  const button = nodeButtons().find(({ value }) => value === name);
  if (button && !graph.matches(":hover"))
    graph.scrollTo(button.offsetLeft - graph.clientWidth / 2, button.offsetTop - graph.clientHeight / 3);
}

/** Lights the node at which the character is. An empty name lights none. */
export function lightNode(name: string): void {
  for (const button of nodeButtons()) {
    const wasLit = button.ariaCurrent === "step";
    button.ariaCurrent = button.value === name ? "step" : null;
    if (button.value === name && !wasLit) revealNode(name);
  }
}
