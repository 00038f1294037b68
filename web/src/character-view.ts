// Shows the character in the studio as the stage does, and lets the user choose its avatar.

import { find, notify, onPick, setText } from "./dom.ts";
import { strongest } from "./emotions.ts";
import { on, send, upload } from "./link.ts";
import { Portrait } from "./portrait/portrait.ts";
import { setUpStageVideo } from "./stage-video.ts";

/** Without a graphics card, the face must leave the camera and the controls their share of the processor. */
const SOFTWARE_PAUSE = 1 / 8;

export async function openAvatar(file: File): Promise<void> {
  await upload("studio/avatar", file).catch((error: Error) => notify(error.message));
}

function showBinding({ avatar, fault, look }: Portrait): void {
  const { sent = [], missing = [] } = avatar?.shapes ?? {};
  find("#unbound").hidden = !look?.avatarName || sent.length === 0 || !!fault;
  setText(find("#unbound summary"), `${sent.length - missing.length} of ${sent.length} shapes bound`);
  setText(find("#unbound p"), missing.length ? `Not found: ${missing.join(", ")}` : "Nothing is missing.");

  const noWebGL = look?.avatarName && !find("#face").hidden ? "this browser has 3D graphics (WebGL) turned off." : "";
  find("#avatar-fault").hidden = !fault && !noWebGL;
  setText(find("#avatar-fault"), `${look?.avatarName} cannot be shown: ${fault || noWebGL}`);
}

export function setUpCharacterView(): void {
  const portrait = new Portrait(find("#face"));
  portrait.softwarePause = SOFTWARE_PAUSE;
  setUpStageVideo(portrait);
  onPick("#open-avatar", openAvatar);
  find("#drop-avatar").onclick = () => send("useBundledHead");

  on("settings", ({ look, stageLink }) => {
    portrait.setLook(look);
    find("#drop-avatar").hidden = !look.avatarName;
    find<HTMLAnchorElement>("#open-stage").href = stageLink;
  });
  on("received", (state) => portrait.addPose(state));
  on("state", (state) => {
    setText(find("#character-feels"), strongest(state.character));
    showBinding(portrait);
    portrait.isCovered = !find("#cue").hidden;
  });
}
