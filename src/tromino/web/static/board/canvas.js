/** Paints a figure on a canvas. */

import { facts } from "../core/facts.js";

/** @typedef {import("./figure.js").Figure} Figure */
/** @typedef {import("./figure.js").Loop} Loop */
/** @typedef {{empty: string, grid: string, text: string}} Theme */

const BASELINE = facts.look.baseline;
const SMALLEST_FONT = 6; // pixels
const FONT = "system-ui, Helvetica, Arial, sans-serif";

/** @type {{cell: number, of: WeakMap<Loop[], Map<string, ImageBitmap>>}} by outline, then fill */
let stamps = { cell: 0, of: new WeakMap() };
/** @type {WeakMap<Loop[], number[]>} */
const extents = new WeakMap();

/** In pixels. @param {number} cell */
export const outlineWidth = (cell) => Math.max(Math.round(cell * facts.look.outlineWidth), 1);

/** The width and height of a shape, in cells. @param {Loop[]} loops */
export function extent(loops) {
  const reach =
    extents.get(loops) ??
    [0, 1].map((axis) => loops.flat().reduce((most, at) => Math.max(most, at[axis]), 0));
  extents.set(loops, reach);
  return reach;
}

/**
 * Paint with the board's top left corner at the context's origin.
 * @param {CanvasRenderingContext2D} pen @param {Figure} figure
 * @param {HTMLCanvasElement} shapes as `paintShapes` painted them
 * @param {number} cell in whole pixels, so that every edge is sharp
 */
export function paint(pen, figure, shapes, cell) {
  const line = outlineWidth(cell);
  pen.save();
  pen.translate(-Math.floor(line / 2), -Math.floor(line / 2));
  pen.drawImage(shapes, 0, 0);
  pen.translate(line / 2, line / 2);
  for (const stroke of figure.lines) paintLine(pen, stroke, cell);
  pen.fillStyle = facts.colours.INK;
  pen.textAlign = "center";
  const size = (figure.labels[0]?.size ?? 0) * cell;
  pen.font = `${size}px ${FONT}`;
  for (const { x, y, text } of size < SMALLEST_FONT ? [] : figure.labels) {
    pen.fillText(text, x * cell, y * cell + BASELINE * size, cell);
  }
  pen.restore();
}

/**
 * The grid, and the shapes on it. A board has thousands of shapes but only a few kinds. So each
 * kind is drawn once and then copied, which is several times faster than stroking every one.
 * @param {CanvasRenderingContext2D} pen @param {Pick<Figure, "rows" | "cols" | "shapes" | "ruled">} figure
 * @param {Theme} theme @param {number} cell
 */
export function paintShapes(pen, { rows, cols, shapes, ruled }, theme, cell) {
  const line = outlineWidth(cell);
  const [width, height] = [cols * cell + line, rows * cell + line];
  if (ruled) {
    pen.fillStyle = theme.empty;
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = theme.grid;
    for (let row = 0; row <= rows; row++) pen.fillRect(0, row * cell, width, line);
    for (let col = 0; col <= cols; col++) pen.fillRect(col * cell, 0, line, height);
  } else pen.clearRect(0, 0, width, height);
  if (stamps.cell !== cell) stamps = { cell, of: new WeakMap() };
  for (const { loops, x, y, fill } of shapes) {
    const byFill = stamps.of.get(loops) ?? new Map();
    stamps.of.set(loops, byFill);
    if (!byFill.has(fill)) byFill.set(fill, stamp(loops, fill, cell, line));
    pen.drawImage(byFill.get(fill), x * cell, y * cell);
  }
}

/** @param {Loop[]} loops @param {string} fill @param {number} cell @param {number} line */
function stamp(loops, fill, cell, line) {
  const [width, height] = extent(loops).map((cells) => cells * cell + line);
  const canvas = new OffscreenCanvas(width, height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.translate(line / 2, line / 2);
  for (const loop of loops) {
    pen.moveTo(loop[0][0] * cell, loop[0][1] * cell);
    for (const [x, y] of loop) pen.lineTo(x * cell, y * cell);
    pen.closePath();
  }
  Object.assign(pen, { fillStyle: fill, strokeStyle: facts.colours.INK, lineWidth: line });
  pen.fill();
  pen.stroke();
  return canvas.transferToImageBitmap();
}

/** @param {CanvasRenderingContext2D} pen @param {import("./figure.js").Line} stroke @param {number} cell */
export function paintLine(pen, { points, colour, width, dashed, fill }, cell) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x * cell, y * cell);
  pen.setLineDash(dashed ? [cell / 6, cell / 9] : []);
  Object.assign(pen, { strokeStyle: colour, lineWidth: Math.max(width * cell, 1) });
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  pen.stroke();
}

/**
 * Number the rows and columns: all of them where they fit, and else every 2nd, 4th, ...
 * @param {CanvasRenderingContext2D} pen @param {Figure} figure @param {Theme} theme
 * @param {number} cell @param {number} size of the font
 */
export function paintAxes(pen, figure, theme, cell, size) {
  const digits = Math.max(String(figure.origin[1] + figure.cols - 1).length, 2);
  const step = 2 ** Math.max(Math.ceil(Math.log2((size * 0.85 * digits) / cell)), 0);
  Object.assign(pen, { fillStyle: theme.text, font: `${size}px ${FONT}`, textAlign: "right" });
  for (let row = 0; row < figure.rows; row += step) {
    pen.fillText(String(row + figure.origin[0]), -size / 2, (row + 0.5) * cell + BASELINE * size);
  }
  pen.textAlign = "center";
  for (let col = 0; col < figure.cols; col += step) {
    pen.fillText(String(col + figure.origin[1]), (col + 0.5) * cell, -size / 2);
  }
}

/** @param {HTMLCanvasElement} canvas */
export function context(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser has no 2D canvas");
  return pen;
}
