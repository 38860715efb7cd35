// A .glb, ready to draw.

import { GLTFLoader, Group, Mesh } from "three";

import { addWind } from "/wind.js";
import { matt } from "./surfaces.js";

const KEPT = ["color", "map", "emissive", "emissiveIntensity", "vertexColors", "alphaTest", "opacity", "transparent", "side"];

export class Model extends Group {
  triangles = 0;
  /** Each swaying mesh's uniforms, and its sway in metres. */
  #winds = [];

  static async read(blob) {
    const { scene } = await new GLTFLoader().parseAsync(await blob.arrayBuffer(), "");
    scene.updateMatrixWorld();
    const model = new Model();
    for (const mesh of scene.getObjectsByProperty("isMesh", true)) model.#addCopyOf(mesh);
    return model;
  }

  get sways() {
    return this.#winds.length > 0;
  }

  /** `strength` is from 0 to 1. */
  blow(strength, seconds) {
    for (const [{ windSway, windTime }, sway] of this.#winds) [windSway.value, windTime.value] = [strength * sway, seconds];
  }

  /** Give its room on the graphics card back. Its materials are left, or their shaders would be compiled again. */
  free() {
    for (const mesh of this.children) for (const held of [mesh.geometry, mesh.material.map]) held?.dispose();
  }

  #addCopyOf(mesh) {
    const { geometry, material, matrixWorld } = mesh;
    const [copy, sway] = [new Mesh(geometry), swayOf(mesh)];
    copy.applyMatrix4(matrixWorld);
    const properties = Object.fromEntries(KEPT.map((name) => [name, material[name]]));
    this.add(matt(copy, properties, () => sway && this.#winds.push([addWind(copy), sway])));
    this.triangles += geometry.index.count / 3;
  }
}

const swayOf = (node) => node && (node.userData.sway ?? swayOf(node.parent));
