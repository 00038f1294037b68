// Lights an avatar as for a portrait.

import {
  ACESFilmicToneMapping,
  DirectionalLight,
  HemisphereLight,
  type Light,
  LinearMipmapNearestFilter,
  type Material,
  type Mesh,
  MeshLambertMaterial,
  MeshPhongMaterial,
  MeshStandardMaterial,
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

const HARD_LIGHT = /reflectedLight.directDiffuse \+= irradiance \* BRDF_Lambert\( material.diffuseColor \);/;
/** Light travels a little way under the skin, and red the farthest. So a shadow's edge is soft and warm. */
const SOFT_LIGHT = `
  vec3 reach = vec3( 0.42, 0.24, 0.18 );
  vec3 softened = saturate( ( dot( geometryNormal, directLight.direction ) + reach ) / ( 1.0 + reach ) );
  reflectedLight.directDiffuse += softened * ( 0.65 + 0.35 * softened ) * directLight.color * BRDF_Lambert( material.diffuseColor );`;

function softenIfSkin(material: Material): void {
  if (!/skin/i.test(material.name) || !material.type.startsWith("Mesh")) return;
  material.onBeforeCompile = (shader) => {
    for (const chunk of [
      "lights_physical_pars_fragment",
      "lights_phong_pars_fragment",
      "lights_lambert_pars_fragment",
    ] as const)
      shader.fragmentShader = shader.fragmentShader.replace(
        `#include <${chunk}>`,
        ShaderChunk[chunk].replace(HARD_LIGHT, SOFT_LIGHT),
      );
  };
}

/** Returns a material that looks much the same, and takes a software renderer half the time. */
function simplified(material: Material): Material {
  if (!(material instanceof MeshStandardMaterial)) return material;
  const { name, color, map, emissive, emissiveMap, vertexColors, flatShading, roughness } = material;
  const { side, transparent, opacity, alphaTest, depthWrite } = material;
  const alike = {
    name,
    color,
    map,
    emissive,
    emissiveMap,
    vertexColors,
    flatShading,
    side,
    transparent,
    opacity,
    alphaTest,
    depthWrite,
  };
  if (map) map.minFilter = LinearMipmapNearestFilter;
  if (roughness > 0.5) return new MeshLambertMaterial(alike);
  return new MeshPhongMaterial({ ...alike, specular: 0x383838, shininess: Math.min(2 / roughness ** 4, 600) });
}

export function prepareMaterials(mesh: Mesh, inSoftware: boolean): void {
  const prepare = (given: Material) => {
    const material = inSoftware ? simplified(given) : given;
    material.forceSinglePass = inSoftware;
    softenIfSkin(material);
    return material;
  };
  mesh.material = Array.isArray(mesh.material) ? mesh.material.map(prepare) : prepare(mesh.material);
}
