// The plants and rocks near the eye. Each asset's copies are sorted into bands of distance, a level of detail to each.

import * as THREE from "three";
import { Copies, quads } from "./copies.js";
import { textureOf } from "./parcel.js";
import * as recipes from "./recipes.js";

const FADE = 0.015; // of a distance, to either side; as in far.gdshaderinc
const LAST_FADE = 0.2; // where nothing takes over
const LEAD = 1.15; // of a band's end, within which its mesh is loaded

export class Plants extends THREE.Group {
  #shelf;
  #cells;
  #materials;
  #assets;

  constructor(shelf, cells, materials, assets) {
    super();
    this.#shelf = shelf;
    this.#cells = cells;
    this.#materials = materials;
    this.#assets = assets.map((facts) => {
      const end = Math.max(...facts.bands.map((band) => band.end));
      const bands = facts.bands.map((band) => ({ ...band, fades: new THREE.Vector4(), surfaces: [] }));
      return { ...facts, end, bands };
    });
    /** The metres from the eye within which it needs the cells, at a quality of 1. */
    this.reach = Math.max(0, ...this.#assets.map(({ end }) => end * (1 + FADE)));
  }

  follow(view) {
    this.children.forEach((surface) => surface.empty());
    this.#assets.forEach((asset, number) => this.#sort(asset, number, view));
    this.children.forEach((surface) => surface.show());
  }

  #sort(asset, number, { eye, frustum, quality }) {
    asset.bands.forEach((band) => setFades(band, asset, quality));
    const sphere = new THREE.Sphere(undefined, Math.hypot(asset.reach, asset.reach, asset.height / 2));
    this.#cells.forEachNear(number, eye.x, eye.z, asset.end * quality * LEAD, (numbers, start) => {
      const away = sphere.center.fromArray(numbers, start).distanceTo(eye);
      sphere.center.y += asset.height / 2;
      const isSeen = frustum.intersectsSphere(sphere);
      for (const band of asset.bands) {
        if (!band.surfaces.length && away < band.fades.w * LEAD && away * LEAD > band.fades.x) this.#load(band, asset);
        if (away >= band.fades.x && away < band.fades.w && (isSeen || band.is_shadow)) {
          for (const surface of band.surfaces) surface.put(numbers, start);
        }
      }
    });
  }

  #load(band, asset) {
    this.#shelf.ask(`models/${asset.id}-${band.level}`, band, ({ facts, arrays }) => {
      const values = { palette: textureOf(arrays.palette), wind: asset.wind, band: band.fades };
      values.own_voxels_per_metre = facts.voxels_per_metre;
      for (let surface = 0; surface < facts.surfaces; surface++) {
        const shape = quads(...["positions", "uvs", "normals"].map((name) => arrays[name + surface].values));
        const own = { ...values, page: textureOf(arrays[`page${surface}`]) };
        const materials = this.#materials;
        const material = band.is_shadow ? materials.shadow(recipes.PLANT_SHADOW, own) : materials.lit(recipes.PLANT, own);
        band.surfaces.push(new Copies(shape, material, { anchor: 3, pose: 3 }));
      }
      this.add(...band.surfaces);
    });
  }
}

// Sets the distances between which a band fades in, and those between which it fades out.
function setFades(band, asset, quality) {
  const [begin, end, fade] = [band.begin * quality, band.end * quality, band.is_shadow ? 0 : FADE];
  const isLast = band.end === asset.end && !asset.has_portrait;
  const fadingIn = begin ? [begin * (1 - fade), begin * (1 + fade)] : [-2, -1];
  band.fades.set(...fadingIn, end * (1 - (isLast ? LAST_FADE : fade)), end * (1 + fade));
}
