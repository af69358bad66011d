/** Undo and redo, of states that never change. @template State */
export class History {
  #index = 0;
  #states;

  /** @param {State} first @param {() => void} moved is called whenever the present changes */
  constructor(first, moved) {
    this.#states = [first];
    this.moved = moved;
  }

  get now() {
    return this.#states[this.#index];
  }

  /** @param {number} step -1 to undo, or 1 to redo */
  can(step) {
    return this.#index + step in this.#states;
  }

  /** @param {number} step */
  go(step) {
    if (!this.can(step)) return;
    this.#index += step;
    this.moved();
  }

  /** @param {State} state @param {boolean} [continues] the last move, as in one drag */
  add(state, continues = false) {
    if (!continues) this.#index++;
    this.#states = [...this.#states.slice(0, this.#index), state];
    this.moved();
  }

  /** Ctrl+Z and Ctrl+Y; by `code`, which Hangul mode leaves alone. @param {KeyboardEvent} event */
  key({ code, shiftKey }) {
    if (code !== "KeyZ" && code !== "KeyY") return false;
    this.go(code === "KeyY" || shiftKey ? 1 : -1);
    return true;
  }
}
