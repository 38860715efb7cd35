// How things take the light: matt paint, and the ground with its squares.

import { Color, Mesh, MeshDepthMaterial, MeshLambertMaterial, PlaneGeometry } from "three";

const SOIL = { color: new Color(0.39, 0.405, 0.335), emissive: new Color(0.12, 0.135, 0.12) };

// Shadows are drawn once, so they are looked up where a vertex rests, and on the side of a sheet that is seen.
const AT_REST = `
transformed = position;
transformedNormal = faceforward(transformedNormal, mvPosition.xyz, transformedNormal);`;
// Snow and petals keep their shape where they would burn out. Every darker colour stays true.
const SOFT_WHITES = `
gl_FragColor.rgb = min(gl_FragColor.rgb, 0.7) + 0.3 * (1.0 - exp(-max(gl_FragColor.rgb - 0.7, 0.0) / 0.3));`;
const SQUARES = `
vec2 cell = (middle + (vUv - 0.5) * vec2(side, -side)) / square;
vec2 width = fwidth(cell), gap = abs(fract(cell + 0.5) - 0.5) / width;
float line = (1.0 - min(min(gap.x, gap.y) / 1.3, 1.0)) * (1.0 - smoothstep(0.02, 0.25, max(width.x, width.y)));
gl_FragColor *= vec4(vec3(1.0 - 0.2 * line), 1.0 - smoothstep(0.1, 0.5, distance(vUv, vec2(0.5))));`;

const before = (source, chunk, lines) => source.replace(`#include <${chunk}>`, `${lines}\n$&`);

/** Give a mesh a material with some `properties`, and shadows. `prepare(mesh)` may change its shader first. */
export function matt(mesh, properties, prepare = () => {}) {
  const material = (mesh.material = new MeshLambertMaterial(properties));
  prepare(mesh);
  const first = material.onBeforeCompile;
  material.customProgramCacheKey = () => `matt ${first}`;
  material.onBeforeCompile = (shader) => {
    first(shader);
    shader.vertexShader = before(shader.vertexShader, "worldpos_vertex", AT_REST);
    shader.fragmentShader = before(shader.fragmentShader, "tonemapping_fragment", SOFT_WHITES);
  };
  const castShadow = !material.transparent;
  return Object.assign(mesh, { castShadow, receiveShadow: true, customDepthMaterial: new MeshDepthMaterial() });
}

/** A disc of ground that fades into the page's sky. */
export class Ground extends Mesh {
  #uniforms = { middle: { value: [0, 0] }, side: { value: 1 }, square: { value: 1 } };

  constructor() {
    super(new PlaneGeometry().rotateX(-Math.PI / 2), new MeshLambertMaterial({ ...SOIL, transparent: true }));
    Object.assign(this, { receiveShadow: true, renderOrder: -1 }); // before glass
    this.material.defines = { USE_UV: "" };
    this.material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.#uniforms);
      const source = before(shader.fragmentShader, "tonemapping_fragment", SQUARES);
      shader.fragmentShader = `uniform vec2 middle;\nuniform float side, square;\n${source}`;
    };
  }

  /** Lie round a `middle`, with a `side` and a `square` in metres. */
  spread({ middle, side, square }) {
    this.position.copy(middle);
    this.scale.setScalar(side);
    for (const [name, value] of Object.entries({ middle: [middle.x, middle.z], side, square })) this.#uniforms[name].value = value;
  }
}
