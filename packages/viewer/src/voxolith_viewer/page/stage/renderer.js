// Drawing parts on a ground, with WebGL 2. The sky is the page's, behind the canvas.

import { Parts, Program, ShadowMaps } from "./gpu.js";
import { sourcesOf } from "./shaders.js";

const SUN = [[-15, 48]]; // yaw and pitch: over the left shoulder of the first view, as in previews
const GOLDEN_ANGLE = 137.508;
// How many lights the sky has, the sides of the sun's shadow map and of the sky's, and the most pixels in a frame.
const QUALITIES = {
  card: { skyLights: 12, model: [2048, 256], land: [4096, 768], pixels: 9e6 },
  software: { skyLights: 4, model: [768, 128], land: [1024, 256], pixels: 1.3e6 },
};
// Past this, the sky's shadows would take a processor many seconds, so it goes without them.
const MOST_SOFTWARE_TRIANGLES = 100_000;

/** Spread some lights over the sky, as yaws and pitches. There are more of them low down, where there is more sky. */
const skyOf = (count) => Array.from({ length: count }, (_, at) => [at * GOLDEN_ANGLE, 25 + 60 * ((at + 0.5) / count) ** 1.3]);

export class Renderer {
  #gl;
  #programs;
  #isSoftware;
  #quality;
  #held = [];
  #ground;

  /** Give a renderer, or null if the browser has no WebGL 2 that can run it. */
  static on(canvas) {
    // Multisampling does not smooth a cut-out's edges, so more pixels are drawn instead.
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
    const info = gl.getExtension("WEBGL_debug_renderer_info");
    const maker = gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    this.#isSoftware = /swiftshader|llvmpipe|software/i.test(maker);
    this.#quality = QUALITIES[this.#isSoftware ? "software" : "card"];
    const compile = (name) => new Program(gl, sourcesOf(name, this.#quality.skyLights));
    this.#programs = { depth: compile("depth"), part: compile("part"), ground: compile("ground") };
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Give the pixels to draw along each CSS pixel of a canvas of some area. */
  pixelRatio(area) {
    const wanted = this.#isSoftware ? devicePixelRatio : Math.max(devicePixelRatio, 2);
    return Math.min(wanted, Math.sqrt(this.#quality.pixels / area));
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
    const [sunSide, skySide] = this.#quality[ground ? "model" : "land"];
    const sky = skyOf(this.#quality.skyLights);
    const triangles = parts.reduce((sum, part) => sum + (part.indices.count / 3) * part.matrices.length, 0);
    const drawSkyDepths = this.#isSoftware && triangles > MOST_SOFTWARE_TRIANGLES ? () => {} : drawDepths;
    this.#ground = ground;
    this.#held = [
      ready,
      new ShadowMaps(gl, { name: "sun", unit: 1, angles: SUN, side: sunSide, box }, drawDepths),
      new ShadowMaps(gl, { name: "sky", unit: 2, angles: sky, side: skySide, box }, drawSkyDepths),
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
