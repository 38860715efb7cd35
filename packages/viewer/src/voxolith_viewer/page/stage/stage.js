// The stage: a scene and its camera, drawn here or, without a mesh, by the server.

import { Orbit, Walker } from "./camera.js";
import { Floor, longestSideOf } from "./floor.js";
import { Frames } from "./frames.js";
import { Keys } from "./keys.js";
import { Model } from "./model.js";
import { Pictures } from "./pictures.js";
import { Renderer } from "./renderer.js";

// The camera stays while a model is tuned, so that a change of size shows. Past these it would lose the model.
const [LEAST_GROWTH, MOST_GROWTH] = [0.6, 1.15];
const CLOSE_UP = 1.01; // the zoom from which the user has chosen to see only a part

export class Stage {
  #canvas;
  #renderer;
  #pictures;
  #keys;
  #orbit;
  #walker;
  #frames = new Frames((share, seconds) => this.#draw(share, seconds));
  #scene = null;
  #options = { person: false, wind: false, walk: false };
  #framed = {};

  constructor(canvas, image, onError) {
    this.#canvas = canvas;
    this.#renderer = Renderer.on(canvas);
    this.#pictures = new Pictures(image, onError);
    this.#keys = new Keys(canvas, this);
    [this.#orbit, this.#walker] = [Orbit, Walker].map((Rig) => new Rig(canvas, () => this.moved()));
    new ResizeObserver(() => this.#reshape()).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => (this.#load(), this.#redraw()));
  }

  /** The camera, and what moves it. */
  get rig() {
    return this.#options.walk ? this.#walker : this.#orbit;
  }

  /** The query that has the server draw what the stage shows. */
  get view() {
    return this.#scene ? this.rig.query : {};
  }

  /** Make a scene of the server's answer for a design. One without a `model` is shown as pictures. */
  async read(design, { facts, file }) {
    const model = file.size && this.#renderer ? await Model.read(file) : null;
    return { design, model, floor: new Floor(facts.box) };
  }

  /** Show a scene, or with null nothing. `options` say whether there is a `person`, `wind` and a `walk`. */
  show(scene, options) {
    const isNew = scene !== this.#scene || options.person !== this.#options.person;
    const wasWalking = this.#options.walk;
    [this.#scene, this.#options] = [scene, options];
    for (const rig of [this.#orbit, this.#walker]) rig.controls.enabled = rig === this.rig;
    if (isNew) this.#load();
    if (scene) this.#aim(wasWalking);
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

  #box() {
    return this.#options.person ? this.#scene.floor.boxWithFigure : this.#scene.floor.box;
  }

  #load() {
    const { model = null, floor } = this.#scene ?? {};
    if (!this.#scene || model) this.#pictures.hide();
    this.#renderer?.hold(model, model ? { floor, box: this.#box(), person: this.#options.person } : {});
  }

  #aim(wasWalking) {
    const { design, floor } = this.#scene;
    const [subject, length] = [JSON.stringify(design.subject), longestSideOf(this.#box())];
    const isSame = subject === this.#framed.subject;
    const growth = length / this.#framed.length;
    const isCloseUp = isSame && this.#orbit.zoom > CLOSE_UP && Math.abs(Math.log2(growth)) < 1;
    const isOutgrown = growth < LEAST_GROWTH || growth > MOST_GROWTH || this.#options.person !== this.#framed.person;
    if (!isSame || (isOutgrown && !isCloseUp)) {
      this.#orbit.frame(this.#box(), { keepsAngles: isSame });
      this.#framed = { subject, length, person: this.#options.person };
    }
    this.#walker.floor = floor;
    if (this.#options.walk && wasWalking && isSame) this.#walker.follow();
    else if (this.#options.walk) this.#walker.start();
  }

  #reshape() {
    const { clientWidth, clientHeight } = this.#canvas;
    if (!clientWidth || !clientHeight) return;
    for (const rig of [this.#orbit, this.#walker]) rig.reshape(clientWidth / clientHeight);
    this.#redraw();
  }

  #redraw() {
    this.#frames.still();
    this.#askForPictures();
  }

  #askForPictures() {
    const scene = this.#scene;
    if (scene && !scene.model) this.#pictures.follow({ ...scene.design.address, ...this.view });
  }

  #draw(share, seconds) {
    if (!this.#canvas.clientWidth || !this.#canvas.clientHeight) return false;
    const isSteered = this.#keys.advance(seconds);
    this.#scene?.model?.blow(Number(this.#options.wind), performance.now() / 1000);
    this.#renderer?.draw(this.rig.camera, share);
    return isSteered || this.#options.wind;
  }
}
