// Makes avatars of several kinds from the test head.

import { readFileSync } from "node:fs";
import { data } from "./harness.js";

/** The test head, with its glTF edited. */
export function head(name, edit) {
  const file = readFileSync(data("head/head.glb"));
  const end = 20 + file.readUInt32LE(12);
  const gltf = JSON.parse(file.subarray(20, end));
  edit(gltf);
  const text = JSON.stringify(gltf);
  const json = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const buffer = Buffer.concat([file.subarray(0, 20), json, file.subarray(end)]);
  buffer.writeUInt32LE(buffer.length, 8);
  buffer.writeUInt32LE(json.length, 12);
  return { name, mimeType: "model/gltf-binary", buffer };
}

/** Makes it a VRM 1.0 that has only a happy preset. */
export function asVRM(gltf) {
  const { targetNames } = gltf.meshes[0].extras;
  const smile = ["mouthSmileLeft", "mouthSmileRight"].map((name) => ({
    node: 0,
    index: targetNames.indexOf(name),
    weight: 1,
  }));
  gltf.meshes[0].extras.targetNames = targetNames.map((_, i) => `morph${i}`);
  const limbs = ["UpperLeg", "LowerLeg", "Foot", "UpperArm", "LowerArm", "Hand"].flatMap((bone) => [
    `left${bone}`,
    `right${bone}`,
  ]);
  const bones = ["hips", "spine", "head", ...limbs].map((name) => [
    name,
    { node: gltf.nodes.push({ name, translation: [0, -0.06, 0] }) - 1 },
  ]);
  gltf.scenes[0].nodes.push(...bones.map(([, bone]) => bone.node));
  const meta = { name: "test", authors: ["test"], licenseUrl: "https://vrm.dev/licenses/1.0/" };
  const expressions = { preset: { happy: { morphTargetBinds: smile } } };
  gltf.extensionsUsed = ["VRMC_vrm"];
  gltf.extensions = {
    VRMC_vrm: { specVersion: "1.0", meta, humanoid: { humanBones: Object.fromEntries(bones) }, expressions },
  };
}

/** Makes it a VRM0 with one clip, which raises the brows and opens the jaw. It is turned to face -z, as those do. */
export const asVRM0 = (name, presetName) => (gltf) => {
  const { targetNames } = gltf.meshes[0].extras;
  const binds = ["jawOpen", "browInnerUp"].map((shape) => ({
    mesh: 0,
    index: targetNames.indexOf(shape),
    weight: 100,
  }));
  asVRM(gltf);
  const humanBones = Object.entries(gltf.extensions.VRMC_vrm.humanoid.humanBones).map(([bone, { node }]) => ({
    bone,
    node,
  }));
  const turned = gltf.nodes.push({ children: gltf.scenes[0].nodes, rotation: [0, 1, 0, 0] }) - 1;
  gltf.scenes[0].nodes = [turned];
  gltf.extensionsUsed = ["VRM"];
  gltf.extensions = {
    VRM: {
      specVersion: "0.0",
      meta: {},
      humanoid: { humanBones },
      blendShapeMaster: { blendShapeGroups: [{ name, presetName, binds }] },
    },
  };
};

/** Makes it a whole VRM figure in a T-pose, 1.7 m tall. Its hands and feet are small copies of its head. */
export function asFigure(gltf) {
  asVRM(gltf);
  const { humanBones } = gltf.extensions.VRMC_vrm.humanoid;
  const join = (parent, bone, translation, part) => {
    const { node } = humanBones[bone];
    gltf.nodes[node].translation = translation;
    if (part) gltf.nodes[node].children = [part()];
    if (parent)
      gltf.nodes[humanBones[parent].node].children = [...(gltf.nodes[humanBones[parent].node].children ?? []), node];
  };
  const smallCopy = () => gltf.nodes.push({ mesh: 0, scale: [0.4, 0.4, 0.4] }) - 1;
  join(null, "hips", [0, 0.95, 0]);
  join("hips", "spine", [0, 0.45, 0]);
  join("spine", "head", [0, 0.16, 0], () => 0);
  gltf.nodes[0].translation = [0, 0.05, 0];
  for (const [side, x] of Object.entries({ left: 1, right: -1 })) {
    join("spine", `${side}UpperArm`, [0.17 * x, 0, 0]);
    join(`${side}UpperArm`, `${side}LowerArm`, [0.3 * x, 0, 0]);
    join(`${side}LowerArm`, `${side}Hand`, [0.3 * x, 0, 0], smallCopy);
    join("hips", `${side}UpperLeg`, [0.1 * x, 0, 0]);
    join(`${side}UpperLeg`, `${side}LowerLeg`, [0, -0.45, 0]);
    join(`${side}LowerLeg`, `${side}Foot`, [0, -0.45, 0], smallCopy);
  }
  gltf.scenes[0].nodes = [humanBones.hips.node];
}

/** The same figure as a plain glTF, whose bones are known only by their names. */
export const asNamedFigure = (nameOf) => (gltf) => {
  const names = [...gltf.meshes[0].extras.targetNames];
  asFigure(gltf);
  const bones = Object.entries(gltf.extensions.VRMC_vrm.humanoid.humanBones);
  for (const [bone, { node }] of bones) gltf.nodes[node].name = nameOf(bone);
  Object.assign(gltf, {
    extensions: undefined,
    extensionsUsed: undefined,
    skins: [{ joints: bones.map(([, { node }]) => node) }],
  });
  gltf.meshes[0].extras.targetNames = names;
};
