// Moving a camera by keyboard.

const KEYS = {
  ArrowLeft: [-1, 0], KeyA: [-1, 0], ArrowRight: [1, 0], KeyD: [1, 0],
  ArrowUp: [0, -1], KeyW: [0, -1], ArrowDown: [0, 1], KeyS: [0, 1],
};
const ZOOM_KEYS = { "+": 0.8, "=": 0.8, "-": 1.25 };
const TAP = 0.08; // the seconds that one press of a key stands for

export class Keys {
  #stage;
  #held = new Set();
  #isShifted = false;

  /** `stage` has a `rig`, and `moved()` to call after a move. */
  constructor(element, stage) {
    this.#stage = stage;
    element.addEventListener("keydown", (event) => this.#press(event));
    element.addEventListener("keyup", (event) => this.#held.delete(event.code));
    element.addEventListener("blur", () => this.#held.clear());
  }

  /** Move by the keys that are held down, and tell whether any are. */
  advance(seconds) {
    for (const code of this.#held) this.#steer(code, seconds);
    return this.#held.size > 0;
  }

  #press(event) {
    this.#isShifted = event.shiftKey;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ZOOM_KEYS) this.#stage.rig.controls.dollyIn(ZOOM_KEYS[event.key]);
    else if (!(event.code in KEYS)) return;
    else if (!this.#held.has(event.code)) {
      this.#held.add(event.code);
      this.#steer(event.code, TAP);
    }
    event.preventDefault();
    this.#stage.moved();
  }

  #steer(code, seconds) {
    const how = { isShifted: this.#isShifted, isArrow: code.startsWith("Arrow") };
    this.#stage.rig.steer(KEYS[code].map((part) => part * seconds), how);
  }
}
