// The files of a world's data. Each holds some facts, and some arrays of bytes or of floats.

import * as THREE from "three";

const FORMATS = [THREE.RedFormat, THREE.RGFormat, THREE.RGBFormat, THREE.RGBAFormat];
const RETRY_AFTER = 5000; // milliseconds

export async function fetchOk(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: the server answered ${response.status}.`);
  return response;
}

export async function readParcel(url) {
  const stream = (await fetchOk(url)).body.pipeThrough(new DecompressionStream("deflate"));
  const bytes = await new Response(stream).arrayBuffer();
  const first = 4 + new DataView(bytes).getUint32(0, true);
  const heading = JSON.parse(new TextDecoder().decode(bytes.slice(4, first)));
  const arrays = {};
  for (const [name, { start, size, shape, is_float: isFloat }] of Object.entries(heading.arrays)) {
    const own = bytes.slice(first + start, first + start + size);
    arrays[name] = { values: isFloat ? new Float32Array(own) : new Uint8Array(own), shape };
  }
  return { facts: heading.facts, arrays };
}

export function textureOf({ values, shape: [height, width, channels = 1] }, filter = THREE.NearestFilter) {
  const type = values instanceof Float32Array ? THREE.FloatType : THREE.UnsignedByteType;
  const texture = new THREE.DataTexture(values, width, height, FORMATS[channels - 1], type);
  return Object.assign(texture, { minFilter: filter, magFilter: filter, needsUpdate: true });
}

/** Loads parcels while frames go on being drawn. */
export class Shelf {
  #folder;
  #onError;
  #loading = new Map();
  #failedAt = new Map();

  constructor(folder, onError) {
    this.#folder = folder;
    this.#onError = onError;
  }

  get isBusy() {
    return this.#loading.size > 0;
  }

  read(name) {
    return readParcel(new URL(`${name.split("/").map(encodeURIComponent).join("/")}.bin`, this.#folder));
  }

  /** Has a parcel loaded and passed to `use`, unless that is under way for the same `purpose`. */
  ask(name, purpose, use) {
    if (this.#loading.has(purpose) || performance.now() < this.#failedAt.get(name) + RETRY_AFTER) return;
    const loading = this.read(name).then(use).catch((error) => {
      this.#failedAt.set(name, performance.now());
      this.#onError(error);
    });
    this.#loading.set(purpose, loading.finally(() => this.#loading.delete(purpose)));
  }

  /** Waits for all that has been asked for. */
  async finish() {
    await Promise.all(this.#loading.values());
  }
}
