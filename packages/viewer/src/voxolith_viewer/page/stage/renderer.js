// Drawing a model on its ground, with three.js. The sky is the page's, behind the canvas.

import { MathUtils, Scene, WebGLRenderer } from "three";

import { FIRST_YAW } from "./camera.js";
import { makeFigure } from "./figure.js";
import { Lights } from "./lights.js";
import { Ground } from "./surfaces.js";

// How many lights the sky has, the sides of the sun's shadow map and of the sky's, and the most pixels in a frame.
const QUALITIES = {
  card: { skyLights: 8, shadows: [2048, 256], pixels: 9e6, leastRatio: 2, mostForSky: Infinity },
  // Past `mostForSky` triangles, the sky's shadows would take a processor many seconds, so it goes without them.
  software: { skyLights: 3, shadows: [1024, 160], pixels: 1.3e6, leastRatio: 0, mostForSky: 100_000 },
};

export class Renderer {
  #three;
  #quality;
  #lights;
  #figure = makeFigure().rotateY(MathUtils.degToRad(FIRST_YAW - 20));
  #ground = new Ground();
  #scene = new Scene();
  #model = null;

  /** Give a renderer, or null if the browser has no WebGL 2. */
  static on(canvas) {
    // Multisampling does not smooth a cut-out's edges, so more pixels are drawn instead.
    const context = canvas.getContext("webgl2", { antialias: false });
    return context && new Renderer(canvas, context);
  }

  constructor(canvas, context) {
    const info = context.getExtension("WEBGL_debug_renderer_info");
    const maker = context.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
    this.#quality = QUALITIES[/swiftshader|llvmpipe|software/i.test(maker) ? "software" : "card"];
    this.#lights = new Lights(this.#quality.skyLights);
    this.#three = new WebGLRenderer({ canvas, context });
    Object.assign(this.#three.shadowMap, { enabled: true, autoUpdate: false });
  }

  /** Take a model or null, which stands on a `Floor`. With any person, it lies in `box`. */
  hold(model, { floor, box, person } = {}) {
    if (model !== this.#model) this.#model?.free();
    this.#model = model;
    this.#scene.clear();
    if (!model) return;
    this.#ground.spread(floor.under(box));
    this.#figure.position.copy(floor.figurePlace);
    const [sunSide, skySide] = this.#quality.shadows;
    this.#lights.cover(box, [sunSide, model.triangles > this.#quality.mostForSky ? 0 : skySide]);
    this.#scene.add(model, this.#lights, this.#ground, ...(person ? [this.#figure] : []));
    this.#three.shadowMap.needsUpdate = true;
  }

  /** Draw a frame, at a share of the full resolution. */
  draw(camera, share) {
    const { clientWidth, clientHeight, width, height } = this.#three.domElement;
    const { leastRatio, pixels } = this.#quality;
    const ratio = share * Math.min(Math.max(devicePixelRatio, leastRatio), Math.sqrt(pixels / clientWidth / clientHeight));
    const size = [clientWidth, clientHeight].map((side) => Math.ceil(side * ratio));
    if (size[0] !== width || size[1] !== height) this.#three.setSize(...size, false);
    this.#three.render(this.#scene, camera);
  }
}
