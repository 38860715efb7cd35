// Moving a camera by pointer, by touch and by keyboard.

import { Walker } from "./camera.js";

const KEYS = {
  ArrowLeft: [-1, 0], KeyA: [-1, 0], ArrowRight: [1, 0], KeyD: [1, 0],
  ArrowUp: [0, -1], KeyW: [0, -1], ArrowDown: [0, 1], KeyS: [0, 1],
};
const ZOOM_KEYS = { "+": 1.25, "=": 1.25, "-": 0.8 };
const SCREENS_PER_SECOND = 0.45;
const METRES_PER_SECOND = 4;
const TAP = 0.08; // the seconds that one press of a key stands for
const WHEEL_PIXELS = [1, 30, 400]; // in a unit of each `deltaMode`

export class Gestures {
  #stage;
  #pointers = new Map();
  #held = new Set();
  #isShifted = false;

  /** `stage` has a `camera`, an `aspect`, and `moved()` to call after a move. */
  constructor(element, stage) {
    this.#stage = stage;
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
    });
    element.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
    element.addEventListener("pointermove", (event) => this.#drag(event, element.clientHeight));
    element.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    element.addEventListener("keydown", (event) => this.#press(event));
    element.addEventListener("keyup", (event) => this.#held.delete(event.code));
    element.addEventListener("blur", () => this.#held.clear());
  }

  /** Move by the keys that are held down, and tell whether any are. */
  advance(seconds) {
    for (const code of this.#held) this.#steer(code, seconds);
    return this.#held.size > 0;
  }

  #drag(event, height) {
    const { camera, aspect } = this.#stage;
    const last = this.#pointers.get(event.pointerId);
    if (!last || !camera) return;
    this.#pointers.set(event.pointerId, event);
    const [across, down] = [(event.clientX - last.clientX) / height, (event.clientY - last.clientY) / height];
    const other = [...this.#pointers.values()].find((one) => one !== event);
    if (other) {
      const gap = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
      camera.approach(gap(event) / gap(last));
      camera.pan(across / 2, down / 2, aspect);
    } else if (event.shiftKey || event.buttons > 1) camera.pan(across, down, aspect);
    else camera.turn(across, down);
    this.#stage.moved();
  }

  #scroll(event) {
    event.preventDefault();
    // A pinch on a touchpad comes as small turns of the wheel, with Ctrl.
    this.#stage.camera?.approach(Math.exp(-event.deltaY * WHEEL_PIXELS[event.deltaMode] * (event.ctrlKey ? 0.01 : 0.0015)));
    this.#stage.moved();
  }

  #press(event) {
    this.#isShifted = event.shiftKey;
    if (event.ctrlKey || event.metaKey || event.altKey || !this.#stage.camera) return;
    if (event.key in ZOOM_KEYS) this.#stage.camera.approach(ZOOM_KEYS[event.key]);
    else if (!(event.code in KEYS)) return;
    else if (!this.#held.has(event.code)) {
      this.#held.add(event.code);
      this.#steer(event.code, TAP);
    }
    event.preventDefault();
    this.#stage.moved();
  }

  #steer(code, seconds) {
    const { camera, aspect } = this.#stage;
    const [across, down] = KEYS[code].map((part) => part * seconds);
    if (camera instanceof Walker) {
      const pace = METRES_PER_SECOND * (this.#isShifted ? 3 : 1);
      if (across && code.startsWith("Arrow")) camera.turn(-2.5 * across * SCREENS_PER_SECOND, 0);
      else camera.step(across * pace, -down * pace);
    } else if (this.#isShifted) camera?.pan(-across * SCREENS_PER_SECOND, -down * SCREENS_PER_SECOND, aspect);
    else camera?.turn(-across * SCREENS_PER_SECOND, -down * SCREENS_PER_SECOND);
  }
}
