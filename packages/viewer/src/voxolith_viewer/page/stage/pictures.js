// Pictures from the server that follow the camera, for a model that has no mesh.

import { ask } from "../api.js";
import { Latest, pause } from "../latest.js";

// The long side in pixels, and the rays to a pixel's side. The first keeps up with the camera; the rest follow in turn.
const QUALITIES = [[360, 1], [900, 1], [1280, 2]];
const REST = 200; // milliseconds without a move, before a better picture is begun

export class Pictures {
  #image;
  #onError;
  #work = new Latest();

  constructor(image, onError) {
    [this.#image, this.#onError] = [image, onError];
  }

  /** Show a query's picture, rough at first. */
  follow(query) {
    this.#work.run(async (signal, isOutdated) => {
      try {
        for (const [side, samples] of QUALITIES) {
          const { file } = await ask("picture", { ...query, "view.side": side, "view.samples": samples }, { signal });
          URL.revokeObjectURL(this.#image.src);
          this.#image.src = URL.createObjectURL(file);
          this.#image.hidden = false;
          if (!isOutdated()) await pause(REST);
          if (isOutdated()) return;
        }
      } catch (error) {
        if (!signal.aborted) this.#onError(error);
      }
    });
  }

  hide() {
    this.#work.stop();
    this.#image.hidden = true;
  }
}
