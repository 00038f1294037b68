// Renders a .glb or .vrm with three.js. Each avatar has a WebGL context of its own, and gives all of it back.

import { type VRM, VRMUtils } from "@pixiv/three-vrm";
import { Group, type Object3D, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import type { Framing } from "../messages.ts";
import { type Body, bodyOf, rigidBodyOf } from "./body.ts";
import { type Extent, extentOf, frame } from "./framing.ts";
import { readModel } from "./gltf.ts";
import { lightsFor, prepareMaterials } from "./light.ts";
import type { Face } from "./motion.ts";
import { meshesOf, Shapes } from "./shapes.ts";

function release(renderer: WebGLRenderer): void {
  renderer.dispose();
  if (!renderer.getContext().isContextLost()) renderer.forceContextLoss();
  renderer.domElement.remove();
}

export class Avatar {
  readonly shapes: Shapes;

  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera();
  private readonly vrm?: VRM;
  private readonly body: Body;
  private readonly extent: Extent;
  private posedAt?: number;

  /** Takes over a canvas's context. */
  static async load(file: ArrayBuffer, context: WebGL2RenderingContext, inSoftware: boolean): Promise<Avatar> {
    const renderer = new WebGLRenderer({ canvas: context.canvas, context, alpha: true });
    try {
      return new Avatar(await readModel(file, renderer), renderer, inSoftware);
    } catch (error) {
      release(renderer);
      throw error;
    }
  }

  private constructor(
    private readonly gltf: GLTF,
    private readonly renderer: WebGLRenderer,
    inSoftware: boolean,
  ) {
    const model: Object3D = gltf.scene ?? new Group();
    this.vrm = gltf.userData.vrm;
    if (this.vrm) VRMUtils.rotateVRM0(this.vrm);
    this.scene.add(model, ...lightsFor(renderer)).updateMatrixWorld(true);
    for (const mesh of meshesOf(model)) {
      mesh.frustumCulled = false;
      prepareMaterials(mesh, inSoftware);
    }
    this.shapes = new Shapes(model, this.vrm);
    this.body = bodyOf(model, this.vrm);
    this.extent = extentOf(model, this.body.head);
    if (!this.body.head) this.body = this.turnedWhole(model);
    this.vrm?.springBoneManager?.reset();
  }

  private turnedWhole(model: Object3D): Body {
    const { head, headHeight, whole } = this.extent;
    const pivot = new Group();
    pivot.position.copy(head).sub({ x: 0, y: headHeight / 3, z: headHeight / 4 });
    this.scene.add(pivot);
    pivot.attach(model);
    return rigidBodyOf(pivot, Math.min((1.4 * headHeight) / (whole.max.y - whole.min.y), 1));
  }

  get canvas(): HTMLCanvasElement {
    return this.renderer.domElement;
  }

  get isLost(): boolean {
    return this.renderer.getContext().isContextLost();
  }

  pose(face: Face, seconds: number): void {
    const longestStep = 0.05; // hair that is swung by a longer one flies off
    this.shapes.show(face);
    this.body.pose(face.head, seconds);
    this.vrm?.nodeConstraintManager?.update();
    this.vrm?.springBoneManager?.update(Math.min(seconds - (this.posedAt ?? seconds), longestStep));
    this.posedAt = seconds;
  }

  /** The size is in pixels of the canvas. */
  draw(framing: Framing, width: number, height: number): void {
    if (this.canvas.width !== width || this.canvas.height !== height) this.renderer.setSize(width, height, false);
    frame(this.camera, this.extent, framing, width / height);
    this.renderer.render(this.scene, this.camera);
  }

  async dispose(): Promise<void> {
    VRMUtils.deepDispose(this.scene);
    release(this.renderer);
    // A decoded picture lies outside the script's heap, so nothing would hurry to collect it.
    for (const texture of await this.gltf.parser.getDependencies("texture")) texture.image?.close?.();
  }
}
