// Wind for a Voxolith .glb in three.js. The attribute uv1 holds each vertex's weight and phase.
import { MeshDepthMaterial, Vector2 } from "three";

const DECLARATIONS = `
#ifndef USE_UV1
attribute vec2 uv1;
#endif
uniform float windTime, windSway, windFrequency;
uniform vec2 windDirection;
`;

const BENDING = `
#include <begin_vertex>
mat4 windToWorld = modelMatrix;
#ifdef USE_INSTANCING
windToWorld = modelMatrix * instanceMatrix;
#endif
// Plants that stand apart swing out of step.
float windTurn = 6.2831853 * (windTime * windFrequency - uv1.y - dot(windToWorld[3].xz, vec2(0.043, 0.031)));
vec2 windAcross = vec2(-windDirection.y, windDirection.x);
vec2 windPush = windDirection * (0.4 + 0.6 * sin(windTurn)) + windAcross * 0.25 * cos(windTurn);
transformed += windSway * uv1.x * (vec3(windPush.x, 0.0, windPush.y) * mat3(windToWorld)) / length(windToWorld[0].xyz);
`;

/**
 * Make a loaded scene and its shadow sway, and give the uniforms. Set `windTime.value` to the time in seconds at
 * each frame. `windSway` is in metres, `windFrequency` in swings a second, and `windDirection` along x and z.
 */
export function addWind(scene) {
  const uniforms = {
    windTime: { value: 0 },
    windSway: { value: 0 },
    windFrequency: { value: 0.3 },
    windDirection: { value: new Vector2(1, 0) },
  };
  const bend = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = DECLARATIONS + shader.vertexShader.replace("#include <begin_vertex>", BENDING);
  };
  scene.traverse((node) => {
    uniforms.windSway.value = node.userData.sway ?? uniforms.windSway.value;
    if (!node.geometry?.hasAttribute("uv1")) return;
    node.customDepthMaterial = new MeshDepthMaterial();
    node.material.onBeforeCompile = node.customDepthMaterial.onBeforeCompile = bend;
    node.material.needsUpdate = true;
  });
  return uniforms;
}
