// The list of a node's answers: what the visitor does or says, and where that leads.

import { find, keyed, make } from "./dom.ts";
import { send } from "./link.ts";
import type { Answer, GraphEdge, Line, SceneGraph } from "./messages.ts";
import { bar, button } from "./record-rows.ts";

const ANSWERS: Record<string, string> = {
  end: "Line ends",
  nod: "Nod",
  shake: "Shake",
  smile: "Smile",
  silence: "Silence",
};

function answerRow(index: number, from: string, names: string[], events: string[]): HTMLElement {
  const to = Object.assign(make("select", ...names.map((name) => new Option(name))), { ariaLabel: "Leads to" });
  const words = Object.assign(make("input"), { ariaLabel: "Words", placeholder: "Or these words: yes, of course" });
  const boxes = [...Object.keys(ANSWERS), ...events].map((value) =>
    Object.assign(make("input"), { type: "checkbox", value }),
  );
  const row = make(
    "li",
    bar(...boxes.map((box) => make("label", box, ANSWERS[box.value] ?? box.value))),
    words,
    bar(
      make("span", "leads to"),
      to,
      button("Remove", "Remove this answer", () => send("removeAnswer", index, from)),
    ),
  );
  row.onchange = ({ target }) => {
    // The end of the line would come before any answer, so it goes with none.
    const [end, ...others] = boxes;
    if (target === end) for (const box of others) box.checked = false;
    else if (target !== to) end.checked = false;
    const on = boxes.filter((box) => box.checked).map((box) => box.value);
    const phrases = end.checked && target === end ? [] : words.value.split(/[,;，、]/);
    send("setAnswer", index, { from, to: to.value, on, words: phrases.map((text) => text.trim()).filter(Boolean) });
  };
  return row;
}

function showAnswer(row: HTMLElement, { to, on, words }: GraphEdge): void {
  for (const field of row.querySelectorAll("input")) {
    if (field.type === "checkbox") field.checked = !!on?.includes(field.value);
    else if (field !== document.activeElement) field.value = words?.join(", ") ?? "";
  }
  for (const select of row.querySelectorAll("select")) select.value = to;
}

/** Suggests the answer that a node lacks, to a node that nothing leads to yet. */
function suggestAnswer({ rows, edges }: SceneGraph, node: Line): Answer {
  const taken = edges.filter(({ from }) => from === node.name).flatMap(({ on }) => on ?? []);
  const asks = /[?？؟]\W*$/.test(node.say) || taken.length > 0;
  const on = asks ? (["nod", "shake", "silence"].find((answer) => !taken.includes(answer)) ?? "smile") : "end";
  const others = rows.flat().filter((other) => other !== node);
  const unreached = others.find((other) => other !== rows[0][0] && !edges.some(({ to }) => to === other.name));
  return { from: node.name, to: (unreached ?? others.at(-1) ?? node).name, on: [on], words: [] };
}

export function showAnswers(graph: SceneGraph, node: Line): void {
  const names = graph.rows.flatMap((row) => row.map(({ name }) => name)).sort();
  const own = graph.edges.flatMap((edge, index) => (edge.from === node.name ? [{ edge, index }] : []));
  const events = [...new Set(graph.edges.flatMap(({ on }) => on ?? []))].filter(
    (name) => !Object.hasOwn(ANSWERS, name),
  );
  const rows = keyed(
    find("#answers"),
    own.map(({ index }): Parameters<typeof answerRow> => [index, node.name, names, events]),
    (key) => answerRow(...key),
  );
  for (const [i, { edge }] of own.entries()) showAnswer(rows[i], edge);
  find("#add-answer").onclick = () => send("setAnswer", -1, suggestAnswer(graph, node));
}
