// A .glb, ready to draw. All the copies of a mesh are one draw call.

import { Box3, GLTFLoader, Group, InstancedMesh } from "three";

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
    const copies = Map.groupBy(scene.getObjectsByProperty("isMesh", true), (mesh) => `${mesh.geometry.id} ${mesh.material.id}`);
    const model = new Model();
    for (const meshes of copies.values()) model.#addCopies(meshes);
    return model;
  }

  get box() {
    return new Box3().setFromObject(this);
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
    for (const mesh of this.children) for (const held of [mesh, mesh.geometry, mesh.material.map]) held?.dispose();
  }

  #addCopies(meshes) {
    const [{ geometry, material }] = meshes;
    const all = new InstancedMesh(geometry, material, meshes.length);
    meshes.forEach((mesh, at) => all.setMatrixAt(at, mesh.matrixWorld));
    const sway = swayOf(meshes[0]);
    const properties = Object.fromEntries(KEPT.map((name) => [name, material[name]]));
    this.add(matt(all, properties, () => sway && this.#winds.push([addWind(all), sway])));
    this.triangles += (meshes.length * geometry.index.count) / 3;
  }
}

const swayOf = (node) => node && (node.userData.sway ?? swayOf(node.parent));
