// How the page lays haze over the light, and turns that into colours. Both are as in play.tscn, for Godot.

import * as THREE from "three";

const [IN_SUN, IN_SHADE] = [0.73, 1]; // exposures, under a low sun
const WOOD_SAMPLES = 64;

// three.js would add its fog to the finished colours, where it looks like milk.
THREE.ShaderChunk.fog_fragment = "";
THREE.ShaderChunk.tonemapping_fragment = `
  #if defined(USE_FOG) && defined(STANDARD)
    float metres = length(vViewPosition);
    vec3 haze = sRGBTransferEOTF(vec4(fogColor, 1.0)).rgb;
    gl_FragColor.rgb = mix(gl_FragColor.rgb, haze, pow(smoothstep(0.0, fogFar, metres), 0.8));
    float sunward = pow(saturate(dot(-vViewPosition / metres, directionalLights[0].direction)), 7.0);
    gl_FragColor.rgb += 0.016 * directionalLights[0].color * sunward * min(metres / 76.0, 1.0);
  #endif
  ${THREE.ShaderChunk.tonemapping_fragment}`;

/** Opens up as the eye goes into a wood or the shadow of a hill. `sun` points toward that. */
export function expose(renderer, world, eye, sun) {
  let shade = woodsRound(world, eye);
  for (let reach = 8; reach < 200; reach *= 1.3) {
    const { x, y, z } = sun.clone().multiplyScalar(reach).add(eye);
    shade = Math.max(shade, THREE.MathUtils.smoothstep((world.heightAt(x, z) - y) / reach, -0.2, 0.15));
  }
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.toneMappingExposure = THREE.MathUtils.lerp(IN_SUN, IN_SHADE, shade) * (1 - Math.max(sun.y, 0) / 3);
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
