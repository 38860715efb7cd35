// The placements round the eye, which come and go a square of the map at a time.

import { distanceTo } from "./land.js";

/** The numbers of one copy: its anchor, the rise along x that it leans with, its quarter turns, and the rise along z. */
export const STRIDE = 6;

const LEAD = 24; // metres by which cells are loaded before they are needed
const AT_A_TIME = 4; // so that the nearest come first

export class Cells {
  #shelf;
  #land;
  #side;
  #loaded = new Map();

  constructor(shelf, land, side) {
    this.#shelf = shelf;
    this.#land = land;
    this.#side = side;
  }

  follow(eye, reach) {
    for (const [key, cell] of this.#loaded) {
      if (distanceTo(cell, eye.x, eye.z) > reach + 2 * LEAD) this.#loaded.delete(key);
    }
    const wanted = this.#land.squaresNear(eye.x, eye.z, reach + LEAD, this.#side);
    for (const square of wanted.filter(({ key }) => !this.#loaded.has(key)).slice(0, AT_A_TIME)) {
      const keep = (parcel) => this.#loaded.set(square.key, { ...square, copies: copiesOf(parcel, square) });
      this.#shelf.ask(`cells/${square.name}`, square.key, keep);
    }
  }

  /** Calls `visit(numbers, start)` for each copy of an asset near a place, and for some that are a little too far. */
  forEachNear(asset, x, z, reach, visit) {
    for (const cell of this.#loaded.values()) {
      const numbers = cell.copies.get(asset);
      if (!numbers || distanceTo(cell, x, z) > reach) continue;
      for (let start = firstFrom(numbers, x - reach); numbers[start] < x + reach; start += STRIDE) {
        if (Math.abs(numbers[start + 2] - z) < reach) visit(numbers, start);
      }
    }
  }
}

// Gives each asset's copies, in order of x, where the square shows them.
function copiesOf({ facts, arrays }, { x, z }) {
  const [places, poses, copies] = [arrays.places.values, arrays.poses.values, new Map()];
  let from = 0;
  for (const [asset, count] of facts.counts) {
    const numbers = new Float32Array(count * STRIDE);
    for (let copy = 0; copy < count; copy++, from += 3) {
      const anchor = [x.shift + x.way * places[from], places[from + 1], z.shift + z.way * places[from + 2]];
      const pose = [x.way * poses[from], poses[from + 1], z.way * poses[from + 2]];
      numbers.set([...anchor, ...pose], STRIDE * (x.way > 0 ? copy : count - 1 - copy));
    }
    copies.set(asset, numbers);
  }
  return copies;
}

function firstFrom(numbers, x) {
  let [low, high] = [0, numbers.length / STRIDE];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle * STRIDE] < x) low = middle + 1;
    else high = middle;
  }
  return low * STRIDE;
}
