// The sun, and a few points of the sky with shadows of their own. So hollows and the insides of crowns are dark.

import { Color, DirectionalLight, Group, HemisphereLight, Vector3 } from "three";

import { directionOf } from "./camera.js";

const SUN = directionOf(-15, 48); // over the left shoulder of the first view, and as in _pictures.py
const [SUNLIGHT, SKYLIGHT, BOUNCE] = [new Color(1, 0.93, 0.8), new Color(0.86, 0.93, 1), new Color(0.8, 0.78, 0.68)];
// At 1, a light shows a colour that faces it as it is.
const STRENGTHS = { sun: 0.85, sky: 0.66, ambient: 0.46 };
const [SUN_BLUR, SKY_BLUR] = [1.5, 4]; // texels
const GOLDEN_ANGLE = 137.508;

export class Lights extends Group {
  #sun = lamp(SUN, SUNLIGHT, STRENGTHS.sun, SUN_BLUR);
  #sky;

  constructor(skyLights) {
    super();
    // There are more of them low down, where there is more sky.
    const directionAt = (at) => directionOf(75 + at * GOLDEN_ANGLE, 20 + 60 * ((at + 0.5) / skyLights) ** 1.3);
    this.#sky = Array.from({ length: skyLights }, (_, at) => lamp(directionAt(at), SKYLIGHT, STRENGTHS.sky / skyLights, SKY_BLUR));
    this.add(this.#sun, ...this.#sky, new HemisphereLight(SKYLIGHT, BOUNCE, Math.PI * STRENGTHS.ambient));
  }

  /** Fit the shadow maps to a box. They have sides of some texels, and with none the sky casts no shadows. */
  cover(box, [sunSide, skySide]) {
    fit(this.#sun, box, sunSide);
    for (const light of this.#sky) if ((light.castShadow = skySide > 0)) fit(light, box, skySide);
  }
}

function lamp(direction, color, strength, blur) {
  const light = Object.assign(new DirectionalLight(color, Math.PI * strength), { castShadow: true });
  light.position.copy(direction);
  light.shadow.radius = blur;
  return light;
}

function fit(light, box, side) {
  const { shadow } = light;
  light.updateMatrixWorld();
  shadow.updateMatrices(light);
  const { min, max } = box.clone().applyMatrix4(shadow.camera.matrixWorldInverse);
  const length = box.getSize(new Vector3()).length();
  const margin = (shadow.radius * length) / side;
  const walls = { left: min.x - margin, right: max.x + margin, bottom: min.y - margin, top: max.y + margin };
  // It reaches well past the box, to the ground on which the shadow falls.
  Object.assign(shadow.camera, walls, { near: -max.z - margin, far: 3 * length - min.z }).updateProjectionMatrix();
  shadow.mapSize.set(side, side);
  shadow.normalBias = margin; // or a face would shade itself
}
