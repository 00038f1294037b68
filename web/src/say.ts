// The field in which a line is typed and heard.

import { capital, find, setText } from "./dom.ts";
import { EMOTIONS } from "./emotions.ts";
import { hearOnThisPage } from "./line-sound.ts";
import { on, send } from "./link.ts";

/** Returns the choices for a line's emotion. */
export const emotionOptions = () => [
  new Option("No emotion", ""),
  ...EMOTIONS.map((name) => new Option(capital(name), name)),
];

export function say(text: string, emotion: string): void {
  hearOnThisPage();
  send("speak", text, emotion);
}

export function setUpSaying(): void {
  const emotion = find<HTMLSelectElement>("#say select");
  emotion.append(...emotionOptions());
  find("#say").onsubmit = (event) => {
    event.preventDefault();
    say(find<HTMLInputElement>("#say input").value, emotion.value);
  };
  find("#hush").onclick = () => send("hush");
  on("settings", ({ voiceFault }) => {
    find("#voice-fault").hidden = !voiceFault;
    setText(find("#voice-fault"), `Texts are mouthed in silence, as ${voiceFault}.`);
  });
}
