// Many copies of one shape in one draw call, each with a few numbers of its own.

import * as THREE from "three";

const UNSEEN = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const FEWEST = 16;

export class Copies extends THREE.Mesh {
  #layout;
  #stride;
  #buffer;
  #count = 0;
  #isShadow;

  /** `layout` gives the size of each attribute of a copy. With a depth material, only the shadows are drawn. */
  constructor(shape, material, layout) {
    const geometry = Object.assign(new THREE.InstancedBufferGeometry(), { index: shape.index, instanceCount: 0 });
    Object.assign(geometry.attributes, shape.attributes);
    super(geometry, material.isMeshDepthMaterial ? UNSEEN : material);
    this.#isShadow = Boolean(material.isMeshDepthMaterial);
    this.#layout = Object.entries(layout);
    this.#stride = Object.values(layout).reduce((sum, size) => sum + size);
    this.#grow(FEWEST);
    this.customDepthMaterial = this.#isShadow ? material : undefined;
    this.castShadow = this.#isShadow;
    this.receiveShadow = !this.#isShadow;
    this.frustumCulled = this.visible = false;
  }

  empty() {
    this.#count = 0;
  }

  /** Adds a copy, whose numbers begin somewhere in an array. */
  put(numbers, start = 0) {
    if (this.#count === this.#buffer.count) this.#grow(2 * this.#count);
    const first = this.#stride * this.#count++;
    for (let place = 0; place < this.#stride; place++) this.#buffer.array[first + place] = numbers[start + place];
  }

  /** Draws the copies that have been put since it was emptied. */
  show() {
    this.visible = this.#count > 0;
    this.geometry.instanceCount = this.#isShadow ? 0 : this.#count;
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, this.#count * this.#stride);
    this.#buffer.needsUpdate = true;
  }

  onBeforeShadow() {
    this.geometry.instanceCount = this.#count;
  }

  onAfterShadow() {
    this.geometry.instanceCount = 0;
  }

  raycast() {} // its shape is made in a shader

  #grow(room) {
    const numbers = new Float32Array(room * this.#stride);
    if (this.#buffer) {
      numbers.set(this.#buffer.array);
      this.geometry.dispose(); // three.js would go on drawing at most as many as it first had room for
    }
    this.#buffer = new THREE.InstancedInterleavedBuffer(numbers, this.#stride).setUsage(THREE.DynamicDrawUsage);
    let offset = 0;
    for (const [name, size] of this.#layout) {
      this.geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(this.#buffer, size, offset));
      offset += size;
    }
  }
}

/** Gives a shape of quads that share no corners. */
export function quads(positions, uvs, normals = positions) {
  const indices = Uint32Array.from({ length: positions.length / 2 }, (_, place) => {
    return 4 * Math.floor(place / 6) + [0, 1, 2, 0, 2, 3][place % 6];
  });
  const attribute = (values, size) => new THREE.BufferAttribute(values, size);
  return {
    index: attribute(indices, 1),
    attributes: { position: attribute(positions, 3), normal: attribute(normals, 3), uv: attribute(uvs, 2) },
  };
}
