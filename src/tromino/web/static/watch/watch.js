/** Watch: our recursion, one step or one level at a time. */

import { Figure } from "../board/figure.js";
import {
  arrowFrom,
  cellList,
  element,
  facts,
  field,
  SIDES,
  sameCell,
  say,
  setChoices,
  setText,
  setValue,
} from "../core/facts.js";
import { showSource } from "../steps/source.js";
import { Stepper } from "../steps/stepper.js";
import { classicColour, lastNumber, trace } from "../steps/trace.js";
import { showTree } from "../steps/tree.js";
import { fragmentOf, Link } from "../work/link.js";
import { proofListing, sourceListing } from "./listing.js";
import { sentence } from "./narration.js";

/** @typedef {import("../core/facts.js").Cell} Cell */
/** @typedef {import("../steps/trace.js").Call} Call */

const FASTEST_LEVELS = 3; // per second
const POSITION_KEYS = ["side", "hole", "order", "step", "level"];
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
  /** Whether the link asks for the proof, in place of the source. */
  hidesSource = false;
  listing = proofListing();
  /** @type {Call[]} */
  calls = [];

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    // Each view has its own stepper, and so keeps its place while the other shows.
    /** @type {Stepper<import("../steps/trace.js").Step>} */
    this.callStepper = new Stepper(changed);
    this.levelStepper = new Stepper(changed, {
      pace: (usual) => Math.min(usual / 4, FASTEST_LEVELS),
    });
    setChoices("side", SIDES.map(String));
    // By the textbook's numbers for the quadrants, which the narration uses.
    setChoices("order", ORDERS, (order) =>
      order
        .split(",")
        .map((corner) => facts.textbookOrder.indexOf(corner) + 1)
        .join("→"),
    );
    /** @type {Record<string, (value: string) => void>} */
    const inputs = {
      side: (value) => this.resize(Number(value)),
      order: (value) => this.retrace({ order: value }),
      view: (value) => {
        this.leave();
        this.byLevel = value === "levels";
        changed();
      },
    };
    for (const [id, apply] of Object.entries(inputs)) {
      element(id).addEventListener("input", () => apply(field(id).value));
    }
    this.goTo(new Link(""));
    this.firstView = this.view;
  }

  get view() {
    return fragmentOf((link) => this.save(link));
  }

  get isUntouched() {
    return this.view === this.firstView;
  }

  get stepper() {
    return this.byLevel ? this.levelStepper : this.callStepper;
  }

  /** The step just done, unless the board is still empty or already solved. */
  get step() {
    const { position, end, assumed, step } = this.callStepper;
    return !this.byLevel && (position < end || assumed) ? step : undefined;
  }

  /** @param {{side?: number, hole?: Cell, order?: string}} change */
  retrace(change) {
    Object.assign(this, change);
    const { calls, steps } = trace(this.side, this.hole, this.order.split(","));
    this.calls = calls;
    this.callStepper.steps = steps;
    this.levelStepper.steps = Array(Math.log2(this.side)).fill({ kind: "place", call: null });
    this.changed();
  }

  /** @param {number} side */
  resize(side) {
    const [row, col] = this.hole.map((at) => Math.floor((at * side) / this.side));
    this.retrace({ side, hole: [row, col] });
    this.callStepper.pauseAt(this.callStepper.end);
    this.levelStepper.pauseAt(this.byLevel ? this.levelStepper.end : 1);
  }

  enter() {
    this.listing = facts.source && !this.hidesSource ? sourceListing(facts.source) : proofListing();
  }

  leave() {
    this.stepper.pause();
  }

  /** @param {Cell} cell @param {number} reach */
  grabs(cell, reach) {
    return cell.every((at, axis) => Math.abs(at - this.hole[axis]) <= reach);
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
    const moved = event.shiftKey && arrowFrom(event.key, this.hole, this.side, this.side);
    if (moved) this.press(moved);
    return Boolean(moved) || this.stepper.key(event);
  }

  /** @param {Call} call */
  isLaid(call) {
    return (this.byLevel ? call.depth : call.enter + 1) < this.stepper.position;
  }

  figure() {
    const figure = new Figure(this.side, this.side);
    for (const call of this.calls) {
      if (!this.isLaid(call)) continue;
      const fill = this.byLevel ? facts.byDepth[this.side][call.depth] : classicColour(call.piece);
      figure.piece(call.piece, fill, call.number);
    }
    figure.loneHole(this.hole);
    if (this.step) {
      figure.focus(this.step.call);
      if (this.step.kind !== "leave") figure.mark(this.step.call.taken);
    }
    return figure;
  }

  /** @returns {import("../core/mode.js").Story} */
  story() {
    const { position, end, assumed, isTooFastToHear } = this.stepper;
    const values = { side: this.side, hole: cellList(this.hole), pieces: this.calls.length };
    const detail = position === end ? say("tally", values) : "";
    if (position === 0) return { text: say("start", values) };
    if (this.step) return { text: sentence(this.step, assumed), detail, hushed: isTooFastToHear };
    if (!this.byLevel) return { text: say("solved"), detail, tone: "good" };
    const depth = position - 1;
    return {
      text: say("level", { level: position, side: this.side >> depth, count: 4 ** depth }),
      detail,
    };
  }

  showControls() {
    const { stepper, step, byLevel } = this;
    stepper.show();
    setValue("side", this.side);
    setValue("order", this.order);
    setValue("view", byLevel ? "levels" : "calls");
    setText(element("tree-key"), this.listing.isProse ? "" : "(top, left)");
    showTree({
      roots: this.calls.slice(0, 1),
      current: step?.call ?? null,
      describe: (call) => ({
        label: cellList([call.row, call.col]),
        title: this.listing.valuesOf(call, call.number),
        size: `${call.side}×${call.side}`,
        corner: call.corner,
      }),
      state: (call) => ((byLevel ? call.depth : call.leave) < stepper.position ? "done" : ""),
      goTo: (call) => stepper.pauseAt((byLevel ? call.depth : call.enter) + 1),
    });
    showSource(this.listing, this.place());
  }

  /** @returns {import("../steps/source.js").Place} */
  place() {
    const { lineOf, valuesOf, valuesOfLevel } = this.listing;
    const { position, assumed } = this.stepper;
    if (this.byLevel && position > 0) {
      return { lit: lineOf.place, values: valuesOfLevel(this.side >> (position - 1)) };
    }
    const [first] = this.calls;
    if (!this.step) return { values: valuesOf(first, position > 0 ? lastNumber(first) + 1 : 1) };
    const { kind, call } = this.step;
    const number = kind === "leave" ? lastNumber(call) + 1 : call.number;
    // A step over a call ends in its caller, on the line that made the call.
    if (assumed && call.parent) return { lit: lineOf.solve, values: valuesOf(call.parent, number) };
    const calling = call.parent ? [lineOf.solve] : [];
    return { lit: lineOf[kind], calling, values: valuesOf(call, number) };
  }

  /** @param {URLSearchParams} link */
  save(link) {
    link.set("side", String(this.side));
    link.set("hole", this.hole.join());
    link.set("order", this.order);
    link.set("step", String(this.callStepper.position));
    if (this.callStepper.assumed) link.set("over", "1");
    if (this.byLevel) link.set("level", String(this.levelStepper.position));
    if (this.hidesSource) link.set("source", "0");
  }

  /** Leave the position alone unless the link has one. @param {Link} link */
  load(link) {
    if (link.hasAny(...POSITION_KEYS)) this.goTo(link);
  }

  /** @param {Link} link */
  goTo(link) {
    // All is read first, so that a broken link changes nothing.
    const order = link.choice("order", ORDERS, facts.start.order.join());
    const { side, hole } = link.square("side", "hole", facts.start.side);
    const level = link.number("level", 0, Math.log2(side), 1);
    const lastStep = side * side - 1; // three for each piece
    const step = link.number("step", 0, lastStep, lastStep);
    this.retrace({ side, hole, order });
    this.hidesSource = link.text("source") === "0";
    this.byLevel = link.hasAny("level");
    this.levelStepper.pauseAt(level);
    this.callStepper.pauseAt(step, link.text("over") === "1");
  }
}
