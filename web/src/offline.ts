// Without the daemon, the tabs can do nothing and know nothing. So they say that, and show nothing as under way.

import { find, notify, setText } from "./dom.ts";
import { on } from "./link.ts";

const UNDER_WAY = ["#training-outcome", "#training-progress", "#stop-training"];

function setOffline(offline: boolean): void {
  document.body.classList.toggle("gone", offline);
  for (const panel of document.querySelectorAll("[role=tabpanel]:not(#status), #character-file, #scene-card"))
    panel.ariaDisabled = String(offline);
}

function refuse(event: Event): void {
  const control = (event.target as Element).closest("button, a.button, form");
  const isPress = event.type === "submit" || !(control instanceof HTMLFormElement);
  if (!isPress || !control?.closest("[aria-disabled=true]")) return;
  event.preventDefault();
  event.stopPropagation();
  notify("facebridge is not answering, so nothing was done.");
}

export function setUpOffline(): void {
  for (const type of ["click", "submit"]) addEventListener(type, refuse, { capture: true });
  on("settings", () => setOffline(false));
  on("lost", () => {
    setOffline(true);
    for (const selector of UNDER_WAY) find(selector).hidden = true;
    for (const button of document.querySelectorAll("#animations .playing")) button.classList.remove("playing");
    setText(find("#playing"), "");
  });
}
