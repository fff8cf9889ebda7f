// Asynchronous steps that must not overlap.

export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * Begins `step` once each earlier one has ended, however it ended.
   * @template T
   * @param {() => T | Promise<T>} step
   * @returns {Promise<T>}
   */
  run(step) {
    const result = this.#last.then(step);
    this.#last = result.catch(() => {});
    return result;
  }
}
