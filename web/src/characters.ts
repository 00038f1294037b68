// The list of characters, with what is wrong in their files.

import { find, keyed, make, notify, onPick } from "./dom.ts";
import { on, send, upload } from "./link.ts";
import type { ListedCharacter, Settings } from "./messages.ts";

const MAX_FILE_BYTES = 100_000;
const GROUPS = { folder: "Your own", packed: "From the pack", opened: "Opened here", builtIn: "Built in" };

export async function openCharacter(file: File): Promise<void> {
  if (/\.zip$/i.test(file.name)) await upload("studio/pack.zip", file).catch((error: Error) => notify(error.message));
  else if (file.size > MAX_FILE_BYTES) notify(`${file.name} is too large for a character file.`);
  else send("openCharacter", file.name, await file.text());
}

function captionOf(listed: ListedCharacter, all: ListedCharacter[]): string {
  const hasNamesake = all.some((other) => other !== listed && other.name === listed.name);
  const notes = [hasNamesake && listed.file, listed.edited && "edited", listed.fault && "faulty"].filter(Boolean);
  return notes.length ? `${listed.name} (${notes.join(", ")})` : listed.name;
}

function showList(list: HTMLSelectElement, { characters, chosen }: Settings): void {
  const groups = Object.entries(GROUPS).map(([group, label]) => ({
    label,
    options: characters
      .filter((listed) => listed.group === group)
      .map((listed) => ({ value: listed.id, text: captionOf(listed, characters), disabled: !listed.usable })),
  }));
  keyed(
    list,
    groups.filter(({ options }) => options.length),
    ({ label, options }) =>
      Object.assign(make("optgroup", ...options.map((option) => Object.assign(make("option"), option))), { label }),
  );
  list.value = String(chosen.id);
}

function showFaults({ characters, chosen, droppedEdits }: Settings): void {
  const dropped = droppedEdits.map(
    ({ pose, name, value }) =>
      `${name} = ${value} in the ${pose} pose was dropped: ${chosen.file} no longer has ${name}.`,
  );
  const faults = characters.map(({ fault }) => fault).filter(Boolean);
  keyed(find("#character-faults"), [...dropped, ...faults], (text) => make("li", text));
}

export function setUpCharacters(): void {
  const list = find<HTMLSelectElement>("#characters");
  list.onchange = () => send("switchCharacter", Number(list.value));
  onPick("#open-character", openCharacter);
  on("settings", (settings) => {
    showList(list, settings);
    showFaults(settings);
  });
}
