/** Undoes and redoes the changes to a mode's work, for as long as the page is open. */
export class Undo {
  #index = 0;
  #isMoving = false;
  #continues = false;
  #states;
  #work;

  /** @param {import("./work.js").Work} work */
  constructor(work) {
    this.#work = work;
    this.#states = [this.#state(false)];
    work.listen((wasReplaced) => {
      if (this.#isMoving) return;
      if (this.#continues) wasReplaced = this.#states[this.#index].wasReplaced;
      else this.#index++;
      this.#states = [...this.#states.slice(0, this.#index), this.#state(wasReplaced)];
    });
  }

  /** @param {boolean} wasReplaced */
  #state(wasReplaced) {
    return { value: this.#work.value, author: this.#work.author, wasReplaced };
  }

  /** @param {number} step -1 to undo, or 1 to redo */
  can(step) {
    return this.#index + step in this.#states;
  }

  /** @param {number} step */
  go(step) {
    if (!this.can(step)) return;
    const { wasReplaced } = this.#states[Math.max(this.#index, this.#index + step)];
    this.#index += step;
    const { value, author } = this.#states[this.#index];
    this.#isMoving = true;
    // A step from one piece of work to another must keep the one that it leaves.
    if (wasReplaced) this.#work.replace(value, author);
    else this.#work.edit(value, author);
    this.#isMoving = false;
  }

  /** Edit the work. @param {import("./versions.js").Value} value @param {boolean} [continues] the last move, as in one drag */
  add(value, continues = false) {
    this.#continues = continues;
    this.#work.edit(value);
    this.#continues = false;
  }

  /** Ctrl+Z and Ctrl+Y; by `code`, which Hangul mode leaves alone. @param {KeyboardEvent} event */
  key({ code, shiftKey }) {
    if (code !== "KeyZ" && code !== "KeyY") return false;
    this.go(code === "KeyY" || shiftKey ? 1 : -1);
    return true;
  }
}
