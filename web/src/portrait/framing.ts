// Finds an avatar's head, and points the camera at it.

import { Box3, MathUtils, type Mesh, type Object3D, type PerspectiveCamera, Vector3 } from "three";
import type { Framing } from "../messages.ts";
import { Unusable } from "./gltf.ts";
import { meshesOf } from "./shapes.ts";

/** Where an avatar is, in its own units. */
export interface Extent {
  whole: Box3;
  head: Vector3; // its middle
  headHeight: number; // from the chin to the top of the hair
}

/** The angle that the height of the framed part takes up: that of a portrait lens. */
const LENS_DEGREES = 16;
/** How much is in view at least, in heights of the head, and how much of that lies above the head. */
const VIEWS = {
  face: { height: 1.16, width: 0.82, above: 0.02 },
  bust: { height: 1.62, width: 1.05, above: 0.12 },
};

/** Returns a few thousand of a mesh's vertices, where they are now. */
function pointsOf(mesh: Mesh, wanted: (index: number) => boolean = () => true): Vector3[] {
  const { count } = mesh.geometry.attributes.position;
  const points: Vector3[] = [];
  for (let i = 0; i < count; i += Math.ceil(count / 3000)) {
    if (wanted(i)) points.push(mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())));
  }
  return points;
}

/** Returns the box around what the jaw and the mouth move most, which ends at the chin. */
function faceBoxOf(meshes: Mesh[]): Box3 {
  const points = meshes.flatMap((mesh) => {
    const shapes = Object.entries(mesh.morphTargetDictionary ?? {})
      .filter(([name]) => /mouth|jaw/i.test(name))
      .flatMap(([, index]) => mesh.geometry.morphAttributes.position?.[index] ?? []);
    const movements = Array.from({ length: shapes[0]?.count ?? 0 }, (_, i) =>
      Math.max(...shapes.map((shape) => Math.hypot(shape.getX(i), shape.getY(i), shape.getZ(i)))),
    );
    const most = movements.reduce((a, b) => Math.max(a, b), 0);
    return pointsOf(mesh, (i) => movements[i] > most / 2);
  });
  return new Box3().setFromPoints(points);
}

export function extentOf(model: Object3D, headBone?: Object3D): Extent {
  const meshes = meshesOf(model);
  const points = meshes.flatMap((mesh) => pointsOf(mesh));
  const whole = new Box3().setFromPoints(points);
  const height = whole.max.y - whole.min.y;
  if (!(height > 0)) throw new Unusable("it is empty. Select the mesh, and export it again.");

  // A head bone lies about level with the tip of the nose, a quarter of the way up.
  const bone = headBone?.getWorldPosition(new Vector3());
  const face = bone ? new Box3() : faceBoxOf(meshes);
  const head = bone ?? (face.isEmpty() ? whole : face).getCenter(new Vector3());
  const chin = bone ? bone.y - (whole.max.y - bone.y) / 3 : face.isEmpty() ? whole.min.y : face.min.y;
  const headHeight = MathUtils.clamp(whole.max.y - chin, height / 10, height);
  return { whole, head: head.setY(whole.max.y - headHeight / 2), headHeight };
}

/** The camera stays level with the eyes, so that the character looks at whoever watches. Its picture is shifted instead. */
export function frame(
  camera: PerspectiveCamera,
  { whole, head, headHeight }: Extent,
  framing: Framing,
  aspect: number,
): void {
  const size = whole.getSize(new Vector3());
  const view =
    framing === "whole"
      ? {
          height: (1.08 * size.y) / headHeight,
          width: (1.1 * size.x) / headHeight,
          above: (0.06 * size.y) / headHeight,
        }
      : VIEWS[framing];
  // Where a bust ends must stay out of view. So a short one is seen closer, and a tall window has more room above the head.
  const isBust = size.y < 4 * headHeight && size.y > 1.25 * headHeight;
  const least = Math.min(view.height * headHeight, isBust ? size.y + (view.above - 0.1) * headHeight : Infinity);
  const height = Math.max(least, (view.width * headHeight) / aspect);
  const top = whole.max.y + view.above * headHeight + 0.35 * (height - least);
  const bottom = isBust ? Math.max(top - height, whole.min.y + 0.1 * headHeight) : top - height;

  const distance = least / 2 / Math.tan(MathUtils.degToRad(LENS_DEGREES / 2));
  camera.position.set(head.x, head.y, head.z + distance);
  camera.fov = MathUtils.radToDeg(2 * Math.atan(height / 2 / distance));
  [camera.near, camera.far] = [distance / 4, distance * 4];
  camera.setViewOffset(aspect, 1, 0, (head.y - bottom) / height - 0.5, aspect, 1);
}
