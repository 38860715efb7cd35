// Draws a world from where a walker stands: to the screen, or to a picture.

import * as THREE from "three";
import { HORIZON, World } from "../voxolith/world.js";
import { Daylight } from "./daylight.js";
import { EYE_HEIGHT } from "./walker.js";

const PICTURE_QUALITY = 1.5;

export class Stage {
  camera = new THREE.PerspectiveCamera(65, 1, 0.15, 2 * HORIZON);
  scene = new THREE.Scene();

  #hour;

  static async create(canvas) {
    const stage = new Stage();
    stage.renderer = new THREE.WebGLRenderer({ canvas, powerPreference: "high-performance" });
    stage.world = await World.load();
    stage.daylight = await Daylight.create(stage.renderer, stage.scene, stage.world);
    stage.scene.add(stage.world);
    return stage;
  }

  /** `view` has the `hour`, the `haze`, the `fov` and the `quality`. */
  draw(walker, view, [width, height]) {
    const { renderer, camera, world } = this;
    if (renderer.domElement.width !== width || renderer.domElement.height !== height) renderer.setSize(width, height, false);
    this.aim(walker, view, width / height);
    const hour = view.hour ?? world.sky.hour;
    if (hour !== this.#hour) this.daylight.setHour((this.#hour = hour));
    this.daylight.follow(camera, world, view.haze);
    world.update(camera);
    renderer.render(this.scene, camera);
  }

  /** Waits for all that is in view, and gives a PNG. A small one is drawn at twice its size, for smooth edges. */
  async picture(walker, view, [width, height]) {
    const fine = { ...view, quality: view.quality ?? PICTURE_QUALITY };
    const samples = width * height <= 1920 * 1080 ? 2 : 1;
    this.aim(walker, fine, width / height);
    await this.world.settle(this.camera);
    this.draw(walker, fine, [width * samples, height * samples]);
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").drawImage(this.renderer.domElement, 0, 0, width, height);
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  aim(walker, { fov, quality }, aspect) {
    Object.assign(this.camera, { fov, aspect }).updateProjectionMatrix();
    this.camera.position.copy(walker.feet).y += EYE_HEIGHT;
    this.camera.rotation.copy(walker.look);
    this.world.quality = quality;
  }
}
