// Fits the work of a frame to the machine.

// From the lightest: the world's quality, and the pixels drawn for each of the page's.
const STEPS = [[0.25, 0.4], [0.35, 0.55], [0.5, 0.7], [0.65, 0.85], [0.8, 1], [1, 1], [1, 1.5], [1, 2]];
const FIRST_STEP = 4;
const [SLOW, QUICK] = [1 / 28, 1 / 52]; // seconds for a frame
const [SAMPLE_SECONDS, SAMPLE_FRAMES] = [1, 5];
const PROBATION = 60; // samples before a step that was too slow is tried again

export class Pace {
  #step = FIRST_STEP;
  #frames = [];
  #waiting = 0;

  get quality() {
    return STEPS[this.#step][0];
  }

  get pixelRatio() {
    return Math.min(STEPS[this.#step][1], devicePixelRatio);
  }

  /** Notes how long a frame took. The median is what counts, since loading holds up a few. */
  note(seconds) {
    const frames = this.#frames;
    frames.push(seconds);
    if (frames.length < SAMPLE_FRAMES || frames.reduce((sum, one) => sum + one) < SAMPLE_SECONDS) return;
    const median = frames.sort((first, second) => first - second)[frames.length >> 1];
    this.#frames = [];
    if (median > SLOW) {
      this.#step = Math.max(this.#step - Math.ceil(Math.log2(median / SLOW)), 0);
      this.#waiting = PROBATION;
    } else if (--this.#waiting < 0 && median < QUICK) {
      this.#step = Math.min(this.#step + 1, STEPS.length - 1);
    }
  }
}
