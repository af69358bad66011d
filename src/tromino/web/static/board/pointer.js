/** The mouse, a pen or a finger on the board, as presses and drags for the mode. */

import { sameCell } from "../core/facts.js";

/** @typedef {import("../core/facts.js").Cell} Cell */

const DOUBLE_CLICK_MS = 400;
const FINGER = 18; // pixels by which a finger may miss, or slide during a tap

/** @param {PointerEvent} event */
const isSecondFinger = (event) => event.pointerType === "touch" && !event.isPrimary;

/** @param {import("./board.js").Board} board @param {() => import("../core/mode.js").Mode} mode */
export function followPointer(board, mode) {
  const { canvas } = board;
  /** @type {{cell: Cell | null, time: number}} */
  let last = { cell: null, time: 0 };
  /** @type {PointerEvent | null} a finger that has yet to show whether it taps or scrolls */
  let undecided = null;
  let dragging = false;

  /** The second click of a double click would take back the first. @param {Cell} cell @param {number} time */
  function press(cell, time) {
    const isSecond = sameCell(cell, last.cell) && time - last.time < DOUBLE_CLICK_MS;
    last = { cell: isSecond ? null : cell, time };
    if (!isSecond) mode().press?.(cell);
    // A finger that drags gives no click, which would take the focus from a field.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  }

  canvas.addEventListener("pointerdown", (event) => {
    const { cell, inside } = board.locate(event);
    undecided = null;
    if (!inside || isSecondFinger(event)) return;
    if (event.button === 2) mode().rightClick?.();
    if (event.button !== 0 || event.ctrlKey) return;
    const reach = Math.floor(FINGER / board.shown.cell);
    dragging =
      !["touch", "pen"].includes(event.pointerType) || Boolean(mode().grabs?.(cell, reach));
    if (dragging) {
      canvas.setPointerCapture(event.pointerId);
      press(cell, event.timeStamp);
    } else undecided = event;
  });
  // This follows `pointerdown`, and is the only event that can still keep the page from scrolling.
  canvas.addEventListener("touchstart", (event) => dragging && event.preventDefault(), {
    passive: false,
  });
  canvas.addEventListener("pointermove", (event) => {
    if (undecided || isSecondFinger(event)) return;
    const { cell, inside } = board.locate(event);
    mode().point?.(inside || dragging ? cell : null, dragging);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!undecided) return;
    const slide = Math.hypot(event.clientX - undecided.clientX, event.clientY - undecided.clientY);
    if (slide < FINGER) press(board.locate(undecided).cell, event.timeStamp);
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(ending, () => {
      undecided = null;
      dragging = false;
    });
  }
  canvas.addEventListener("pointerleave", () => mode().point?.(null, false));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** The first click of a double click may bring another button under the pointer. The second spares it. */
export function guardDoubleClicks() {
  /** @type {Element | null} */
  let first = null;
  const guard = (/** @type {MouseEvent} */ event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail < 2) first = button;
    else if (button !== first) event.stopPropagation();
  };
  document.addEventListener("click", guard, { capture: true });
}
