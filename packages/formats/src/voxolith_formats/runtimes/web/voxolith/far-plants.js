// Trees and large rocks out to the horizon, as portraits. Each block of them is one draw call.

import * as THREE from "three";
import { Copies } from "./copies.js";
import { distanceTo } from "./land.js";
import { textureOf } from "./parcel.js";
import * as recipes from "./recipes.js";

const HORIZON = 1800; // metres
const COLUMNS = 7; // in a parcel's rows
const TALLEST = 50; // metres
const AT_A_TIME = 4;

export class FarPlants extends THREE.Group {
  #shelf;
  #land;
  #materials;
  #side;
  #material;
  #blocks = new Map();

  constructor(shelf, land, materials, side) {
    super();
    this.#shelf = shelf;
    this.#land = land;
    this.#materials = materials;
    this.#side = side;
  }

  follow({ eye, frustum, quality }) {
    const reach = HORIZON * quality;
    if (!this.#shelf.isBusy) this.#loadMore(eye, reach); // what is near comes first
    if (!this.#material) return;
    this.#material.userData.nearer.value = quality;
    this.#material.userData.horizon.value = reach;
    for (const [key, { square, box, copies }] of this.#blocks) {
      const away = distanceTo(square, eye.x, eye.z);
      copies.visible = away < reach && frustum.intersectsBox(box);
      if (away > reach + this.#side) {
        copies.removeFromParent().geometry.dispose();
        this.#blocks.delete(key);
      }
    }
  }

  #loadMore(eye, reach) {
    if (!this.#material) {
      this.#shelf.ask("album", "album", ({ arrays }) => {
        const album = textureOf(arrays.album, THREE.LinearFilter);
        Object.assign(album, { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter });
        this.#material = this.#materials.lit(recipes.FAR, { album, nearer: 1, horizon: reach });
      });
      return;
    }
    const wanted = this.#land.squaresNear(eye.x, eye.z, reach, this.#side);
    for (const square of wanted.filter(({ key }) => !this.#blocks.has(key)).slice(0, AT_A_TIME)) {
      this.#shelf.ask(`blocks/${square.name}`, `far ${square.key}`, ({ arrays }) => this.#addBlock(square, arrays.rows));
    }
  }

  #addBlock(square, { values }) {
    const { x, z } = square;
    const copies = new Copies(new THREE.PlaneGeometry(), this.#material, { anchor: 3, facts: 4 });
    for (let start = 0; start < values.length; start += COLUMNS) {
      values[start] = x.shift + x.way * values[start];
      values[start + 2] = z.shift + z.way * values[start + 2];
      copies.put(values, start);
    }
    copies.show();
    const { lowest, highest } = this.#land.facts;
    const box = new THREE.Box3().setFromArray([x.low, lowest, z.low, x.low + x.length, highest, z.low + z.length]);
    this.#blocks.set(square.key, { square, box: box.expandByScalar(TALLEST), copies });
    this.add(copies);
  }
}
