// A person of 1.8 m, made of boxes, to judge sizes by.

import { axesOf, boxAround, cornersOf, viewMatrix } from "./maths.js";

const [FLOAT, UNSIGNED_SHORT] = [5126, 5123];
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
const BOXES = HALF.flatMap(([low, high, color]) => [
  [low, high, color],
  [low.with(0, -high[0]), high.with(0, -low[0]), color],
]);

/** Give the figure as a part like those of a .glb, standing at `place` and turned by `yaw`. */
export function figureAt(place, yaw) {
  const faces = BOXES.flatMap(facesOf);
  const attribute = (pick) => ({ bytes: new Float32Array(faces.flatMap(pick).flat()), type: FLOAT, width: 3 });
  const indices = new Uint16Array(faces.flatMap((_, face) => [0, 1, 2, 2, 1, 3].map((corner) => 4 * face + corner)));
  return {
    attributes: {
      POSITION: attribute((face) => face.corners),
      NORMAL: attribute((face) => Array(4).fill(face.normal)),
      COLOR_0: attribute((face) => Array(4).fill(face.color)),
    },
    indices: { bytes: indices, type: UNSIGNED_SHORT, count: indices.length },
    box: boxAround(faces.flatMap((face) => face.corners)),
    color: [1, 1, 1, 1],
    glow: [0, 0, 0],
    matrices: [[...viewMatrix(axesOf(-yaw, 0), [0, 0, 0]).slice(0, 12), ...place, 1]],
    sway: 0,
  };
}

function facesOf([low, high, color]) {
  return [0, 1, 2].flatMap((axis) =>
    [low, high].map((side) => ({
      corners: cornersOf([low, high]).filter((corner) => corner[axis] === side[axis]),
      normal: [0, 0, 0].with(axis, side === low ? -1 : 1),
      color,
    })),
  );
}
