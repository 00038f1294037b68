// How the chosen character stands to its files, and the buttons that save, undo and export it.

import { download, find, notify, setText } from "./dom.ts";
import { caughtUp, on, send } from "./link.ts";
import type { Settings } from "./messages.ts";
import { afterConfirmation } from "./record-rows.ts";

const CONFLICT = 409;

async function save(query = ""): Promise<void> {
  await caughtUp();
  const answer = await fetch(`studio/save${query}`, { method: "POST" });
  const reason = (await answer.text()).trim();
  if (answer.status === CONFLICT)
    afterConfirmation(`${reason}. Save yours over it?`, "Overwrite", () => reportLoss(save("?overwrite")));
  else if (!answer.ok) notify(`Nothing was saved: ${reason}.`);
}

async function exportPack(characterFile: string): Promise<void> {
  await caughtUp();
  const answer = await fetch("studio/pack.zip");
  if (answer.ok) download(await answer.blob(), `${characterFile.replace(/\.toml$/i, "")}.zip`);
  else notify(await answer.text());
}

function reportLoss(request: Promise<void>): void {
  request.catch(() => notify("facebridge did not answer. Try again."));
}

function describe({ chosen, unsaved }: Settings): string {
  const edits = unsaved === 1 ? "1 edit is not saved yet." : `${unsaved} edits are not saved yet.`;
  if (chosen.path) return unsaved ? edits : `Saved in ${chosen.path}`;
  return `${unsaved ? edits : `As in ${chosen.file}.`} Save makes a copy of your own.`;
}

export function setUpSaving(): void {
  find("#save-character").onclick = () => reportLoss(save());
  find("#undo").onclick = () => send("undo");
  find("#reset-character").onclick = () => send("resetCharacter");
  on("settings", (settings) => {
    setText(find("#character-file p"), describe(settings));
    find("#character-file").classList.toggle("edited", settings.unsaved > 0);
    find<HTMLButtonElement>("#reset-character").disabled = settings.unsaved === 0;
    find<HTMLButtonElement>("#undo").disabled = !settings.canUndo;
    find("#export-pack").onclick = () => reportLoss(exportPack(settings.chosen.file));
  });
}
