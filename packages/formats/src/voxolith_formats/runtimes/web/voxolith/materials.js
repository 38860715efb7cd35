// Materials that are lit as any in three.js are, and take their shapes and colours from the shaders that Godot uses too.

import * as THREE from "three";
import { fetchOk } from "./parcel.js";

const SHARED = ["chance", "maps", "sunlight", "ground", "water", "land", "sward", "debris", "plant", "far"];
const HEADING = `
  #define EXACT
  #define BLENDED
  #define MIPMAPPED
  uniform float seconds;
  varying vec3 here;`;

// A vertex part sets `place`, and may set `facing`. A fragment part has that place as `here`.
// It sets `albedo`, in sRGB, and may set the others.
const VERTEX_OUTPUTS = "vec3 place; vec3 facing = vec3(0.0, 1.0, 0.0);";
const FRAGMENT_OUTPUTS = `
  vec3 albedo; vec3 lit_normal; vec3 backlight = vec3(0.0); vec4 overlay = vec4(0.0);
  float alpha = 1.0, sky = 1.0, sunlight = 1.0, rough = 1.0, metal = 0.0, glow = 0.0;
  float away = length(vViewPosition), pixel = away * length(dFdy(normalize(vViewPosition)));
  vec3 sun = vec3(0.0, 1.0, 0.0);
  #if NUM_DIR_LIGHTS > 0
    sun = normalize(directionalLights[0].direction * normalMatrix);
  #endif`;
const LIGHTING = `
  #if NUM_DIR_LIGHTS > 0
    float is_behind = 1.0 - saturate(dot(normal, directLight.direction));
    vec3 through = backlight * shining_through(dot(-geometryViewDir, directLight.direction));
    reflectedLight.directDiffuse *= dimming_at(1.0 - is_behind);
    reflectedLight.directDiffuse += directLight.color * through * is_behind * BRDF_Lambert(diffuseColor.rgb);
    vec3 outward = normalize(lit_normal);
    vec3 strength = directionalLights[0].color / PI;
    vec3 bounce = strength * diffuseColor.rgb * bounce_onto(here, outward, sun, backlight);
    reflectedLight.directDiffuse = (sunlight * reflectedLight.directDiffuse + bounce) * mix(1.0, sky, SKY_IN_SUN);
    reflectedLight.directDiffuse += strength * veil_over(outward, away);
  #endif
  reflectedLight.indirectDiffuse *= sky * skylight_on(normalize(lit_normal));
  reflectedLight.directSpecular *= sunlight * max(1.0 - rough, metal);
  reflectedLight.indirectSpecular *= max(1.0 - rough, metal);`;

export async function sharedShader(name) {
  return (await fetchOk(new URL(`shaders/${name}.gdshaderinc`, import.meta.url))).text();
}

export class Materials {
  #sources;

  static async load(values) {
    const entries = await Promise.all(SHARED.map(async (name) => [name, await sharedShader(name)]));
    return new Materials(Object.fromEntries(entries), values);
  }

  constructor(sources, values) {
    this.#sources = sources;
    /** The uniforms that all materials share. */
    this.uniforms = uniformsOf({ ...values, eye: new THREE.Vector3(), seconds: 0 });
  }

  /** Makes a material from a recipe: the shaders it `uses`, `attributes`, `varyings`, a `vertex` and a `fragment`. */
  lit(recipe, values = {}) {
    const material = new THREE.MeshStandardMaterial({ side: THREE.DoubleSide, ...recipe.settings });
    return this.#patched(material, recipe, values, {
      "void main() {": "uniform mat3 normalMatrix; uniform mat4 modelViewMatrix, projectionMatrix;\nvoid main() {",
      "#include <color_fragment>": `${FRAGMENT_OUTPUTS}\n${recipe.fragment}
        diffuseColor = sRGBTransferEOTF(vec4(max(albedo, 0.0), alpha));`,
      "#include <emissivemap_fragment>": `
        normal = nonPerturbedNormal = normalize(normalMatrix * lit_normal);
        roughnessFactor = rough;
        metalnessFactor = metal;
        totalEmissiveRadiance = glow * diffuseColor.rgb;`,
      "#include <aomap_fragment>": LIGHTING,
      "#include <dithering_fragment>": "gl_FragColor.rgb = mix(gl_FragColor.rgb, overlay.rgb, overlay.a);",
    });
  }

  /** Makes one for shadows. Its recipe may `push` the vertices away from the light. */
  shadow(recipe, values = {}) {
    const fragments = { "#include <alphatest_fragment>": recipe.fragment ?? "" };
    return this.#patched(new THREE.MeshDepthMaterial(), recipe, values, fragments);
  }

  #patched(material, recipe, values, fragments) {
    const shared = [HEADING, ...["chance", "maps", "sunlight", ...recipe.uses].map((name) => this.#sources[name]), recipe.varyings];
    const own = uniformsOf(values);
    material.userData = own;
    material.customProgramCacheKey = () => JSON.stringify(recipe);
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms, own);
      shader.fragmentShader = replaced(shader.fragmentShader, {
        ...fragments,
        "#include <common>": ["#include <common>", ...shared].join("\n"),
      });
      shader.vertexShader = replaced(shader.vertexShader, {
        "#include <common>": ["#include <common>", ...shared, recipe.attributes].join("\n"),
        "#include <uv_vertex>": `${VERTEX_OUTPUTS}\n${recipe.vertex}`,
        "#include <beginnormal_vertex>": "vec3 objectNormal = facing;",
        "#include <begin_vertex>": "vec3 transformed = here = place;",
        "#include <logdepthbuf_vertex>": `
          gl_Position -= projectionMatrix[2] * (${recipe.push ?? "0.0"});
          #include <logdepthbuf_vertex>`,
      });
    };
    return material;
  }
}

export function uniformsOf(values) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }]));
}

function replaced(source, replacements) {
  return Object.entries(replacements).reduce((text, [old, fresh]) => text.replace(old, () => fresh), source);
}
