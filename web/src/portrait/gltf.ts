// Reads a .glb or .vrm, also one that is compressed with meshopt, Draco or KTX2. The daemon serves the decoders.

import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import type { WebGLRenderer } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { KTX2Loader } from "three/addons/loaders/KTX2Loader.js";

/** Says why a model cannot be shown, in words that follow its name. The daemon has refused most such files before. */
export class Unusable extends Error {
  override name = "Unusable";
}

/**
 * The KTX2 transcoder builds functions from text, which the page's content policy forbids, and a worker
 * made from a blob inherits that policy. So it is started through ktx2-worker.js, which has a policy of its own.
 */
class TextureLoader extends KTX2Loader {
  private ready?: Promise<void>;

  override init(): Promise<void> {
    this.ready ??= super.init().then(() => {
      this.workerSourceURL = `stage/ktx2-worker.js?${this.workerSourceURL}`;
    });
    return this.ready;
  }
}

export async function readModel(file: ArrayBuffer, renderer: WebGLRenderer): Promise<GLTF> {
  const meshes = new DRACOLoader().setDecoderPath("stage/");
  const textures = new TextureLoader().setTranscoderPath("stage/").detectSupport(renderer);
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(meshes).setKTX2Loader(textures);
  try {
    const model = await loader.register((parser) => new VRMLoaderPlugin(parser)).parseAsync(file, "");
    // The loader goes on without a picture that it cannot decode.
    const pictures: unknown[] = await model.parser.getDependencies("texture");
    if (pictures.includes(null)) throw new Error("a texture cannot be decoded");
    return model;
  } catch (cause) {
    console.warn(cause);
    throw new Unusable("it is damaged, or a part of it is missing. Copy or export it again.");
  } finally {
    meshes.dispose();
    textures.dispose();
  }
}
