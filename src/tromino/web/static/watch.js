/** Watch: our recursion, one step or one level at a time. */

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
} from "./facts.js";
import { Figure } from "./figure.js";
import { proofListing, sourceListing } from "./listing.js";
import { sentence } from "./narration.js";
import { Player } from "./player.js";
import { showSource } from "./source.js";
import { classicColour, lastNumber, trace } from "./trace.js";
import { showTree } from "./tree.js";

/** @typedef {import("./facts.js").Cell} Cell */
/** @typedef {import("./trace.js").Call} Call */

const FASTEST_LEVELS = 3; // per second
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
    // Each view has its own player, and so keeps its place while the other shows.
    /** @type {Player<import("./trace.js").Step>} */
    this.stepper = new Player(changed);
    this.leveller = new Player(changed, { pace: (usual) => Math.min(usual / 4, FASTEST_LEVELS) });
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
  }

  get player() {
    return this.byLevel ? this.leveller : this.stepper;
  }

  /** The step just done, unless the board is still empty or already solved. */
  get step() {
    const { position, end, assumed, step } = this.stepper;
    return !this.byLevel && (position < end || assumed) ? step : undefined;
  }

  /** @param {{side?: number, hole?: Cell, order?: string}} change */
  retrace(change) {
    Object.assign(this, change);
    const { calls, steps } = trace(this.side, this.hole, this.order.split(","));
    this.calls = calls;
    this.stepper.steps = steps;
    this.leveller.steps = Array(Math.log2(this.side)).fill({ kind: "place", call: null });
    this.changed();
  }

  /** @param {number} side */
  resize(side) {
    const [row, col] = this.hole.map((at) => Math.floor((at * side) / this.side));
    this.retrace({ side, hole: [row, col] });
    this.stepper.pauseAt(this.stepper.end);
    this.leveller.pauseAt(this.byLevel ? this.leveller.end : 1);
  }

  enter() {
    this.listing = facts.source && !this.hidesSource ? sourceListing(facts.source) : proofListing();
  }

  leave() {
    this.player.pause();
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
    return Boolean(moved) || this.player.key(event);
  }

  /** @param {Call} call */
  isLaid(call) {
    return (this.byLevel ? call.depth : call.enter + 1) < this.player.position;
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

  /** @returns {import("./mode.js").Story} */
  story() {
    const { position, end, assumed, isTooFastToHear } = this.player;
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
    const { player, step, byLevel } = this;
    player.show();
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
      state: (call) => ((byLevel ? call.depth : call.leave) < player.position ? "done" : ""),
      goTo: (call) => player.pauseAt((byLevel ? call.depth : call.enter) + 1),
    });
    showSource(this.listing, this.place());
  }

  /** @returns {import("./source.js").Place} */
  place() {
    const { lineOf, valuesOf, valuesOfLevel } = this.listing;
    const { position, assumed } = this.player;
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
    link.set("step", String(this.stepper.position));
    if (this.stepper.assumed) link.set("over", "1");
    if (this.byLevel) link.set("level", String(this.leveller.position));
    if (this.hidesSource) link.set("source", "0");
  }

  /** @param {import("./link.js").Link} link */
  load(link) {
    const order = link.choice("order", ORDERS, facts.start.order.join());
    this.retrace({ ...link.square("side", "hole", facts.start.side), order });
    const { stepper, leveller } = this;
    this.hidesSource = link.text("source") === "0";
    this.byLevel = link.text("level") !== null;
    leveller.pauseAt(link.number("level", 0, leveller.end, 1));
    stepper.pauseAt(link.number("step", 0, stepper.end, stepper.end), link.text("over") === "1");
  }
}
