// The shaders. Light comes from the sun and from a few points of the sky, each with a shadow map that is drawn once
// for a model at rest. So hollows and the insides of crowns are dark, and a frame costs one pass.

export const LOCATIONS = { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2, TEXCOORD_1: 3, COLOR_0: 4 };
export const MATRIX_LOCATION = 5;

const HEAD = `
precision highp float;
precision highp sampler2DArrayShadow;
`;

const LIGHT = `
const vec3 SUN = vec3(1.0, 0.93, 0.8), SKY = vec3(0.86, 0.93, 1.0), BOUNCE = vec3(0.62, 0.6, 0.5);
uniform sampler2DArrayShadow sunMaps, skyMaps;
uniform mat4 sunMatrices[1], skyMatrices[SKY_LIGHTS];
uniform vec3 sunDirections[1], skyDirections[SKY_LIGHTS], eye;
uniform float sunTexel, skyTexel;

float seen(sampler2DArrayShadow maps, int layer, mat4 matrix, vec3 point) {
  vec3 at = (matrix * vec4(point, 1.0)).xyz;
  float lit = texture(maps, vec4(at.xy * 0.5 + 0.5, layer, min(at.z * 0.5 + 0.5, 1.0)));
  return max(lit, step(1.0, max(abs(at.x), abs(at.y))));
}

vec3 shown(vec3 light) { return pow(light, vec3(1.0 / 2.2)); }
`;

const PART_VERTEX = `${HEAD}
layout(location = ${LOCATIONS.POSITION}) in vec3 position;
layout(location = ${LOCATIONS.NORMAL}) in vec3 normal;
layout(location = ${LOCATIONS.TEXCOORD_0}) in vec2 uv;
layout(location = ${LOCATIONS.TEXCOORD_1}) in vec2 wind;
layout(location = ${LOCATIONS.COLOR_0}) in vec3 tint;
layout(location = ${MATRIX_LOCATION}) in mat4 toWorld;
uniform mat4 toScreen;
uniform float time, sway;
out vec3 rest, facing, paint;
out vec2 texel;

void main() {
  rest = (toWorld * vec4(position, 1.0)).xyz;
  facing = mat3(toWorld) * normal;
  paint = tint;
  texel = uv;
  // The same wave as in the shaders that come with the game files.
  float turn = 6.2831853 * (time * 0.3 - wind.y - dot(toWorld[3].xz, vec2(0.043, 0.031)));
  vec3 push = vec3(0.4 + 0.6 * sin(turn), 0.0, 0.25 * cos(turn));
  gl_Position = toScreen * vec4(rest + sway * wind.x * push, 1.0);
}`;

const DEPTH_FRAGMENT = `${HEAD}
uniform sampler2D page;
in vec2 texel;

void main() {
  if (texture(page, texel).a < 0.5) discard;
}`;

const PART_FRAGMENT = `${HEAD}${LIGHT}
uniform sampler2D page;
uniform vec4 color;
uniform vec3 glow;
in vec3 rest, facing, paint;
in vec2 texel;
out vec4 pixel;

void main() {
  vec4 own = texture(page, texel);
  if (own.a < 0.5) discard;
  vec3 normal = normalize(dot(facing, eye - rest) < 0.0 ? -facing : facing);
  float open = 0.0, whole = 0.0;
  for (int i = 0; i < SKY_LIGHTS; i++) {
    float weight = max(dot(normal, skyDirections[i]), 0.0) + 0.01;
    open += weight * seen(skyMaps, i, skyMatrices[i], rest + 1.5 * skyTexel * normal);
    whole += weight;
  }
  float sun = max(dot(normal, sunDirections[0]), 0.0) * seen(sunMaps, 0, sunMatrices[0], rest + 2.0 * sunTexel * normal);
  vec3 around = mix(BOUNCE, SKY, 0.6 + 0.4 * normal.y) * (0.36 + 0.5 * sqrt(open / whole));
  vec3 light = pow(own.rgb, vec3(2.2)) * paint * color.rgb * (around + 0.85 * SUN * sun) + glow;
  // Snow and petals keep their shape where they would burn out.
  light = min(light, 0.7) + 0.3 * (1.0 - exp(-max(light - 0.7, 0.0) / 0.3));
  pixel = vec4(shown(light), 1.0) * color.a;
}`;

const GROUND_VERTEX = `${HEAD}
uniform mat4 toScreen;
uniform vec3 middle;
uniform float reach;
out vec3 point;

void main() {
  point = middle + reach * vec3((gl_VertexID & 1) * 2 - 1, 0, (gl_VertexID & 2) - 1);
  gl_Position = toScreen * vec4(point, 1.0);
}`;

const GROUND_FRAGMENT = `${HEAD}${LIGHT}
const vec3 SOIL = vec3(0.66, 0.69, 0.58);
uniform vec3 middle;
uniform float reach, square;
in vec3 point;
out vec4 pixel;

void main() {
  vec2 cell = point.xz / square, width = fwidth(cell), gap = abs(fract(cell + 0.5) - 0.5) / width;
  float line = (1.0 - min(min(gap.x, gap.y) / 1.3, 1.0)) * (1.0 - smoothstep(0.02, 0.25, max(width.x, width.y)));
  // Each light is looked up a little to one side, which melts their separate shadows into one.
  float spin = 6.2831853 * fract(52.982919 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  float open = 0.0, sun = 0.0;
  for (int i = 0; i < SKY_LIGHTS; i++) {
    vec3 aside = vec3(cos(spin + 2.4 * float(i)), 0.0, sin(spin + 2.4 * float(i)));
    open += seen(skyMaps, i, skyMatrices[i], point + 9.0 * skyTexel * aside) / float(SKY_LIGHTS);
    if (i < 4) sun += seen(sunMaps, 0, sunMatrices[0], point + 2.0 * sunTexel * aside) / 4.0;
  }
  vec3 light = SOIL * (1.0 - 0.2 * line) * (SKY * (0.36 + 0.3 * open) + 0.45 * SUN * sun);
  pixel = vec4(shown(light), 1.0) * (1.0 - smoothstep(0.2, 1.0, distance(point, middle) / reach));
}`;

const PROGRAMS = {
  depth: [PART_VERTEX, DEPTH_FRAGMENT],
  part: [PART_VERTEX, PART_FRAGMENT],
  ground: [GROUND_VERTEX, GROUND_FRAGMENT],
};

/** Give a program's two shaders, for some number of lights in the sky. */
export function sourcesOf(name, skyLights) {
  return PROGRAMS[name].map((source) => `#version 300 es\n#define SKY_LIGHTS ${skyLights}${source}`);
}
