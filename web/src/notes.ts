// What the user should know of how this run has started: a flag that wins, or a profile that may be another person's.

import { find, keyed, make } from "./dom.ts";
import { on, send } from "./link.ts";

export function setUpNotes(): void {
  let dismissed = "";
  find("#keep-profile").onclick = () => send("calibrationMode", "profile");
  find("#drop-profile").onclick = () => send("calibrationMode", "auto");
  on("settings", ({ notes, inheritedProfile }) => {
    keyed(find("#notes ul"), notes, (note) => make("li", note));
    find("#notes").hidden = notes.join() === dismissed || notes.length === 0;
    find("#notes button").onclick = () => {
      dismissed = notes.join();
      find("#notes").hidden = true;
    };
    find("#inherited-profile").hidden = !inheritedProfile;
  });
}
