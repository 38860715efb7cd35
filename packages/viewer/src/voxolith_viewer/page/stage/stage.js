// The stage: a scene and its camera, drawn here or, without a mesh, by the server.

import { FIRST_YAW, Orbit, Walker } from "./camera.js";
import { figureAt } from "./figure.js";
import { Frames } from "./frames.js";
import { Gestures } from "./gestures.js";
import { readGlb } from "./glb.js";
import { Floor, Terrain } from "./land.js";
import { boxAround, sizeOf, transformedBox } from "./maths.js";
import { Pictures } from "./pictures.js";
import { Renderer } from "./renderer.js";

// The camera stays while a model is tuned, so that a change of size shows. Past these it would lose the model.
const [LEAST_GROWTH, MOST_GROWTH] = [0.6, 1.15];
const NO_WEBGL = "This browser has no WebGL 2, so it cannot show a biome. You can still download it.";

const boxOf = (parts) => boxAround(parts.flatMap((part) => part.matrices.flatMap((m) => transformedBox(m, part.box))));

export class Stage {
  #canvas;
  #renderer;
  #pictures;
  #gestures;
  #frames = new Frames((share, seconds) => this.#draw(share, seconds));
  #scene = null;
  #options = { person: false, wind: false, walk: false };
  #orbit = null;
  #walker = null;
  #framed = {};

  constructor(canvas, image, onError) {
    this.#canvas = canvas;
    this.#renderer = Renderer.on(canvas);
    this.#pictures = new Pictures(image, onError);
    this.#gestures = new Gestures(canvas, this);
    new ResizeObserver(() => this.#redraw()).observe(canvas);
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.#renderer = Renderer.on(canvas);
      this.#load();
      this.#redraw();
    });
  }

  get camera() {
    return this.#walker ?? this.#orbit;
  }

  get aspect() {
    return (this.#canvas.clientWidth || 1) / (this.#canvas.clientHeight || 1);
  }

  /** The query that has the server draw what the orbiting camera sees. */
  get view() {
    return this.#orbit?.query(this.aspect) ?? {};
  }

  /** Make a scene of the server's answer for a design. One without `parts` is shown as pictures. */
  async read(design, { facts, file }) {
    const parts = file.size && this.#renderer ? await readGlb(file) : [];
    if (!facts.box && !parts.length) throw new Error(NO_WEBGL);
    const land = facts.box ? new Floor(facts.box) : new Terrain(boxOf(parts), facts.area, facts.heights);
    return { design, parts, land, sways: parts.some((part) => part.sway > 0) };
  }

  /** Show a scene, or with null nothing. `options` say whether there is a `person`, `wind` and a `walk`. */
  show(scene, options) {
    const isNew = scene !== this.#scene || options.person !== this.#options.person;
    [this.#scene, this.#options] = [scene, options];
    if (isNew) this.#load();
    if (scene) this.#aim();
    this.#redraw();
  }

  /** Bring the whole scene into view. */
  fit() {
    this.#framed = {};
    this.show(this.#scene, this.#options);
  }

  /** Follow a move of the camera. */
  moved() {
    this.#frames.moving();
    this.#askForPictures();
  }

  #figure() {
    return this.#options.person ? [figureAt(this.#scene.land.figurePlace, FIRST_YAW - 20)] : [];
  }

  #box() {
    return this.#options.person ? this.#scene.land.boxWithFigure : this.#scene.land.box;
  }

  #load() {
    const scene = this.#scene;
    if (!scene || scene.parts.length) this.#pictures.hide();
    if (!scene?.parts.length) this.#renderer?.hold([]);
    else this.#renderer?.hold([...scene.parts, ...this.#figure()], this.#box(), scene.land.under(this.#box()));
  }

  #aim() {
    const { design, land } = this.#scene;
    const [box, subject] = [this.#box(), JSON.stringify(design.subject)];
    const length = Math.max(...sizeOf(box));
    const isSame = subject === this.#framed.subject;
    const growth = length / this.#framed.length;
    const isCloseUp = isSame && this.#orbit.zoom > 1 && Math.abs(Math.log2(growth)) < 1;
    const isOutgrown = growth < LEAST_GROWTH || growth > MOST_GROWTH || this.#options.person !== this.#framed.person;
    if (!isSame || (isOutgrown && !isCloseUp)) {
      const angles = isSame ? { yaw: this.#orbit.yaw, pitch: this.#orbit.pitch } : {};
      this.#orbit = Object.assign(new Orbit(box, land instanceof Terrain), angles);
      this.#framed = { subject, length, person: this.#options.person };
    }
    if (!this.#options.walk) this.#walker = null;
    else if (this.#walker && isSame) this.#walker.land = land;
    else this.#walker = new Walker(land);
  }

  #redraw() {
    this.#frames.still();
    this.#askForPictures();
  }

  #askForPictures() {
    const scene = this.#scene;
    if (scene && !scene.parts.length) this.#pictures.follow({ ...scene.design.address, ...this.view });
  }

  #draw(share, seconds) {
    const { clientWidth, clientHeight } = this.#canvas;
    if (!this.camera || !clientWidth || !clientHeight) return false;
    const isSteered = this.#gestures.advance(seconds);
    if (isSteered) this.#askForPictures();
    if (this.#renderer) {
      const ratio = share * this.#renderer.pixelRatio(clientWidth * clientHeight);
      const [width, height] = [clientWidth, clientHeight].map((side) => Math.ceil(side * ratio));
      if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
      const air = { wind: Number(this.#options.wind), time: performance.now() / 1000 };
      this.#renderer.draw({ ...this.camera.lens(this.aspect), ...air });
    }
    return isSteered || this.#options.wind;
  }
}
