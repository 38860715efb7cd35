// A person of 1.8 m, made of boxes, to judge sizes by.

import { Box3, BoxGeometry, Color, Group, Mesh, Vector3 } from "three";

import { matt } from "./surfaces.js";

// Linear colours.
const SKIN = [0.6, 0.35, 0.22];
const COAT = [0.75, 0.17, 0.05];
const TROUSERS = [0.05, 0.08, 0.16];
const DARK = [0.04, 0.025, 0.02];
// The half that lies toward +x, in metres. It faces +z.
const HALF = [
  [[0.02, 0, -0.08], [0.16, 0.08, 0.16], DARK],
  [[0.02, 0.08, -0.08], [0.17, 0.88, 0.08], TROUSERS],
  [[0, 0.88, -0.11], [0.19, 1.5, 0.11], COAT],
  [[0.2, 0.92, -0.06], [0.29, 1.48, 0.06], COAT],
  [[0.21, 0.8, -0.04], [0.28, 0.92, 0.04], SKIN],
  [[0, 1.5, -0.05], [0.05, 1.55, 0.05], SKIN],
  [[0, 1.55, -0.08], [0.09, 1.74, 0.1], SKIN],
  [[0, 1.74, -0.11], [0.1, 1.8, 0.11], DARK],
  [[0, 1.58, -0.11], [0.1, 1.74, -0.03], DARK],
];

export function makeFigure() {
  const blocks = HALF.flatMap(([low, high, color]) => {
    const box = new Box3(new Vector3(...low), new Vector3(...high));
    return [1, -1].map((side) => {
      const block = matt(new Mesh(new BoxGeometry(...box.getSize(new Vector3()))), { color: new Color(...color) });
      box.getCenter(block.position).x *= side;
      return block;
    });
  });
  return new Group().add(...blocks);
}
