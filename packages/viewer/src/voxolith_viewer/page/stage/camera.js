// Two ways to move a camera: round a model, and on foot. Y is up, and a yaw is in degrees from +z toward +x.

import { MathUtils, OrbitControls, PerspectiveCamera, Vector3 } from "three";

const { clamp, degToRad, radToDeg } = MathUtils;

export const FIRST_YAW = 35;
const [FOV, WALKING_FOV] = [30, 60];
const FRAME_FILL = 0.92;
const [LEAST_ZOOM, MOST_ZOOM] = [0.1, 200];
const TURNS_PER_SCREEN = 0.6;
const WHEEL_SPEED = 3;
const KEY_TURN = 1.7; // radians a second
const KEY_PAN = 350; // pixels a second
const [EYE_HEIGHT, LOOK_AHEAD] = [1.7, 5]; // metres
const [WALK, RUN] = [4, 12]; // metres a second

export const directionOf = (yaw, pitch = 0) => new Vector3().setFromSphericalCoords(1, degToRad(90 - pitch), degToRad(yaw));

/** A camera that follows the pointer on a canvas while its `controls` are enabled. */
class Rig {
  constructor(canvas, fov, onMove) {
    this.camera = new PerspectiveCamera(fov);
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), { enabled: false, zoomSpeed: WHEEL_SPEED });
    this.controls.addEventListener("change", () => (this.follow(), onMove()));
  }

  get yaw() {
    return radToDeg(this.controls.getAzimuthalAngle());
  }

  get pitch() {
    return 90 - radToDeg(this.controls.getPolarAngle());
  }

  /** The query that has the server draw this view. */
  get query() {
    const { fov, position, aspect } = this.camera;
    const view = { yaw: this.yaw, pitch: this.pitch, fov, ...position, aspect: clamp(aspect, 0.05, 20) };
    return Object.fromEntries(Object.entries(view).map(([key, value]) => [`view.${key}`, Number(value.toFixed(4))]));
  }

  setLens(lens) {
    Object.assign(this.camera, lens).updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }
}

export class Orbit extends Rig {
  /** Half the width and half the height of what must fit, in metres. */
  #half = [1, 1];

  constructor(canvas, onMove) {
    super(canvas, FOV, onMove);
    Object.assign(this.controls, { zoomToCursor: true, rotateSpeed: TURNS_PER_SCREEN, maxPolarAngle: degToRad(150) });
  }

  /** At 1, the whole box is in frame. */
  get zoom() {
    return this.#fittingDistance() / this.controls.getDistance();
  }

  /** Frame a box. A flat one is seen from higher up. */
  frame(box, { keepsAngles }) {
    const size = box.getSize(new Vector3());
    // Models are rounder than their boxes, so the upright cylinder inside the box is what must fit.
    const radius = (1.08 * Math.max(size.x, size.z)) / 2;
    const pitch = size.y < radius ? 30 : 16;
    this.#half = [radius, (size.y / 2) * Math.cos(degToRad(pitch)) + radius * Math.sin(degToRad(pitch))];
    box.getCenter(this.controls.target);
    this.#standBack(keepsAngles ? directionOf(this.yaw, this.pitch) : directionOf(FIRST_YAW, pitch), 1);
  }

  reshape(aspect) {
    const { zoom } = this;
    this.setLens({ aspect });
    this.#standBack(directionOf(this.yaw, this.pitch), zoom);
  }

  /** Move as a key does in some seconds, which are negative for left and up. */
  steer([across, down], { isShifted }) {
    if (isShifted) return this.controls.pan(-across * KEY_PAN, -down * KEY_PAN);
    this.controls.rotateLeft(-across * KEY_TURN);
    this.controls.rotateUp(-down * KEY_TURN);
  }

  follow() {
    const distance = this.controls.getDistance();
    this.setLens({ near: distance / 30, far: distance + 50 * Math.hypot(...this.#half) });
  }

  #standBack(direction, zoom) {
    const distance = this.#fittingDistance();
    Object.assign(this.controls, { minDistance: distance / MOST_ZOOM, maxDistance: distance / LEAST_ZOOM });
    this.camera.position.copy(this.controls.target).addScaledVector(direction, distance / zoom);
    this.controls.update();
    this.follow();
  }

  #fittingDistance() {
    const [radius, upward] = this.#half;
    return Math.max(upward, radius / this.camera.aspect) / (FRAME_FILL * Math.tan(degToRad(FOV) / 2)) + 0.3 * radius;
  }
}

/** Its controls circle a point ahead. The eye is then put back on the ground, so they turn the head instead. */
export class Walker extends Rig {
  floor = null;
  #place = new Vector3();
  #ahead = new Vector3();

  constructor(canvas, onMove) {
    super(canvas, WALKING_FOV, onMove);
    const limits = { minPolarAngle: degToRad(5), maxPolarAngle: degToRad(175) };
    Object.assign(this.controls, { rotateSpeed: -TURNS_PER_SCREEN / 3, screenSpacePanning: false, ...limits });
  }

  start() {
    this.#place.copy(this.floor.walkingPlace);
    this.#stand(directionOf(FIRST_YAW, -4));
    this.controls.update();
  }

  reshape(aspect) {
    this.setLens({ aspect });
  }

  steer([across, down], { isShifted, isArrow }) {
    if (across && isArrow) return this.controls.rotateLeft(across * KEY_TURN);
    const step = directionOf(this.yaw + 90).multiplyScalar(across).addScaledVector(directionOf(this.yaw), down);
    this.#place.addScaledVector(step, isShifted ? RUN : WALK);
    this.follow();
  }

  /** Take a pan or a zoom for a step. */
  follow() {
    const { target } = this.controls;
    this.#place.add(target).sub(this.#ahead).addScaledVector(directionOf(this.yaw), this.controls.getDistance() - LOOK_AHEAD);
    this.#stand(this.camera.position.clone().sub(target).normalize());
  }

  #stand(back) {
    this.camera.position.copy(this.#place).setY(this.floor.middle.y + EYE_HEIGHT);
    this.controls.target.copy(this.#ahead.copy(this.camera.position).addScaledVector(back, -LOOK_AHEAD));
    this.setLens({ near: 0.1, far: 1000 });
  }
}
