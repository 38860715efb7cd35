// What a walker bumps into or stands on, besides the ground: the convex pieces of trunks, rocks and bridges.

import * as THREE from "three";

const TURNS = [[1, 0], [0, 1], [-1, 0], [0, -1]]; // cosine and sine

export class Solids {
  #cells;
  #assets;

  constructor(cells, assets) {
    this.#cells = cells;
    this.#assets = assets
      .map(({ reach, hulls }, number) => ({ number, reach, hulls: hulls.map(planesOf) }))
      .filter(({ hulls }) => hulls.length);
  }

  /** Lists the heights, as `[bottom, top]`, between which an upright cylinder at a place would be in something. */
  spansAt(x, z, radius) {
    const spans = [];
    for (const { number, reach, hulls } of this.#assets) {
      this.#cells.forEachNear(number, x, z, reach + radius, (numbers, start) => {
        const [dx, y, dz] = [x - numbers[start], numbers[start + 1], z - numbers[start + 2]];
        const [cos, sin] = TURNS[numbers[start + 4]];
        for (const planes of hulls) {
          const [bottom, top] = spanOf(planes, cos * dx - sin * dz, sin * dx + cos * dz, radius);
          if (bottom < top) spans.push([y + bottom, y + top]);
        }
      });
    }
    return spans;
  }
}

// The planes of its box are added, or a sharp corner would grow far more than the radius.
function planesOf({ corners, triangles }) {
  const points = corners.map((corner) => new THREE.Vector3(...corner));
  const faces = triangles.map((own) => new THREE.Plane().setFromCoplanarPoints(...own.map((one) => points[one])).normal);
  const sides = [1, -1].flatMap((way) => [[way, 0, 0], [0, way, 0], [0, 0, way]].map((one) => new THREE.Vector3(...one)));
  return [...sides, ...faces].map((normal) => ({ normal, reach: Math.max(...points.map((one) => one.dot(normal))) }));
}

function spanOf(planes, x, z, radius) {
  let [bottom, top] = [-Infinity, Infinity];
  for (const { normal, reach } of planes) {
    const room = reach + radius * Math.hypot(normal.x, normal.z) - normal.x * x - normal.z * z;
    if (normal.y > 1e-6) top = Math.min(top, room / normal.y);
    else if (normal.y < -1e-6) bottom = Math.max(bottom, room / normal.y);
    else if (room < 0) return [0, 0];
  }
  return [bottom, top];
}
