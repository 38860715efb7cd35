// The sky, the sun and the haze at any hour.

import * as THREE from "three";
import { sharedShader, uniformsOf } from "../voxolith/materials.js";
import { HORIZON } from "../voxolith/world.js";
import { expose, shadeAt } from "./film.js";

const { smoothstep, lerp } = THREE.MathUtils;

const NOON_HEIGHT = 0.95; // radians
const SHADOW_REACH = 56; // metres to each side of a point ahead of the eye
const SHADOW_TEXELS = 2048;
const SKYLINES = ["none", "hills", "peaks", "mesas", "isles"]; // as in skyline.gdshaderinc
const [MURK, MURK_REACH] = [srgb(0.1, 0.32, 0.4), 14]; // metres

export class Daylight {
  #renderer;
  #scene;
  #sky;
  #sun = new THREE.DirectionalLight();
  #fill = new THREE.AmbientLight(srgb(0.93, 0.9, 0.88));
  #toward = new THREE.Vector3();
  #haze;
  #day;
  #reflections;

  static async create(renderer, scene, world) {
    const shaders = await Promise.all(["chance", "clouds", "skyline", "sky"].map(sharedShader));
    return new Daylight(renderer, scene, shaders.join("\n"), world);
  }

  constructor(renderer, scene, shaders, world) {
    [this.#renderer, this.#scene, this.#sky] = [renderer, scene, skyOf(shaders, this.#toward, world)];
    const { shadow } = this.#sun;
    Object.assign(shadow.camera, { left: -SHADOW_REACH, right: SHADOW_REACH, bottom: -SHADOW_REACH, top: SHADOW_REACH });
    Object.assign(shadow, { normalBias: 0.06, bias: -0.0002, radius: 1.5 });
    shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.#sun.castShadow = renderer.shadowMap.enabled = true;
    scene.fog = new THREE.Fog();
    scene.environmentIntensity = 1.15;
    scene.add(this.#sky, this.#sun, this.#sun.target, this.#fill);
  }

  /** The sun rises at 6 in the east, which is +x, and stands toward +z at noon. */
  setHour(hour) {
    const turn = ((hour - 12) / 12) * Math.PI;
    const toward = this.#toward.set(-Math.sin(turn), Math.cos(turn) * Math.sin(NOON_HEIGHT), Math.cos(turn) * Math.cos(NOON_HEIGHT));
    const day = smoothstep(toward.y, 0, 0.3); // this and the haze are as in sky.gdshaderinc
    const mixed = (first, second, share) => first.map((part, place) => lerp(part, second[place], share));
    const dusk = mixed([0.1, 0.13, 0.22], [0.74, 0.62, 0.62], smoothstep(toward.y, -0.2, 0.05));
    this.#haze = srgb(...mixed(dusk, [0.63, 0.75, 0.92], day));
    this.#sun.color = srgb(...mixed([1, 0.62, 0.34], [1, 0.77, 0.5], day));
    this.#sun.intensity = 3.7 * Math.PI * smoothstep(toward.y, -0.02, 0.08);
    this.#day = day;
    expose(this.#renderer, toward);
    const generator = new THREE.PMREMGenerator(this.#renderer);
    this.#reflections?.dispose();
    this.#reflections = generator.fromScene(new THREE.Scene().add(this.#sky.clone()), 0, 0.1, 10, { size: 64 });
    this.#scene.environment = this.#reflections.texture;
    generator.dispose();
  }

  follow(camera, world, haze) {
    const isUnderWater = world.waterAt(camera.position.x, camera.position.z) > camera.position.y;
    this.#fill.intensity = 0.3 + this.#day * (1.1 + 2 * shadeAt(world, camera.position, this.#toward));
    this.#scene.fog.color = isUnderWater ? MURK : this.#haze;
    this.#scene.fog.far = isUnderWater ? MURK_REACH : HORIZON / Math.max(haze, 0.001);
    this.#sky.material.uniforms.is_murky.value = isUnderWater;
    // The shadow map moves by whole texels, or the edges of shadows would crawl.
    const turning = new THREE.Matrix4().lookAt(this.#toward, new THREE.Vector3(), this.#sun.up);
    const texel = (2 * SHADOW_REACH) / SHADOW_TEXELS;
    const middle = camera.getWorldDirection(new THREE.Vector3()).multiplyScalar(SHADOW_REACH / 2).add(camera.position);
    middle.applyMatrix4(turning.clone().invert()).divideScalar(texel).round().multiplyScalar(texel).applyMatrix4(turning);
    this.#sun.target.position.copy(middle);
    this.#sun.position.copy(middle).addScaledVector(this.#toward, this.#sun.shadow.camera.far / 2);
  }
}

function srgb(...parts) {
  return new THREE.Color().setRGB(...parts, THREE.SRGBColorSpace);
}

function skyOf(shaders, sun, world) {
  const [weather, skyline] = [Math.floor(16 * world.heightAt(...world.middle)), SKYLINES.indexOf(world.sky.skyline)];
  const material = new THREE.ShaderMaterial({
    side: THREE.BackSide,
    depthWrite: false,
    uniforms: uniformsOf({ sun, weather, skyline, murk: MURK, is_murky: false }),
    vertexShader: `
      varying vec3 ray;
      void main() {
        ray = position;
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
      }`,
    fragmentShader: `${shaders}
      uniform vec3 sun, murk;
      uniform bool is_murky;
      varying vec3 ray;
      void main() {
        gl_FragColor = is_murky ? vec4(murk, 1.0) : sRGBTransferEOTF(vec4(sky_color(normalize(ray), sun), 1.0));
        #include <tonemapping_fragment>
        #include <colorspace_fragment>
      }`,
  });
  return Object.assign(new THREE.Mesh(new THREE.BoxGeometry(), material), { frustumCulled: false, renderOrder: 1 });
}
