// Buttons that play a visitor, and a field that stands in for a speech recogniser.

import { find, make } from "./dom.ts";
import { hearOnThisPage } from "./line-sound.ts";
import { on, send } from "./link.ts";
import type { Act } from "./messages.ts";

const ACTS: [Act, string][] = [
  ["arrive", "Arrive"],
  ["nod", "Nod"],
  ["shake", "Shake"],
  ["smile", "Smile"],
  ["talk", "Talk"],
  ["lookAway", "Look away"],
  ["leave", "Leave"],
];

function actButton([act, caption]: [Act, string]): HTMLElement {
  const button = make("button", caption);
  button.onclick = () => {
    hearOnThisPage();
    send("act", button.ariaPressed === "true" ? "lookBack" : act);
  };
  if (act === "lookAway")
    on("settings", ({ doing }) => {
      button.ariaPressed = String(doing === act);
    });
  return button;
}

export function setUpStandIn(): void {
  const stop = find("#stop-standing-in");
  stop.before(...ACTS.map(actButton));
  stop.onclick = () => send("standIn", false);
  on("settings", ({ standingIn }) => {
    stop.hidden = !standingIn;
  });
  find("#heard").onsubmit = (event) => {
    event.preventDefault();
    const field = find<HTMLInputElement>("#heard input");
    send("hear", field.value);
    field.value = "";
  };
}
