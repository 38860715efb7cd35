// When to draw, and how finely. Nothing is drawn while nothing moves, and a slow machine moves at fewer pixels.

const [QUICK, SLOW] = [20, 45]; // milliseconds for a frame
const REST = 200; // milliseconds without a move, before a sharp frame
const LEAST_SHARE = 0.25;
const LONGEST_STEP = 0.2; // seconds

export class Frames {
  #draw;
  #request = 0;
  #restTimer = 0;
  #lastMove = 0;
  #isMoving = false;
  #share = 1;

  /** `draw(share, seconds)` draws at a share of the full resolution, and tells whether things go on moving. */
  constructor(draw) {
    this.#draw = draw;
  }

  /** Draw a sharp frame soon. */
  still() {
    this.#request ||= requestAnimationFrame((time) => this.#next(time));
  }

  /** Draw a frame soon, as part of a movement. */
  moving() {
    this.#isMoving = true;
    this.still();
  }

  #next(time) {
    const elapsed = this.#isMoving && this.#lastMove ? time - this.#lastMove : 0;
    const share = this.#isMoving ? this.#share : 1;
    this.#lastMove = this.#isMoving ? time : 0;
    [this.#request, this.#isMoving] = [0, false];
    clearTimeout(this.#restTimer);
    if (this.#draw(share, Math.min(elapsed / 1000, LONGEST_STEP))) this.moving();
    else this.#restTimer = setTimeout(() => this.#rest(share), REST);
    // The gaps between a pointer's moves say nothing of the machine, so the next frame is timed instead.
    if (this.#lastMove) requestAnimationFrame((next) => this.#adapt(next - time));
  }

  #adapt(milliseconds) {
    if (milliseconds > SLOW) this.#share = Math.max(this.#share * 0.75, LEAST_SHARE);
    else if (milliseconds < QUICK) this.#share = Math.min(this.#share * 1.01, 1);
  }

  #rest(lastShare) {
    this.#lastMove = 0;
    if (lastShare < 1) this.still();
  }
}
