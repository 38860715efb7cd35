// What a scene stands on: a flat ground with squares, or a landscape's own.

import { FIRST_YAW } from "./camera.js";
import { boxAround, clamp, directionOf, middleOf, moved, sizeOf } from "./maths.js";

const [FIGURE_WIDTH, FIGURE_HEIGHT] = [0.6, 1.8]; // metres
const ELBOW_ROOM = 0.45; // metres between a model and the middle of the figure
// The side of the ground's squares, for a model of less than some size. Both are in metres.
const SQUARES = [[0.01, 0.1], [0.1, 1], [1, 80], [10, 800], [100, Infinity]];

/** The ground under a model whose voxels lie in `box`. */
export class Floor {
  constructor([low, high]) {
    const level = high[1] > 0 ? 0 : low[1];
    /** What shows above it. */
    this.box = [low.with(1, Math.max(low[1], level)), high];
    const [width, height, depth] = sizeOf(this.box);
    const [middle, radius] = [middleOf(this.box).with(1, level), Math.max(width, depth) / 2];
    const longest = Math.max(width, height, depth);
    [this.square] = SQUARES.find(([, limit]) => longest < limit);
    this.figurePlace = moved(middle, directionOf(FIRST_YAW + 90, 0), radius + ELBOW_ROOM);
    this.walkingPlace = moved(middle, directionOf(FIRST_YAW, 0), Math.max(radius + 3, 1.3 * height));
    const reach = radius + ELBOW_ROOM + FIGURE_WIDTH / 2;
    const top = Math.max(high[1], level + FIGURE_HEIGHT);
    /** That and the figure, with the model still in the middle. */
    this.boxWithFigure = [moved(middle, [1, 0, 1], -reach), moved(middle, [1, 0, 1], reach).with(1, top)];
    this.middle = middle;
  }

  /** Describe it for the renderer, wide enough for all that lies in `box`. */
  under(box) {
    const longest = Math.max(...sizeOf(box));
    // A little low, so that it does not flicker against faces that lie on it.
    return { middle: moved(this.middle, [0, 1, 0], -longest / 2000), reach: 2.6 * longest, square: this.square };
  }

  heightAt() {
    return this.middle[1];
  }

  within(point) {
    return point;
  }
}

/** A landscape that lies in `box`. `heights` is by x and z, at each whole metre from the origin. */
export class Terrain {
  #heights;

  constructor(box, area, heights) {
    [this.box, this.area, this.#heights] = [box, area, heights];
    const [middle, edge] = [0.5, 0.9].map((share) => [share * area[0], 0, share * area[1]]);
    this.figurePlace = edge.with(1, this.heightAt(edge));
    this.boxWithFigure = boxAround([...box, moved(this.figurePlace, [0, 1, 0], FIGURE_HEIGHT)]);
    this.walkingPlace = moved(middle, directionOf(FIRST_YAW, 0), 0.5 * area[0]);
  }

  under() {
    return null;
  }

  heightAt(point) {
    if (!this.#heights) return 0;
    const [x, , z] = this.within(point);
    const mix = (from, to, along) => from + (to - from) * (along % 1);
    const row = (at) => mix(this.#heights[at][Math.floor(z)], this.#heights[at][Math.floor(z) + 1], z);
    return mix(row(Math.floor(x)), row(Math.floor(x) + 1), x);
  }

  within([x, y, z]) {
    return [clamp(x, 0.1, this.area[0] - 0.1), y, clamp(z, 0.1, this.area[1] - 0.1)];
  }
}
