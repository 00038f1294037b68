// Lights an avatar as for a portrait.

import {
  ACESFilmicToneMapping,
  DirectionalLight,
  HemisphereLight,
  type Light,
  type Material,
  ShaderChunk,
  type WebGLRenderer,
} from "three";

function lamp(colour: number, strength: number, x: number, y: number, z: number): Light {
  const light = new DirectionalLight(colour, strength);
  light.position.set(x, y, z);
  return light;
}

/** Returns a warm key light from the upper left, a cool rim light from behind on the right, and the room's light. */
export function lightsFor(renderer: WebGLRenderer): Light[] {
  renderer.toneMapping = ACESFilmicToneMapping;
  renderer.toneMappingExposure = 0.78;
  return [
    lamp(0xfff6ee, 2.6, -0.68, 0.48, 1),
    lamp(0xcfe0ff, 3.6, 1, 0.4, -0.9),
    new HemisphereLight(0xe8ecff, 0x8a7468, 0.85),
  ];
}

const HARD_LIGHT = "reflectedLight.directDiffuse += irradiance * BRDF_Lambert( material.diffuseColor );";
/** Light travels a little way under the skin, and red the farthest. So a shadow's edge is soft and warm. */
const SOFT_LIGHT = `
  vec3 reach = vec3( 0.42, 0.24, 0.18 );
  vec3 softened = saturate( ( dot( geometryNormal, directLight.direction ) + reach ) / ( 1.0 + reach ) );
  reflectedLight.directDiffuse += pow( softened, vec3( 1.25 ) ) * directLight.color * BRDF_Lambert( material.diffuseColor );`;

export function softenIfSkin(material: Material): void {
  if (!/skin/i.test(material.name) || !material.type.startsWith("Mesh")) return;
  material.onBeforeCompile = (shader) => {
    const lighting = ShaderChunk.lights_physical_pars_fragment.replace(HARD_LIGHT, SOFT_LIGHT);
    shader.fragmentShader = shader.fragmentShader.replace("#include <lights_physical_pars_fragment>", lighting);
  };
}
