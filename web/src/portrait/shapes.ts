// Drives an avatar's shapes by the names that facebridge sends.

import type { VRM } from "@pixiv/three-vrm";
import { Mesh, type Object3D } from "three";
import type { Mix } from "../emotions.ts";
import type { Face } from "./motion.ts";
import { bind } from "./names.ts";
import { vrmPresets } from "./presets.ts";

/** Something with shapes: a mesh, or a VRM's expressions. */
interface Target {
  names: string[];
  set(index: number, weight: number): void;
}

const PERFECT_SYNC = 26; // a VRM with fewer shapes bound than this is driven by its presets as well
const UNSEEN = 0.004; // a weight under this is left out, which saves a slow renderer its work

export function meshesOf(model: Object3D): Mesh[] {
  const isDrawn = (object: Object3D): object is Mesh =>
    object instanceof Mesh && (object.geometry.index ?? object.geometry.attributes.position)?.count >= 3;
  return model.getObjectsByProperty("isMesh", true).filter(isDrawn);
}

function targetsOf(model: Object3D, vrm?: VRM): Target[] {
  const targets: Target[] = [];
  const manager = vrm?.expressionManager;
  if (manager) {
    const names = Object.keys(manager.customExpressionMap).filter((name) => manager.getExpression(name)?.binds.length);
    targets.push({ names, set: (i, weight) => manager.setValue(names[i], weight) });
  }
  for (const mesh of meshesOf(model)) {
    const shapes = Object.entries(mesh.morphTargetDictionary ?? {});
    const weights = mesh.morphTargetInfluences ?? [];
    targets.push({
      names: shapes.map(([name]) => name),
      set: (i, weight) => {
        weights[shapes[i][1]] = weight < UNSEEN ? 0 : weight;
      },
    });
  }
  return targets;
}

/** Ignores letter case: VRM0 has no preset for surprise, and its models bring a clip named "Surprised". */
function showPresets({ expressionManager: manager }: VRM, presets: Mix): void {
  for (const expression of manager?.expressions ?? []) {
    const name = expression.expressionName;
    const weight = presets[name] ?? presets[name.toLowerCase()];
    if (weight !== undefined) expression.weight = weight;
  }
}

export class Shapes {
  /** The names that were last sent, and those of them that the avatar has no shape for. */
  sent: string[] = [];
  missing: string[] = [];

  private readonly targets: Target[];
  private bound: Map<string, number[]>[] = [];

  constructor(
    model: Object3D,
    private readonly vrm?: VRM,
  ) {
    this.targets = targetsOf(model, vrm);
  }

  show(face: Face): void {
    const weights = face.rig ?? face.weights;
    const names = Object.keys(weights);
    if (names.length !== this.sent.length || names.some((name, i) => name !== this.sent[i])) this.bindTo(names);
    if (this.vrm && !face.rig && names.length - this.missing.length < PERFECT_SYNC)
      showPresets(this.vrm, vrmPresets(face.emotions, weights));
    this.apply(weights);
  }

  private bindTo(names: string[]): void {
    this.apply({});
    this.bound = this.targets.map((target) => bind(names, target.names));
    this.sent = names;
    this.missing = names.filter((name) => !this.bound.some((shapes) => shapes.has(name)));
  }

  private apply(weights: Mix): void {
    for (const [t, shapes] of this.bound.entries()) {
      for (const [name, indexes] of shapes) {
        for (const index of indexes) this.targets[t].set(index, weights[name] ?? 0);
      }
      if (t === 0) this.vrm?.expressionManager?.update(); // it clears its meshes' shapes, so they come after it
    }
  }
}
