/** The board on the page: fits a figure into its frame, and turns the pointer into cells. */

import { context, paint, paintAxes, paintLine } from "./canvas.js";
import { clamp, element } from "./facts.js";
import { shapeLayer } from "./layer.js";

const canvas = /** @type {HTMLCanvasElement} */ (element("board"));
const AXIS_SIZE = 11;
const [BEFORE, AFTER] = [27, 8]; // margins in CSS pixels
const LARGEST_CELL = 130;

let shown = { rows: 1, cols: 1, cell: 1 };

/** @param {import("./figure.js").Figure} figure */
export function showFigure(figure) {
  const ratio = window.devicePixelRatio;
  const { clientWidth, clientHeight } = element("frame");
  const room = (/** @type {number} */ length) => length - BEFORE - AFTER;
  const fit = Math.min(room(clientWidth) / figure.cols, room(clientHeight) / figure.rows);
  const cell = Math.max(Math.floor(Math.min(fit, LARGEST_CELL) * ratio), 1);
  const before = Math.round(BEFORE * ratio);
  const size = (/** @type {number} */ cells) => before + cells * cell + Math.round(AFTER * ratio);
  if (canvas.width !== size(figure.cols) || canvas.height !== size(figure.rows)) {
    Object.assign(canvas, { width: size(figure.cols), height: size(figure.rows) });
  }
  canvas.style.width = `${canvas.width / ratio}px`;
  canvas.style.height = `${canvas.height / ratio}px`;
  shown = { rows: figure.rows, cols: figure.cols, cell: cell / ratio };

  const style = getComputedStyle(document.documentElement);
  const [empty, grid, text] = ["--empty", "--grid", "--muted"].map((name) =>
    style.getPropertyValue(name),
  );
  const pen = context(canvas);
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.translate(before, before);
  paint(pen, figure, shapeLayer(figure, { empty, grid, text }, cell), cell);
  for (const guide of figure.guides) paintLine(pen, guide, cell);
  paintAxes(pen, figure, { empty, grid, text }, cell, AXIS_SIZE * ratio);
}

/** @param {() => import("./mode.js").Mode} mode */
export function followPointer(mode) {
  /** @param {PointerEvent} event */
  function locate(event) {
    const { left, top } = canvas.getBoundingClientRect();
    const row = Math.floor((event.clientY - top - BEFORE) / shown.cell);
    const col = Math.floor((event.clientX - left - BEFORE) / shown.cell);
    /** @type {import("./facts.js").Cell} */
    const cell = [clamp(row, 0, shown.rows - 1), clamp(col, 0, shown.cols - 1)];
    return { cell, inside: cell[0] === row && cell[1] === col };
  }

  canvas.addEventListener("pointerdown", (event) => {
    const { cell, inside } = locate(event);
    if (!inside) return;
    canvas.setPointerCapture(event.pointerId);
    mode().press?.(cell, event);
  });
  canvas.addEventListener("pointermove", (event) => {
    const { cell, inside } = locate(event);
    const pressed = event.buttons === 1 && canvas.hasPointerCapture(event.pointerId);
    mode().point?.(inside || pressed ? cell : null, pressed);
  });
  canvas.addEventListener("pointerleave", () => mode().point?.(null, false));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
