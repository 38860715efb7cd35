// Two cameras with the same moves: one goes round a model, and one walks on the ground.

import { axesOf, clamp, directionOf, middleOf, moved, multiply, perspective, radians, sizeOf, viewMatrix } from "./maths.js";

export const FIRST_YAW = 35;
const FOV = 30; // as in _pictures.py
const WALKING_FOV = 60;
const FRAME_FILL = 0.92;
const [LEAST_ZOOM, MOST_ZOOM] = [0.1, 200];
const EYE_HEIGHT = 1.7; // metres
const DEGREES_PER_SCREEN = 220;
const METRES_PER_SCREEN = 6;

export class Orbit {
  yaw = FIRST_YAW;
  pitch = 16;
  /** At 1, the whole box is in frame. */
  zoom = 1;
  #box;

  /** Frame a box. A landscape fills its box to the corners, and is seen from higher up. */
  constructor(box, isLand = false) {
    this.#box = box;
    this.target = middleOf(box);
    const [width, height, depth] = sizeOf(box);
    // Models are rounder than their boxes, so the upright cylinder inside the box is what must fit.
    this.radius = (isLand ? 0.86 * Math.hypot(width, depth) : 1.08 * Math.max(width, depth)) / 2;
    if (isLand) this.target[1] = box[0][1] + height / 8; // most of what is above that is air
    if (isLand || height < this.radius) this.pitch = 30;
    const pitch = radians(this.pitch);
    this.upward = (height / 2) * Math.cos(pitch) + this.radius * Math.sin(pitch);
  }

  /** Turn by a drag, in heights of the screen. */
  turn(across, down) {
    this.yaw = (this.yaw - across * DEGREES_PER_SCREEN) % 360;
    this.pitch = clamp(this.pitch + down * DEGREES_PER_SCREEN, -60, 89);
  }

  pan(across, down, aspect) {
    const [right, up] = axesOf(this.yaw, this.pitch);
    const metres = 2 * this.#distance(aspect) * Math.tan(radians(FOV) / 2);
    this.target = moved(moved(this.target, right, -across * metres), up, down * metres);
  }

  approach(factor) {
    this.zoom = clamp(this.zoom * factor, LEAST_ZOOM, MOST_ZOOM);
  }

  /** Give the `eye` and the matrix `toScreen`. */
  lens(aspect) {
    const [axes, distance] = [axesOf(this.yaw, this.pitch), this.#distance(aspect)];
    const eye = moved(this.target, axes[2], distance);
    const far = distance + 20 * Math.hypot(...sizeOf(this.#box));
    return { eye, toScreen: multiply(perspective(FOV, aspect, distance / 30, far), viewMatrix(axes, eye)) };
  }

  /** Give the query that has the server draw this view. */
  query(aspect) {
    const [x, y, z] = this.target;
    const view = { yaw: this.yaw, pitch: this.pitch, zoom: this.zoom, x, y, z, aspect: clamp(aspect, 0.05, 20) };
    return Object.fromEntries(Object.entries(view).map(([key, value]) => [`view.${key}`, value]));
  }

  #distance(aspect) {
    const slope = FRAME_FILL * Math.tan(radians(FOV) / 2);
    return (Math.max(this.upward, this.radius / aspect) / slope + 0.3 * this.radius) / this.zoom;
  }
}

export class Walker {
  yaw = FIRST_YAW;
  pitch = -4;
  #place;

  /** Stand on a `Floor` or a `Terrain`. */
  constructor(land) {
    [this.#place, this.land] = [land.walkingPlace, land];
  }

  turn(across, down) {
    this.yaw += (across * DEGREES_PER_SCREEN) / 3;
    this.pitch = clamp(this.pitch - (down * DEGREES_PER_SCREEN) / 3, -85, 85);
  }

  pan(across, down) {
    this.step(-across * METRES_PER_SCREEN, down * METRES_PER_SCREEN);
  }

  approach(factor) {
    this.step(0, Math.log(factor) * METRES_PER_SCREEN);
  }

  /** Go some metres to the right, and ahead. */
  step(right, ahead) {
    const aside = moved(this.#place, directionOf(this.yaw + 90, 0), right);
    this.#place = this.land.within(moved(aside, directionOf(this.yaw, 0), -ahead));
  }

  lens(aspect) {
    const eye = this.#place.with(1, this.land.heightAt(this.#place) + EYE_HEIGHT);
    const view = viewMatrix(axesOf(this.yaw, this.pitch), eye);
    return { eye, toScreen: multiply(perspective(WALKING_FOV, aspect, 0.1, 1000), view) };
  }
}
