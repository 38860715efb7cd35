// Keys, mouse and touch, as a wish to move and turns of the head.

import * as THREE from "three";

const RADIANS_IN_PIXEL = 0.0025;
const TOUCH_TURNING = 2; // times as fast
const STICK_RADIUS = 50; // pixels. Beyond twice this, it hurries.
const ALIASES = { ArrowUp: "KeyW", ArrowLeft: "KeyA", ArrowDown: "KeyS", ArrowRight: "KeyD", ShiftRight: "ShiftLeft" };

export class Controls {
  /** Whether a click takes the mouse. Without that, it looks round by dragging. */
  takesMouse = true;

  #held = new Set();
  #pointers = new Map();

  /** `turn(yaw, pitch)` is called as the head turns, and a function of `commands` when its key is pressed. */
  constructor(canvas, turn, commands) {
    addEventListener("keydown", (event) => {
      const isForPage = event.target.matches("input, select") || (event.target.matches("button") && event.code === "Space");
      if (isForPage || event.ctrlKey || event.metaKey || event.altKey) return;
      this.#held.add(ALIASES[event.code] ?? event.code);
      if (!event.repeat) commands[event.code]?.();
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(ALIASES[code] ?? code));
    addEventListener("blur", () => this.#held.clear());
    for (const button of document.querySelectorAll("[data-key]")) {
      button.addEventListener("pointerdown", () => this.#held.add(button.dataset.key));
      button.addEventListener("pointerleave", () => this.#held.delete(button.dataset.key));
      button.addEventListener("pointerup", () => this.#held.delete(button.dataset.key));
    }
    this.#watchPointers(canvas, turn);
  }

  /** Where to go: right, up and back. */
  get wish() {
    const axis = (less, more) => this.#held.has(more) - this.#held.has(less);
    const [x, z] = this.#stick();
    return new THREE.Vector3(axis("KeyA", "KeyD") + x, axis("KeyC", "Space"), axis("KeyW", "KeyS") + z);
  }

  get isHurrying() {
    return this.#held.has("ShiftLeft") || Math.hypot(...this.#stick()) > 2;
  }

  #stick() {
    const stick = [...this.#pointers.values()].find(({ isStick }) => isStick);
    return stick ? [(stick.x - stick.fromX) / STICK_RADIUS, (stick.y - stick.fromY) / STICK_RADIUS] : [0, 0];
  }

  #watchPointers(canvas, turn) {
    canvas.addEventListener("pointerdown", ({ pointerId, pointerType, clientX: x, clientY: y }) => {
      this.#pointers.set(pointerId, { x, y, fromX: x, fromY: y, isStick: pointerType === "touch" && x < innerWidth / 2 });
    });
    addEventListener("pointermove", ({ pointerId, pointerType, clientX: x, clientY: y, movementX, movementY }) => {
      const pointer = this.#pointers.get(pointerId);
      const speed = -RADIANS_IN_PIXEL * (pointerType === "touch" ? TOUCH_TURNING : 1);
      if (document.pointerLockElement) turn(speed * movementX, speed * movementY);
      else if (pointer && !pointer.isStick) turn(speed * (x - pointer.x), speed * (y - pointer.y));
      if (pointer) Object.assign(pointer, { x, y });
    });
    addEventListener("pointerup", ({ pointerId, pointerType }) => {
      const pointer = this.#pointers.get(pointerId);
      const isClick = pointer && pointerType === "mouse" && Math.hypot(pointer.x - pointer.fromX, pointer.y - pointer.fromY) < 4;
      if (isClick && this.takesMouse) canvas.requestPointerLock()?.catch(() => {}); // dragging still works
      this.#pointers.delete(pointerId);
    });
    addEventListener("pointercancel", ({ pointerId }) => this.#pointers.delete(pointerId));
  }
}
