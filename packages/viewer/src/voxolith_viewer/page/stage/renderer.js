// Drawing parts on a ground, with WebGL 2. The sky is the page's, behind the canvas.

import { Parts, Program, ShadowMaps } from "./gpu.js";
import { PROGRAMS, SKY_LIGHTS } from "./shaders.js";

const SUN = [[-15, 48]]; // yaw and pitch: over the left shoulder of the first view, as in previews
const GOLDEN_ANGLE = 137.508;
const SKY = Array.from({ length: SKY_LIGHTS }, (_, at) => [at * GOLDEN_ANGLE, 22 + (62 * at ** 1.3) / SKY_LIGHTS ** 1.3]);
// The sides of the sun's shadow map and of the sky's.
const MAP_SIDES = { model: [2048, 256], land: [4096, 768] };
// Past this, the sky's shadows would take a processor many seconds, so it goes without them.
const MOST_SOFTWARE_TRIANGLES = 100_000;

export class Renderer {
  #gl;
  #programs;
  #held = [];
  #ground;

  /** Give a renderer, or null if the browser has no WebGL 2 that can run it. */
  static on(canvas) {
    // Multisampling does not smooth a cut-out's edges, so the stage draws more pixels instead.
    const gl = canvas.getContext("webgl2", { antialias: false });
    try {
      return gl && new Renderer(gl);
    } catch (error) {
      console.warn(error);
      return null;
    }
  }

  constructor(gl) {
    this.#gl = gl;
    this.#programs = Object.fromEntries(Object.entries(PROGRAMS).map(([name, pair]) => [name, new Program(gl, pair)]));
    const info = gl.getExtension("WEBGL_debug_renderer_info");
    /** Whether the processor stands in for a graphics card. */
    this.isSoftware = /swiftshader|llvmpipe|software/i.test(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Take new parts, which lie in `box`. `ground` has a `middle`, a `reach` and a `square`; a landscape has none. */
  hold(parts, box, ground) {
    for (const old of this.#held.splice(0)) old.free();
    if (!parts.length) return;
    const gl = this.#gl;
    const ready = new Parts(gl, parts);
    const drawDepths = (toScreen) => {
      this.#programs.depth.use({ toScreen });
      ready.draw(this.#programs.depth);
    };
    const [sunSide, skySide] = MAP_SIDES[ground ? "model" : "land"];
    const side = this.isSoftware ? sunSide / 2 : sunSide;
    const triangles = parts.reduce((sum, part) => sum + (part.indices.count / 3) * part.matrices.length, 0);
    const drawSkyDepths = this.isSoftware && triangles > MOST_SOFTWARE_TRIANGLES ? () => {} : drawDepths;
    this.#ground = ground;
    this.#held = [
      ready,
      new ShadowMaps(gl, { name: "sun", unit: 1, angles: SUN, side, box }, drawDepths),
      new ShadowMaps(gl, { name: "sky", unit: 2, angles: SKY, side: skySide, box }, drawSkyDepths),
    ];
  }

  /** Draw a frame. `wind` is from 0 to 1, and `time` is in seconds. */
  draw({ toScreen, eye, wind, time }) {
    const gl = this.#gl;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const [parts, sun, sky] = this.#held;
    if (!parts) return;
    const { part, ground } = this.#programs;
    const uniforms = { toScreen, eye, time, ...sun.uniforms, ...sky.uniforms };
    part.use(uniforms);
    parts.draw(part, { wind });
    if (this.#ground && eye[1] > this.#ground.middle[1]) {
      ground.use({ ...uniforms, ...this.#ground });
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
    gl.enable(gl.BLEND);
    parts.draw(part, { wind, clear: true });
    gl.disable(gl.BLEND);
  }
}
