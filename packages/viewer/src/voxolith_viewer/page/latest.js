// Work of which only the newest matters.

const PATIENCE = 1000; // milliseconds

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Runs one job at a time, and skips those that a newer one has overtaken. A running job is given a moment to finish,
 * or a dragged slider would show nothing until it stopped.
 */
export class Latest {
  #running = null;
  #next = null;

  /** Run `job(signal, isOutdated)` soon. It handles its own failures. */
  run(job) {
    this.#next = job;
    if (!this.#running) this.#work();
    else if (this.#running.isOverdue) this.#running.controller.abort();
  }

  stop() {
    this.#next = null;
    this.#running?.controller.abort();
  }

  async #work() {
    const [job, running] = [this.#next, { controller: new AbortController(), isOverdue: false }];
    [this.#running, this.#next] = [running, null];
    const timer = setTimeout(() => {
      running.isOverdue = true;
      if (this.#next) running.controller.abort();
    }, PATIENCE);
    const { signal } = running.controller;
    try {
      await job(signal, () => signal.aborted || this.#next !== null);
    } finally {
      clearTimeout(timer);
      this.#running = null;
      if (this.#next) this.#work();
    }
  }
}
