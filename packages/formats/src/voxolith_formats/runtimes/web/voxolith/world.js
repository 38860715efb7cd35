// A Voxolith world for three.js. Add it to a scene, and call `update` before each frame.

import * as THREE from "three";
import { Cells } from "./cells.js";
import { FarPlants } from "./far-plants.js";
import { Ground } from "./ground.js";
import { Land } from "./land.js";
import { Materials } from "./materials.js";
import { Shelf } from "./parcel.js";
import { Plants } from "./plants.js";
import { Solids } from "./solids.js";

export { HORIZON } from "./ground.js";

/** Places and heights are in its own metres. It sends an `error` event for a part that could not be loaded. */
export class World extends THREE.Group {
  /** What every distance is multiplied by, from 0.25 to 2. Triangles grow with its square. */
  quality = 1;

  #shelf;
  #land;
  #materials;
  #cells;
  #plants;
  #solids;
  #parts;

  /** Loads the land, from the address of a world's `data/` folder. All else comes as a camera needs it. */
  static async load(folder = new URL("../data/", import.meta.url)) {
    const world = new World();
    await world.#open(new URL(String(folder).replace(/\/?$/, "/"), document.baseURI));
    return world;
  }

  async #open(folder) {
    const shelf = new Shelf(folder, (error) => this.dispatchEvent({ type: "error", error }));
    const [{ facts: index }, maps] = await Promise.all([shelf.read("index"), shelf.read("land")]);
    const land = new Land(maps);
    const materials = await Materials.load({ ...land.uniforms(), sorted: new THREE.Vector4() });
    const { scene: name, seed, season, sites, paths, biomes, sky } = index;
    Object.assign(this, { name, seed, season, sites, paths, biomes, sky, origin: land.facts.origin, area: land.facts.area });
    [this.#shelf, this.#land, this.#materials] = [shelf, land, materials];
    this.#cells = new Cells(shelf, land, index.cell);
    this.#plants = new Plants(shelf, this.#cells, materials, index.assets);
    this.#solids = new Solids(this.#cells, index.assets);
    this.#parts = [new Ground(land, materials), this.#plants, new FarPlants(shelf, land, materials, index.block)];
    this.add(...this.#parts);
  }

  /** The x and z of the middle of the map. */
  get middle() {
    return this.origin.map((low, axis) => low + this.area[axis] / 2);
  }

  /** Whether some of what the camera needs is still on its way. */
  get isLoading() {
    return this.#shelf.isBusy;
  }

  /** Gets ready to be seen through a camera. `seconds` is the time, for wind and water. */
  update(camera, seconds = performance.now() / 1000) {
    camera.updateWorldMatrix(true, false);
    const eye = this.worldToLocal(camera.getWorldPosition(new THREE.Vector3()));
    const toScreen = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).multiply(this.matrixWorld);
    const view = { eye, frustum: new THREE.Frustum().setFromProjectionMatrix(toScreen), quality: this.quality };
    const { uniforms } = this.#materials;
    uniforms.eye.value.copy(eye);
    uniforms.sorted.value.set(...eye, 0);
    uniforms.seconds.value = seconds;
    this.#cells.follow(eye, this.#plants.reach * this.quality);
    for (const part of this.#parts) part.follow(view);
  }

  /** Waits until all that a camera sees has been loaded, as for a picture. */
  async settle(camera, seconds) {
    do {
      await this.#shelf.finish();
      this.update(camera, seconds);
    } while (this.isLoading);
  }

  heightAt(x, z) {
    return this.#land.heightAt(x, z);
  }

  /** Gives the height of the water's surface, or NaN where the land is dry. */
  waterAt(x, z) {
    return this.#land.waterAt(x, z);
  }

  /** Names the biome that has the largest share of a place. */
  biomeAt(x, z) {
    return this.biomes[this.#land.biomeAt(x, z)];
  }

  /** Gives the share of the sky that the ground sees: 1 in the open, and about 0.6 under trees. */
  opennessAt(x, z) {
    return this.#land.opennessAt(x, z);
  }

  /** Lists each `[bottom, top]` between which a trunk, a rock or a bridge is within a radius of a place near the eye. */
  solidsAt(x, z, radius = 0) {
    return this.#solids.spansAt(x, z, radius);
  }
}
