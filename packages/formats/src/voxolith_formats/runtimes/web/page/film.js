// How the page turns light into colours, and lays haze over them. Both are as in play.tscn, for Godot.

import * as THREE from "three";

const WHITE = 2.4; // the light that comes out white
const HAZE_CURVE = 0.6;
const GLARE_REACH = 76; // metres of air that shine toward the sun

// Hable's filmic curve, which rolls bright light off toward white.
const curve = (light) => (light * (0.88 * light + 0.06) + 0.002) / (light * (0.88 * light + 0.6) + 0.06) - 1 / 30;

/** Gives a colour as it comes out. three.js lays haze on only after that. */
export function developed(color) {
  return new THREE.Color(...color.toArray().map((light) => curve(light) / curve(WHITE)));
}

export function loadFilm(renderer) {
  renderer.toneMapping = THREE.CustomToneMapping;
  THREE.ShaderChunk.tonemapping_pars_fragment = `
    vec3 CustomToneMapping(vec3 light) {
      light = (light * (0.88 * light + 0.06) + 0.002) / (light * (0.88 * light + 0.6) + 0.06) - 1.0 / 30.0;
      return light / ${curve(WHITE)};
    }`;
  THREE.ShaderChunk.fog_fragment = `
    #if defined(USE_FOG) && defined(STANDARD)
      float away = length(vViewPosition);
      gl_FragColor.rgb = mix(gl_FragColor.rgb, fogColor, pow(smoothstep(0.0, fogFar, away), ${HAZE_CURVE}));
      float sunward = pow(saturate(dot(-vViewPosition / away, directionalLights[0].direction)), 7.0);
      vec3 glare = 0.07 * directionalLights[0].color * sunward * min(away / ${GLARE_REACH}.0, 1.0);
      gl_FragColor.rgb += glare * (1.0 - gl_FragColor.rgb);
    #endif`;
}
