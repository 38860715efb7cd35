// A body that walks, jumps, swims and flies in a world.

import * as THREE from "three";

const { clamp } = THREE.MathUtils;

export const EYE_HEIGHT = 1.7; // metres

const [WALKING, SWIMMING, FLYING, JUMP] = [4.5, 2.5, 18, 5.5]; // metres a second
const HURRY = 2.5; // times as fast
const GRAVITY = 16;
const GRIP = 12; // how quickly it reaches the speed that is asked for
const [RADIUS, HEIGHT, HIGHEST_STEP, AFLOAT] = [0.3, 1.8, 0.45, 1.3]; // metres
const STEEPEST = 1.25; // the rise over a metre
const TICK = 1 / 60; // seconds

export class Walker {
  feet = new THREE.Vector3();
  /** In radians. A yaw of 0 looks along -z. */
  look = new THREE.Euler(0, 0, 0, "YXZ");
  isFlying = false;

  #world;
  #velocity = new THREE.Vector3();
  #isStanding = false;

  constructor(world) {
    this.#world = world;
  }

  /** Stands at a place, on the ground or afloat. */
  standAt(x, z) {
    this.feet.set(x, Math.max(this.#world.heightAt(x, z), this.#world.waterAt(x, z) - AFLOAT || -Infinity), z);
    this.#velocity.set(0, 0, 0);
  }

  /** `wish` is where it wants to go, in its own axes. */
  move(wish, isHurrying, seconds) {
    const ahead = wish.clone().setY(0).clampLength(0, 1).multiplyScalar(isHurrying ? HURRY : 1);
    ahead.applyEuler(this.isFlying ? this.look : new THREE.Euler(0, this.look.y, 0));
    const ticks = Math.ceil(seconds / TICK);
    for (let tick = 0; tick < ticks; tick++) {
      this.#speedUp(ahead.clone(), wish.y, seconds / ticks);
      this.#advance(seconds / ticks);
    }
  }

  #speedUp(ahead, up, seconds) {
    const [velocity, grip] = [this.#velocity, Math.min(GRIP * seconds, 1)];
    const depth = this.#world.waterAt(this.feet.x, this.feet.z) - this.feet.y;
    if (this.isFlying) {
      velocity.lerp(ahead.setY(ahead.y + up).multiplyScalar(FLYING), grip);
    } else if (depth > AFLOAT - 0.2) {
      velocity.lerp(ahead.setY(up || clamp(depth - AFLOAT, -1, 0.5)).multiplyScalar(SWIMMING), grip);
    } else {
      const rising = this.#isStanding && up > 0 ? JUMP : velocity.y - GRAVITY * seconds;
      velocity.lerp(ahead.multiplyScalar(WALKING), grip).setY(rising);
    }
  }

  #advance(seconds) {
    const [feet, velocity, { origin, area }] = [this.feet, this.#velocity, this.#world];
    const [dx, dz] = [velocity.x * seconds, velocity.z * seconds];
    // Whatever is in the way, it tries to slip past to either side.
    for (const aside of [0, 0.7, -0.7, 1.3, -1.3]) {
      const [cos, sin] = [Math.cos(aside), Math.sin(aside)];
      const x = clamp(feet.x + cos * (cos * dx - sin * dz), origin[0], origin[0] + area[0]);
      const z = clamp(feet.z + cos * (sin * dx + cos * dz), origin[1], origin[1] + area[1]);
      if (this.isFlying || this.#canEnter(x, z)) {
        feet.set(x, feet.y, z);
        break;
      }
    }
    const floor = this.isFlying ? this.#world.heightAt(feet.x, feet.z) + 0.3 - EYE_HEIGHT : this.#floor();
    const reach = this.#isStanding && velocity.y <= 0 && !this.isFlying ? HIGHEST_STEP : 0;
    feet.y += velocity.y * seconds;
    this.#isStanding = feet.y <= floor + reach;
    if (this.#isStanding) [feet.y, velocity.y] = [floor, 0];
  }

  #canEnter(x, z) {
    const { feet } = this;
    const isBlocked = (...place) =>
      this.#world.solidsAt(...place, RADIUS).some(([low, top]) => top > feet.y + HIGHEST_STEP && low < feet.y + HEIGHT);
    const isTooSteep = this.#world.heightAt(x, z) - feet.y > STEEPEST * Math.hypot(x - feet.x, z - feet.z) + 1e-6;
    return !isTooSteep && (!isBlocked(x, z) || isBlocked(feet.x, feet.z)); // one who landed in a trunk may leave it
  }

  #floor() {
    const { x, y, z } = this.feet;
    const tops = this.#world.solidsAt(x, z, RADIUS).map(([, top]) => top);
    return Math.max(this.#world.heightAt(x, z), ...tops.filter((top) => top <= y + HIGHEST_STEP));
  }
}
