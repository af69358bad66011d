/**
 * Steps through a run: ours in Watch, a learner's in Debug. It knows only that calls begin and
 * may end, so they can have any number of children, and write anything.
 */

import { clamp, element, field, onClicks, say, setText, setValue } from "../core/facts.js";

/**
 * @typedef {object} Call
 * @property {number} enter the index of its first step
 * @property {number} leave the index of its last step; Infinity if it never returned
 * @property {Call | null} parent
 * @property {Call[]} children
 */
/** @typedef {{kind: "enter" | "place" | "leave", call: Call | null}} Step */

const STEPS_PER_SECOND = [0.5, 1, 2, 4, 8, 20, 60, 200, 800, 3000];
const FASTEST_SPOKEN = 1; // steps per second; any faster and a screen reader falls behind

/** @type {Stepper | null} the one that the buttons drive */
let active = null;
let speed = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 3;

/** @template {Step} [S=Step] */
export class Stepper {
  /** @type {S[]} */
  steps = [];
  /** How many steps are done. */
  position = 0;
  /** Whether the last move stepped over a call. */
  assumed = false;
  #timer = 0;

  /**
   * @param {() => void} changed
   * @param {{pace?: (usual: number) => number, verb?: string}} [options] the pace is in steps a
   *   second; the verb is the key of the word on its main button
   */
  constructor(changed, { pace = (usual) => usual, verb = "run" } = {}) {
    this.verb = verb;
    this.changed = changed;
    this.pace = pace;
  }

  get end() {
    return this.steps.length;
  }

  /** The step just done. @returns {S | undefined} */
  get step() {
    return this.steps[this.position - 1];
  }

  get isTooFastToHear() {
    return this.#timer !== 0 && STEPS_PER_SECOND[speed] > FASTEST_SPOKEN;
  }

  pause() {
    cancelAnimationFrame(this.#timer);
    this.#timer = 0;
  }

  /** @param {number} position */
  pauseAt(position, assumed = false) {
    this.pause();
    this.position = clamp(position, 0, this.end);
    this.assumed = assumed && this.step?.kind === "leave";
    this.changed();
  }

  /** A run may open at its end, so a step from there begins again. */
  stepForward() {
    this.pauseAt(this.position < this.end ? this.position + 1 : 1);
  }

  /** Finish the call that has just begun, or else the one that is about to, in one move. */
  stepOver() {
    const near = [this.step, this.steps[this.position]];
    const call = near.find((step) => step?.kind === "enter")?.call;
    this.pauseAt(call ? call.leave + 1 : this.position + 1, Number.isFinite(call?.leave));
  }

  toggle() {
    if (this.#timer) return this.pauseAt(this.position);
    this.pauseAt(this.position === this.end ? 0 : this.position);
    let [due, last] = [0, performance.now()];
    const tick = () => {
      const now = performance.now();
      due += (Math.min(now - last, 100) / 1000) * this.pace(STEPS_PER_SECOND[speed]);
      last = now;
      this.#timer = requestAnimationFrame(tick);
      if (due < 1) return;
      this.position += Math.floor(due);
      due %= 1;
      if (this.position >= this.end) this.pauseAt(this.end);
      else this.changed();
    };
    tick();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.pauseAt(this.position - 1),
      ArrowRight: () => this.stepForward(),
      ArrowDown: () => this.stepOver(),
      ArrowUp: () => this.pauseAt(this.step?.call?.enter ?? this.position - 1),
      Home: () => this.pauseAt(0),
      End: () => this.pauseAt(this.end),
      "+": () => setSpeed(speed + 1),
      "=": () => setSpeed(speed + 1),
      "-": () => setSpeed(speed - 1),
    };
    const action = event.ctrlKey || event.metaKey ? undefined : actions[event.key];
    action?.();
    return action !== undefined;
  }

  /** Show this stepper on the buttons, which drive it from now on. */
  show() {
    active = this;
    if (field("scrubber").max !== String(this.end)) field("scrubber").max = String(this.end);
    setValue("scrubber", this.position);
    setText(element("counter"), `${this.position} / ${this.end}`);
    setText(element("run-text"), say(this.#timer ? "pause" : this.verb));
    element("run").classList.toggle("running", this.#timer !== 0);
  }
}

/** @param {number} index */
function setSpeed(index) {
  speed = clamp(index, 0, STEPS_PER_SECOND.length - 1);
  setValue("speed", speed);
}

onClicks({
  "to-start": () => active?.pauseAt(0),
  back: () => active?.pauseAt(active.position - 1),
  run: () => active?.toggle(),
  forward: () => active?.stepForward(),
  over: () => active?.stepOver(),
  "to-end": () => active?.pauseAt(active.end),
});
element("scrubber").addEventListener("input", () =>
  active?.pauseAt(Number(field("scrubber").value)),
);
element("speed").addEventListener("input", () => setSpeed(Number(field("speed").value)));
setSpeed(speed);
