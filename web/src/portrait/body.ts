// Poses an avatar's skeleton: its arms hang, its neck bends with the head, and its shoulders breathe.

import type { VRM, VRMHumanBoneName } from "@pixiv/three-vrm";
import { Euler, MathUtils, type Object3D, Quaternion, Vector3 } from "three";

const NECK_SHARE = 0.35; // of the head's turn
const ARM_SPREAD = 0.2; // how far a hanging arm points sideways, against 1 down
const BREATH_SECONDS = 4.4;
const [SHOULDER_LIFT, CHEST_LEAN] = [1.1, 0.5]; // degrees, at the top of a breath

/** For each kind of bone: VRM's names, and how other rigs' names end once their side and number are taken off. */
const BONES = {
  head: [["head"], /head$/],
  neck: [["neck"], /neck(twist)?$/],
  chest: [["chest"], /(chest|spine)$/],
  shoulders: [["leftShoulder", "rightShoulder"], /(shoulder|clavicle|collar)$/],
  arms: [["leftUpperArm", "rightUpperArm"], /(?<!fore|lower)arm$/],
} satisfies Record<string, [VRMHumanBoneName[], RegExp]>;

/** Returns parents before their children. */
function findBones(model: Object3D, kind: keyof typeof BONES, vrm?: VRM): Object3D[] {
  const [vrmNames, ending] = BONES[kind];
  if (vrm) return vrmNames.flatMap((name) => vrm.humanoid.getRawBoneNode(name) ?? []);
  const plain = (name: string) =>
    name.toLowerCase().replace(/[^a-z]|(?<=arm|shoulder|clavicle)[^a-z]*[lr][^a-z]*$/g, "");
  return model.getObjectsByProperty("isBone", true).filter((bone) => ending.test(plain(bone.name)));
}

const placeOf = (object: Object3D) => object.getWorldPosition(new Vector3());
const scratch = new Quaternion();

/** Sets a bone's rotation in the world, whatever its own axes and its parents' rotations are. */
function setWorldRotation(bone: Object3D, rotation: Quaternion): void {
  bone.quaternion.copy(rotation);
  if (bone.parent) bone.quaternion.premultiply(bone.parent.getWorldQuaternion(scratch).invert());
}

function lowerArm(arm: Object3D): void {
  const reaches = arm.children.map((child) => placeOf(child).sub(placeOf(arm)));
  const along = reaches.sort((a, b) => b.length() - a.length())[0]?.normalize();
  if (!along || Math.abs(along.x) < 2 * ARM_SPREAD) return;
  const hanging = new Vector3(Math.sign(along.x) * ARM_SPREAD, -1, 0).normalize();
  const turn = new Quaternion().setFromUnitVectors(along, hanging);
  setWorldRotation(arm, turn.multiply(arm.getWorldQuaternion(scratch)));
}

/** Returns a function that turns a bone from its present rotation, in degrees. A glTF model faces +z, so its own right is -x. */
function turner(bone: Object3D): (pitch: number, yaw: number, roll: number) => void {
  const rest = bone.getWorldQuaternion(new Quaternion());
  const [angles, turned] = [new Euler(0, 0, 0, "YXZ"), new Quaternion()];
  return (pitch, yaw, roll) => {
    angles.set(-pitch * MathUtils.DEG2RAD, -yaw * MathUtils.DEG2RAD, roll * MathUtils.DEG2RAD);
    setWorldRotation(bone, turned.setFromEuler(angles).multiply(rest));
  };
}

export interface Body {
  head?: Object3D;
  /** Takes the head's pitch, yaw and roll, and any clock in seconds. */
  pose(angles: number[], seconds: number): void;
}

export function bodyOf(model: Object3D, vrm?: VRM): Body {
  const find = (kind: keyof typeof BONES) => findBones(model, kind, vrm);
  for (const arm of find("arms")) lowerArm(arm);
  model.updateMatrixWorld(true);

  const [head] = find("head");
  const [turnHead, turnNeck, turnChest] = [head, find("neck")[0], find("chest").at(-1)].map(
    (bone) => bone && turner(bone),
  );
  const middle = placeOf(head ?? model).x;
  const shoulders = find("shoulders").map((bone) => ({
    turn: turner(bone),
    side: Math.sign(placeOf(bone).x - middle),
  }));

  const pose = ([pitch, yaw, roll]: number[], seconds: number) => {
    const phase = (2 * Math.PI * seconds) / BREATH_SECONDS + Math.sin(seconds / 5); // no two breaths are alike
    const breath = (1 - Math.cos(phase + 0.4 * (1 - Math.cos(phase)))) / 2; // in faster than out
    turnChest?.(CHEST_LEAN * breath, yaw / 10, roll / 20);
    for (const { turn, side } of shoulders) turn(CHEST_LEAN * breath, yaw / 10, side * SHOULDER_LIFT * breath);
    turnNeck?.(NECK_SHARE * pitch, NECK_SHARE * yaw, NECK_SHARE * roll);
    turnHead?.(pitch, yaw, roll);
  };
  return { head, pose };
}

/** For a model without a head bone: it turns whole, around a point, and the less the more body it has. */
export function rigidBodyOf(pivot: Object3D, share: number): Body {
  const turn = turner(pivot);
  return { pose: ([pitch, yaw, roll]) => turn(share * pitch, share * yaw, share * roll) };
}
