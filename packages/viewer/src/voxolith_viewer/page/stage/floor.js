// What a model stands on: a flat ground with squares.

import { Box3, Vector3 } from "three";

import { directionOf, FIRST_YAW } from "./camera.js";

const [FIGURE_WIDTH, FIGURE_HEIGHT] = [0.6, 1.8]; // metres
const ELBOW_ROOM = 0.45; // metres between a model and the middle of the figure
// The side of the ground's squares, for a model of less than some size. Both are in metres.
const SQUARES = [[0.01, 0.1], [0.1, 1], [1, 80], [10, 800], [100, Infinity]];

const toward = (point, yaw, metres) => point.clone().addScaledVector(directionOf(yaw), metres);
export const longestSideOf = (box) => Math.max(...box.getSize(new Vector3()));

/** The ground under a model whose voxels lie between two corners. */
export class Floor {
  constructor([low, high]) {
    const level = high[1] > 0 ? 0 : low[1];
    /** What shows above it. */
    this.box = new Box3(new Vector3(...low).setY(Math.max(low[1], level)), new Vector3(...high));
    this.middle = this.box.getCenter(new Vector3()).setY(level);
    const size = this.box.getSize(new Vector3());
    const radius = Math.max(size.x, size.z) / 2;
    [this.square] = SQUARES.find(([, limit]) => longestSideOf(this.box) < limit);
    this.figurePlace = toward(this.middle, FIRST_YAW + 90, radius + ELBOW_ROOM);
    this.walkingPlace = toward(this.middle, FIRST_YAW, Math.max(radius + 3, 1.3 * size.y));
    const reach = radius + ELBOW_ROOM + FIGURE_WIDTH / 2;
    /** That and the figure, with the model still in the middle. */
    this.boxWithFigure = new Box3().setFromCenterAndSize(this.middle, new Vector3(2 * reach, 0, 2 * reach));
    this.boxWithFigure.max.y = Math.max(high[1], level + FIGURE_HEIGHT);
  }

  /** Describe it for the renderer, wide enough for all that lies in `box`. */
  under(box) {
    const longest = longestSideOf(box);
    // A little low, so that it does not flicker against faces that lie on it.
    return { middle: this.middle.clone().setY(this.middle.y - longest / 2000), side: 5.2 * longest, square: this.square };
  }
}
