// Matches the names that facebridge sends to a mesh's shapes, by the same rule as the Unity and Blender receivers.

import { ALIASES, SUFFIXES } from "../aliases.ts";

function words(name: string): string[] {
  const all =
    name
      .replace(/(?<!\p{Lu})\p{Lu}|\p{Lu}(?=\p{Ll})/gu, " $&")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return all.map((word, i) => (i < all.length - 1 ? word : word.replace(/^l$/, "left").replace(/^r$/, "right")));
}

const keyOf = (name: string) => words(name).join("");

/**
 * Returns the index of the shape for each name's key that has one. A shape answers to the longest name
 * that its last words spell. Of several such shapes, the one with the fewest words before those is taken.
 */
function match(names: string[], shapes: string[]): Map<string, number> {
  const keys = new Set(names.map(keyOf));
  const matches = shapes.flatMap((shape, index) => {
    const endings = words(shape).map((_, prefix, parts) => parts.slice(prefix).join(""));
    const prefix = endings.findIndex((ending) => keys.has(ending));
    return prefix < 0 ? [] : [{ key: endings[prefix], prefix, index }];
  });
  return new Map(matches.sort((a, b) => b.prefix - a.prefix || b.index - a.index).map((m) => [m.key, m.index]));
}

function withoutSuffix(shape: string): string {
  const suffix = SUFFIXES.find((s) => shape.toLowerCase().endsWith(s));
  return suffix ? shape.slice(0, -suffix.length) : shape;
}

/**
 * Returns the indexes of the shapes that each name drives, if any. A name takes the shape
 * that is called so. Failing that, it takes its aliases among the shapes that are left.
 */
export function bind(sent: string[], shapes: string[]): Map<string, number[]> {
  const byKey = new Map(sent.map((name) => [keyOf(name), name] as const).reverse());
  const direct = match(sent, shapes);
  const bound = new Map([...direct].map(([key, index]) => [byKey.get(key) as string, [index]]));

  const taken = new Set(direct.values());
  const left = shapes.map((shape, index) => (taken.has(index) ? "" : withoutSuffix(shape)));
  const rows = [...sent.map((name) => [name, name]), ...ALIASES.filter(([name]) => byKey.has(keyOf(name)))];
  const allAliases = rows.flatMap((row) => row.slice(1));
  const found = match(allAliases, left);
  for (const [spelling, ...aliases] of rows) {
    const name = byKey.get(keyOf(spelling)) as string;
    // A mesh may have only some of the parts, as when it is one eyebrow.
    const indexes = aliases.flatMap((alias) => found.get(keyOf(alias)) ?? []).filter((index) => !taken.has(index));
    if (bound.has(name) || indexes.length === 0) continue;
    bound.set(name, indexes);
    for (const index of indexes) taken.add(index);
  }
  return bound;
}
