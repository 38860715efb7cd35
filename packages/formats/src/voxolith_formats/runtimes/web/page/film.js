// How the page lays haze over the light, and turns that into colours. Both are as in play.tscn, for Godot.

import * as THREE from "three";

const EXPOSURE = 0.82; // under a sun on the horizon
const HILL_SUN = 1.8; // as in sunlight.gdshaderinc
const WOOD_SAMPLES = 64;

// three.js would add its fog to the finished colours, where it looks like milk.
THREE.ShaderChunk.fog_fragment = "";
THREE.ShaderChunk.tonemapping_fragment = `
  #if defined(USE_FOG) && defined(STANDARD)
    float metres = length(vViewPosition);
    vec3 haze = sRGBTransferEOTF(vec4(fogColor, 1.0)).rgb;
    float thickest = fogFar > 100.0 ? 0.8 : 1.0; // in the air, and under water
    gl_FragColor.rgb = mix(gl_FragColor.rgb, haze, thickest * pow(smoothstep(0.0, fogFar, metres), 0.88));
    float sunward = pow(saturate(dot(-vViewPosition / metres, directionalLights[0].direction)), 7.0);
    gl_FragColor.rgb += 0.009 * directionalLights[0].color * sunward * min(metres / 76.0, 1.0);
  #endif
  ${THREE.ShaderChunk.tonemapping_fragment}`;

/** `sun` points toward that. */
export function expose(renderer, sun) {
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.toneMappingExposure = EXPOSURE * (1 - 0.42 * Math.max(sun.y, 0));
}

/** Gives how far the eye opens up: 1 deep in the shadow of a hill, and less in a wood. */
export function shadeAt(world, eye, sun) {
  let shade = 0.6 * woodsRound(world, eye);
  for (let reach = 8; reach < 200; reach *= 1.3) {
    const { x, y, z } = sun.clone().setY(HILL_SUN * sun.y).multiplyScalar(reach).add(eye);
    shade = Math.max(shade, THREE.MathUtils.smoothstep((world.heightAt(x, z) - y) / reach, -0.2, 0.15));
  }
  return shade;
}

// Gives 1 under a closed canopy. It looks widely, so that the light does not flicker from tree to tree.
function woodsRound(world, eye) {
  let skies = 0;
  for (let number = 0; number < WOOD_SAMPLES; number++) {
    const [turn, reach] = [2.4 * number, 3 * Math.sqrt(number)];
    skies += world.opennessAt(eye.x + reach * Math.cos(turn), eye.z - reach * Math.sin(turn));
  }
  return 1 - THREE.MathUtils.smoothstep(skies / WOOD_SAMPLES, 0.66, 0.88);
}
