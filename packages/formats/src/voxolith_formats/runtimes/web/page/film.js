// How the page lays haze over the light, and turns that into colours. Both are as in play.tscn, for Godot.

import * as THREE from "three";

const EXPOSURE = 0.7;

// three.js would add its fog to the finished colours, where it looks like milk.
THREE.ShaderChunk.fog_fragment = "";
THREE.ShaderChunk.tonemapping_fragment = `
  #if defined(USE_FOG) && defined(STANDARD)
    float metres = length(vViewPosition);
    vec3 haze = sRGBTransferEOTF(vec4(fogColor, 1.0)).rgb;
    gl_FragColor.rgb = mix(gl_FragColor.rgb, haze, pow(smoothstep(0.0, fogFar, metres), 0.68));
    float sunward = pow(saturate(dot(-vViewPosition / metres, directionalLights[0].direction)), 7.0);
    gl_FragColor.rgb += 0.025 * directionalLights[0].color * sunward * min(metres / 76.0, 1.0);
  #endif
  ${THREE.ShaderChunk.tonemapping_fragment}`;

export function loadFilm(renderer) {
  Object.assign(renderer, { toneMapping: THREE.ACESFilmicToneMapping, toneMappingExposure: EXPOSURE });
}
