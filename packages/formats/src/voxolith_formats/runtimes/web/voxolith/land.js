// The maps of a world, and what they say of a place. Places are in the world's own metres.

import * as THREE from "three";
import { textureOf } from "./parcel.js";

const { clamp } = THREE.MathUtils;

const BEYOND = ["nothing", "mirror", "sea"];
const NO_WATER = -5e5; // and anything lower
const MOST_MIRRORS = 2; // to each side, that have plants

/** Gives the distance on the map from a place to a square. */
export function distanceTo({ x: alongX, z: alongZ }, x, z) {
  const gap = ({ low, length }, at) => Math.max(low - at, at - low - length, 0);
  return Math.hypot(gap(alongX, x), gap(alongZ, z));
}

export class Land {
  constructor({ facts, arrays }) {
    this.facts = facts;
    this.maps = arrays;
  }

  /** Gives what the shaders need to read the maps. */
  uniforms() {
    const { facts, maps } = this;
    return {
      heights: textureOf(maps.heights),
      waters: textureOf(maps.waters),
      coats: textureOf(maps.coats),
      covers: textureOf(maps.covers, THREE.LinearFilter),
      flows: textureOf(maps.flows, THREE.LinearFilter),
      crowns: textureOf(maps.crowns, THREE.LinearFilter),
      origin: facts.origin,
      area: facts.area,
      beyond: BEYOND.indexOf(facts.beyond),
      voxels_per_metre: facts.voxels_per_metre,
      water_color: facts.water_color,
    };
  }

  heightAt(x, z) {
    return this.#read(this.maps.heights.values, x, z);
  }

  /** Gives the height of the water's surface, or NaN where the land is dry. */
  waterAt(x, z) {
    const level = this.#read(this.maps.waters.values, x, z);
    return level > this.heightAt(x, z) ? level : NaN;
  }

  biomeAt(x, z) {
    return this.#coverAt(x, z, 3);
  }

  opennessAt(x, z) {
    return this.#coverAt(x, z, 2) / 255;
  }

  #coverAt(x, z, part) {
    const [column, row] = this.#onMap(x, z).map(Math.round);
    return this.maps.covers.values[4 * (row * (this.facts.area[0] + 1) + column) + part];
  }

  /**
   * Lists the squares of a grid over the map that come within reach of a place, those in its mirror images too, from
   * the nearest. Along `x` and `z`, each has its `low` end and `length`, and shows a place at `shift + way * place`.
   */
  squaresNear(x, z, reach, side) {
    const alongZ = this.#spansNear(1, z, reach, side);
    return this.#spansNear(0, x, reach, side)
      .flatMap((own) => alongZ.map((other) => ({ x: own, z: other })))
      .map((one) => ({ ...one, name: `${one.x.number}_${one.z.number}`, key: `${one.x.low},${one.z.low}` }))
      .filter((square) => distanceTo(square, x, z) < reach)
      .sort((first, second) => distanceTo(first, x, z) - distanceTo(second, x, z));
  }

  #spansNear(axis, place, reach, side) {
    const [start, size, spans] = [this.facts.origin[axis], this.facts.area[axis], []];
    const mirrors = this.facts.beyond === "mirror" ? MOST_MIRRORS : 0;
    for (let image = -mirrors; image <= mirrors; image++) {
      const way = image % 2 ? -1 : 1;
      const shift = way > 0 ? image * size : (image + 1) * size + 2 * start;
      const seen = (place - shift) * way - start;
      const first = Math.max(Math.floor((seen - reach) / side), 0);
      for (let number = first; number * side < Math.min(seen + reach, size); number++) {
        const length = Math.min(side, size - number * side);
        spans.push({ number, way, shift, length, low: shift + way * (start + number * side) - (way > 0 ? 0 : length) });
      }
    }
    return spans;
  }

  #onMap(...place) {
    return place.map((at, axis) => clamp(at - this.facts.origin[axis], 0, this.facts.area[axis]));
  }

  // Each square metre is two flat triangles, as it is drawn.
  #read(values, x, z) {
    const [place, width] = [this.#onMap(x, z), this.facts.area[0] + 1];
    const [column, row] = place.map((at, axis) => Math.min(Math.floor(at), this.facts.area[axis] - 1));
    const [right, far, first] = [place[0] - column, place[1] - row, row * width + column];
    const isSecond = right + far > 1;
    const [a, b, third] = [values[first + 1], values[first + width], values[isSecond ? first + width + 1 : first]];
    if (Math.min(a, b, third) < NO_WATER) return NaN;
    return third + (a - third) * (isSecond ? 1 - far : right) + (b - third) * (isSecond ? 1 - right : far);
  }
}
