// Land, grass, debris and water, drawn from maps in blocks that follow the eye.

import * as THREE from "three";
import { Copies, quads } from "./copies.js";
import { mirrorScreenIn } from "./mirror.js";
import * as recipes from "./recipes.js";

export const HORIZON = 3000; // metres

const SQUARES = 32; // along a side of a block, of the smooth sheet or of columns
const RING_BLOCKS = 3; // the fewest that a ring has between the eye and its edge
const RINGS = Math.ceil(Math.log2(HORIZON / (RING_BLOCKS * SQUARES))) + 1;
const [LEAST_COLUMNS_REACH, COLUMNS_REACH] = [128, 200]; // voxels
const MOST_COLUMNS_REACH = 48; // metres
const SWARD_REACH = 20; // metres
const FAR_SWARD = 3; // as in ground.gdshaderinc
const SWARD_BLOCK = 4; // metres
const TUFTS_IN_METRE = 7; // as in sward.gdshaderinc
const DEBRIS_IN_METRE = 3; // as in debris.gdshaderinc
const ROCKS_REACH = 2.6; // as there too
const ROCKS_STRETCH = 3;
const WATER_REACH = 80; // metres, as in ground.gdshaderinc

export class Ground extends THREE.Group {
  #land;
  #uniforms;
  #layers;

  constructor(land, materials) {
    super();
    this.#land = land;
    this.#uniforms = Object.assign(materials.uniforms, {
      columns_reach: { value: 0 },
      sward_reach: { value: SWARD_REACH },
    });
    const copies = (shape, material) => new Copies(shape, material, { block: 3 });
    this.#layers = {
      columns: copies(steps(), materials.lit(recipes.COLUMNS)),
      sward: copies(tufts(), materials.lit(recipes.SWARD)),
      debris: copies(boxes(), materials.lit(recipes.DEBRIS)),
      sheet: copies(grid(SQUARES), materials.lit(recipes.SHEET)),
      water: copies(grid(SQUARES), materials.lit(recipes.WATER, { screen: null, has_screen: false })),
      rockShadows: copies(boxes(), materials.shadow(recipes.DEBRIS_SHADOW)),
    };
    mirrorScreenIn(this.#layers.water);
    this.add(...Object.values(this.#layers));
  }

  follow({ eye, frustum, quality }) {
    const { columns, sward, debris, sheet, water, rockShadows } = this.#layers;
    const { lowest, highest, voxels_per_metre: scale } = this.#land.facts;
    const box = new THREE.Box3();
    const putIfSeen = (layer, { x, z, side }, square = 1) => {
      box.min.set(x, lowest - 4, z);
      box.max.set(x + side, highest + 1, z + side);
      box.expandByScalar(0.6 * Math.min(square, ROCKS_STRETCH)); // what stands on a block may lean out of it
      if (frustum.intersectsBox(box)) layer.put([x, z, square]);
    };
    this.#uniforms.sward_reach.value = SWARD_REACH * quality;
    const voxels = Math.max(LEAST_COLUMNS_REACH, COLUMNS_REACH * quality);
    this.#uniforms.columns_reach.value = Math.min(voxels / scale, MOST_COLUMNS_REACH);
    this.children.forEach((layer) => layer.empty());
    for (const block of disc(eye, SQUARES / scale, this.#uniforms.columns_reach.value)) putIfSeen(columns, block);
    for (const stretch of [1, FAR_SWARD]) {
      for (const block of disc(eye, SWARD_BLOCK * stretch, SWARD_REACH * quality * stretch)) putIfSeen(sward, block, stretch);
    }
    for (const block of disc(eye, SWARD_BLOCK, SWARD_REACH * quality)) putIfSeen(debris, block);
    for (const block of disc(eye, SWARD_BLOCK * ROCKS_STRETCH, SWARD_REACH * quality * ROCKS_REACH)) {
      putIfSeen(debris, block, ROCKS_STRETCH);
      putIfSeen(rockShadows, block, ROCKS_STRETCH);
    }
    for (let ring = 0; ring < RINGS; ring++) {
      for (const block of blocksOfRing(eye, ring)) putIfSeen(sheet, block, 2 ** ring);
    }
    for (const block of blocks(eye, SQUARES, WATER_REACH)) putIfSeen(water, block);
    this.children.forEach((layer) => layer.show());
  }
}

/** Gives the blocks that come within reach of the eye along x and along z, each with its gaps from it. */
function* blocks(eye, side, reach) {
  const gap = (low, at) => Math.max(low - at, at - low - side, 0);
  for (let column = Math.floor((eye.x - reach) / side); column * side < eye.x + reach; column++) {
    for (let row = Math.floor((eye.z - reach) / side); row * side < eye.z + reach; row++) {
      const [x, z] = [column * side, row * side];
      yield { x, z, side, gaps: [gap(x, eye.x), gap(z, eye.z)] };
    }
  }
}

function disc(eye, side, reach) {
  return [...blocks(eye, side, reach)].filter(({ gaps }) => Math.hypot(...gaps) < reach);
}

// A ring is the quarters of the next ring's innermost blocks, without those that a finer ring takes.
function* blocksOfRing(eye, ring) {
  const side = SQUARES * 2 ** ring;
  const taken = new Set(ring ? [...blocks(eye, side, (RING_BLOCKS * side) / 2)].map(({ x, z }) => `${x},${z}`) : []);
  for (const whole of blocks(eye, 2 * side, RING_BLOCKS * side)) {
    for (const x of [whole.x, whole.x + side]) {
      for (const z of [whole.z, whole.z + side]) if (!taken.has(`${x},${z}`)) yield { x, z, side };
    }
  }
}

function grid(squares) {
  const plane = new THREE.PlaneGeometry(squares, squares, squares, squares);
  return plane.rotateX(-Math.PI / 2).translate(squares / 2, 0, squares / 2);
}

// A quad between the corners of four columns is left out. It has no area, and a pixel of it would have no place.
function steps() {
  const side = 2 * SQUARES, whole = grid(side);
  const isKept = (quad) => quad % 2 || Math.floor(quad / side) % 2;
  return whole.setIndex([...whole.index.array].filter((_, place) => isKept(Math.floor(place / 6))));
}

function tufts() {
  const [count, positions, uvs] = [SWARD_BLOCK * TUFTS_IN_METRE, [], []];
  for (let tuft = 0; tuft < count * count; tuft++) {
    for (const side of [[0, 0], [1, 0], [1, 1], [0, 1]]) {
      positions.push(tuft % count, 0, Math.floor(tuft / count));
      uvs.push(...side);
    }
  }
  return quads(new Float32Array(positions), new Float32Array(uvs));
}

function boxes() {
  const [count, box, positions] = [SWARD_BLOCK * DEBRIS_IN_METRE, new THREE.BoxGeometry(0.5, 0.5, 0.5).toNonIndexed(), []];
  for (let piece = 0; piece < count * count; piece++) {
    positions.push(...box.clone().translate(piece % count, 0, Math.floor(piece / count)).attributes.position.array);
  }
  const corners = new THREE.Float32BufferAttribute(positions, 3);
  return { index: null, attributes: { position: corners, normal: corners } };
}
