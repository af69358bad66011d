/** Watch: the recursion, one step or one level at a time. */

import {
  arrowFrom,
  cellList,
  clamp,
  element,
  facts,
  field,
  onClicks,
  SIDES,
  sameCell,
  say,
  setChoices,
} from "./facts.js";
import { Figure } from "./figure.js";
import { sentence, showSource } from "./narration.js";
import { trace } from "./trace.js";
import { showTree } from "./tree.js";

/** @typedef {import("./facts.js").Cell} Cell */
/** @typedef {import("./trace.js").Call} Call */

const STEPS_PER_SECOND = [0.5, 1, 2, 4, 8, 20, 60, 200, 800, 3000];
const FASTEST_LEVELS = 3; // per second
const FASTEST_SPOKEN = 1; // steps per second; any faster and a screen reader falls behind
const ORDERS = permutations(facts.corners).map((order) => order.join());

/** @param {string[]} items @returns {string[][]} */
function permutations(items) {
  if (items.length === 1) return [items];
  return items.flatMap((first) =>
    permutations(items.filter((item) => item !== first)).map((rest) => [first, ...rest]),
  );
}

export class Watch {
  keys = "watchKeys";
  side = facts.start.side;
  hole = facts.start.hole;
  order = facts.start.order.join();
  byLevel = false;
  /** How many steps, or levels, are done. */
  position = 0;
  /** Whether the last move stepped over a call. */
  assumed = false;
  speed = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 3;
  timer = 0;
  run = trace(this.side, this.hole, facts.start.order);

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    setChoices("side", SIDES.map(String));
    // With the textbook's numbers for the quadrants, which the narration uses.
    setChoices("order", ORDERS, (order) => {
      const numbers = order.split(",").map((corner) => facts.textbookOrder.indexOf(corner) + 1);
      return `${numbers.join("-")} (${order})`;
    });
    onClicks({
      "to-start": () => this.pauseAt(0),
      back: () => this.pauseAt(this.position - 1),
      run: () => this.toggle(),
      forward: () => this.stepForward(),
      over: () => this.stepOver(),
      "to-end": () => this.pauseAt(this.end),
    });
    /** @type {Record<string, (value: string) => void>} */
    const inputs = {
      scrubber: (value) => this.pauseAt(Number(value)),
      speed: (value) => this.setSpeed(Number(value)),
      side: (value) => this.resize(Number(value)),
      order: (value) => this.retrace({ order: value }),
      view: (value) => {
        this.byLevel = value === "levels";
        this.pauseAt(this.byLevel ? 1 : this.end);
      },
    };
    for (const [id, apply] of Object.entries(inputs)) {
      element(id).addEventListener("input", () => apply(field(id).value));
    }
  }

  get end() {
    return this.byLevel ? Math.log2(this.side) : this.run.steps.length;
  }

  /** The step just done, unless the board is still empty or already solved. */
  get step() {
    const between = this.position > 0 && (this.position < this.end || this.assumed);
    return between && !this.byLevel ? this.run.steps[this.position - 1] : null;
  }

  /** @param {{side?: number, hole?: Cell, order?: string}} change */
  retrace(change) {
    Object.assign(this, change);
    this.run = trace(this.side, this.hole, this.order.split(","));
    this.changed();
  }

  /** @param {number} side */
  resize(side) {
    const [row, col] = this.hole.map((at) => Math.floor((at * side) / this.side));
    this.retrace({ side, hole: [row, col] });
    this.pauseAt(this.end);
  }

  /** @param {number} position */
  pauseAt(position, assumed = false) {
    this.leave();
    Object.assign(this, { position: clamp(position, 0, this.end), assumed });
    this.changed();
  }

  /** The page opens solved, so a step from the end begins again. */
  stepForward() {
    this.pauseAt((this.position % this.end) + 1);
  }

  /** Finish the call that has just begun, or else the one that is about to, in one move. */
  stepOver() {
    const near = this.byLevel
      ? []
      : [this.position - 1, this.position].map((i) => this.run.steps[i]);
    const call = near.find((step) => step?.kind === "enter")?.call;
    this.pauseAt(call ? call.leave + 1 : this.position + 1, call !== undefined);
  }

  toggle() {
    if (this.timer) return this.pauseAt(this.position);
    this.pauseAt(this.position === this.end ? 0 : this.position);
    let [due, last] = [0, performance.now()];
    const tick = () => {
      const now = performance.now();
      const rate = STEPS_PER_SECOND[this.speed];
      due +=
        (Math.min(now - last, 100) / 1000) *
        (this.byLevel ? Math.min(rate / 4, FASTEST_LEVELS) : rate);
      last = now;
      this.timer = requestAnimationFrame(tick);
      if (due < 1) return;
      this.position += Math.floor(due);
      due %= 1;
      if (this.position >= this.end) this.pauseAt(this.end);
      else this.changed();
    };
    tick();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = clamp(speed, 0, STEPS_PER_SECOND.length - 1);
    this.changed();
  }

  leave() {
    cancelAnimationFrame(this.timer);
    this.timer = 0;
  }

  /** @param {Cell} cell */
  press(cell) {
    if (!sameCell(cell, this.hole)) this.retrace({ hole: cell });
  }

  /** @param {Cell | null} cell @param {boolean} pressed */
  point(cell, pressed) {
    if (cell && pressed) this.press(cell);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey) return false;
    const moved = event.shiftKey && arrowFrom(event.key, this.hole, this.side, this.side);
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.pauseAt(this.position - 1),
      ArrowRight: () => this.stepForward(),
      ArrowDown: () => this.stepOver(),
      ArrowUp: () => this.pauseAt(this.step ? this.step.call.enter : this.position - 1),
      Home: () => this.pauseAt(0),
      End: () => this.pauseAt(this.end),
      "+": () => this.setSpeed(this.speed + 1),
      "=": () => this.setSpeed(this.speed + 1),
      "-": () => this.setSpeed(this.speed - 1),
    };
    const action = moved ? () => this.press(moved) : actions[event.key];
    action?.();
    return action !== undefined;
  }

  /** @param {Call} call */
  isLaid(call) {
    return this.byLevel ? call.depth < this.position : call.enter + 1 < this.position;
  }

  figure() {
    const figure = new Figure(this.side, this.side);
    for (const call of this.run.calls) {
      if (this.isLaid(call)) figure.piece(call.piece, this.colourOf(call), call.number);
    }
    figure.hole(this.hole);
    if (this.step) {
      figure.focus(this.step.call);
      if (this.step.kind !== "leave") figure.mark(this.step.call.taken);
    }
    return figure;
  }

  /** By level, or else so that touching pieces differ, as in colouring.py. @param {Call} call */
  colourOf({ piece, side }) {
    if (this.byLevel) {
      const step = Math.floor((facts.ramp.length - 1) / Math.max(this.end - 1, 1));
      return facts.ramp[(Math.log2(side) - 1) * step];
    }
    return facts.palette[side > 2 ? 2 : ((piece.row + piece.col) / 2) % 2];
  }

  /** @returns {import("./mode.js").Story} */
  story() {
    const hushed = this.timer !== 0 && STEPS_PER_SECOND[this.speed] > FASTEST_SPOKEN;
    const values = { side: this.side, hole: cellList(this.hole), pieces: this.run.calls.length };
    const detail = this.position === this.end ? say("tally", values) : "";
    if (this.position === 0) return { text: say("start", values) };
    if (this.step) return { text: sentence(this.step, this.assumed), detail, hushed };
    if (!this.byLevel) return { text: say("solved"), detail, tone: "good" };
    const depth = this.position - 1;
    return {
      text: say("level", { level: this.position, side: this.side >> depth, count: 4 ** depth }),
      detail,
    };
  }

  showControls() {
    Object.assign(field("scrubber"), { max: this.end, value: this.position });
    field("speed").value = String(this.speed);
    field("side").value = String(this.side);
    field("order").value = this.order;
    field("view").value = this.byLevel ? "levels" : "calls";
    element("counter").textContent = `${this.position} / ${this.end}`;
    element("run-text").textContent = say(this.timer ? "pause" : "run");
    element("run-icon").setAttribute("href", this.timer ? "#i-pause" : "#i-run");
    const { step } = this;
    const isDone = (/** @type {Call} */ call) =>
      this.byLevel ? this.isLaid(call) : call.leave < this.position;
    showTree(this.run.calls[0], step?.call ?? null, isDone, (call) => {
      this.pauseAt(this.byLevel ? call.depth + 1 : call.enter + 1);
    });
    const levelLine = this.byLevel && this.position > 0 ? "place" : null;
    showSource(step ? (this.assumed ? "solve" : step.kind) : levelLine, Boolean(step?.call.parent));
  }

  /** @param {URLSearchParams} link */
  save(link) {
    link.set("side", String(this.side));
    link.set("hole", this.hole.join());
    link.set("order", this.order);
    link.set(this.byLevel ? "level" : "step", String(this.position));
  }

  /** @param {import("./link.js").Link} link */
  load(link) {
    const order = link.choice("order", ORDERS, facts.start.order.join());
    this.retrace({ ...link.square("side", "hole", facts.start.side), order });
    this.byLevel = link.text("level") !== null;
    this.pauseAt(link.number(this.byLevel ? "level" : "step", 0, this.end, this.end));
  }
}
