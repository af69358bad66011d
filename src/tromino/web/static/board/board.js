/** A board on the page: fits a figure into its frame, and finds the cell under a point. */

import { clamp, element } from "../core/facts.js";
import { context, paint, paintAxes, paintLine } from "./canvas.js";
import { shapeLayer } from "./layer.js";

const [AXIS_SIZE, LARGE_AXIS_SIZE, LARGE_CELL] = [11, 15, 60];
const [BEFORE, AFTER] = [27, 8]; // margins in CSS pixels
const SPILL = 1 / 80; // of the board's side: how far the frame round a hole can pass its edge
const LARGEST_CELL = 190;

export class Board {
  shown = { rows: 1, cols: 1, cell: 1 };

  /** @param {string} id of a canvas, whose parent is its frame */
  constructor(id) {
    this.canvas = /** @type {HTMLCanvasElement} */ (element(id));
    this.frame = /** @type {HTMLElement} */ (this.canvas.parentElement);
  }

  /** @param {import("./figure.js").Figure} figure */
  show(figure) {
    const ratio = window.devicePixelRatio;
    const cell = this.#fit(figure, ratio);
    const style = getComputedStyle(document.documentElement);
    const [empty, grid, text] = ["--empty", "--grid", "--muted"].map((name) =>
      style.getPropertyValue(name),
    );
    const pen = context(this.canvas);
    pen.resetTransform();
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    pen.translate(Math.round(BEFORE * ratio), Math.round(BEFORE * ratio));
    paint(pen, figure, shapeLayer(figure, { empty, grid, text }, cell), cell);
    for (const guide of figure.guides) paintLine(pen, guide, cell);
    const size = this.shown.cell > LARGE_CELL ? LARGE_AXIS_SIZE : AXIS_SIZE;
    paintAxes(pen, figure, { empty, grid, text }, cell, size * ratio);
  }

  /**
   * Size the canvas. Returns the side of a cell, in the screen's own pixels.
   * @param {{rows: number, cols: number}} figure @param {number} ratio
   */
  #fit({ rows, cols }, ratio) {
    const { clientWidth, clientHeight } = this.frame;
    const after = Math.max(AFTER, Math.min(clientWidth, clientHeight) * SPILL);
    const room = (/** @type {number} */ length) => length - BEFORE - after;
    const fit = Math.min(room(clientWidth) / cols, room(clientHeight) / rows, LARGEST_CELL);
    const cell = Math.max(Math.floor(fit * ratio), 1);
    const margins = Math.round(BEFORE * ratio) + Math.round(after * ratio);
    const [width, height] = [margins + cols * cell, margins + rows * cell];
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    Object.assign(this.canvas.style, {
      width: `${width / ratio}px`,
      height: `${height / ratio}px`,
    });
    this.shown = { rows, cols, cell: cell / ratio };
    return cell;
  }

  /** The nearest cell, and whether the point is on it. @param {{clientX: number, clientY: number}} point */
  locate({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const row = Math.floor((clientY - top - BEFORE) / this.shown.cell);
    const col = Math.floor((clientX - left - BEFORE) / this.shown.cell);
    /** @type {import("../core/facts.js").Cell} */
    const cell = [clamp(row, 0, this.shown.rows - 1), clamp(col, 0, this.shown.cols - 1)];
    return { cell, inside: cell[0] === row && cell[1] === col };
  }
}
