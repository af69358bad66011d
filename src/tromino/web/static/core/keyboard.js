/** Decides whether a key belongs to the focused control or to the mode. */

import { element } from "./facts.js";

/** @param {KeyboardEvent} event */
function isForControl({ target, key }) {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("button, summary")) return key === " " || key === "Enter";
  if (target.matches("select")) return key !== "ArrowLeft" && key !== "ArrowRight";
  if (target.matches("[type=range]")) return /^(Arrow|Home|End|Page)/.test(key);
  return target.matches("input, textarea");
}

/** @param {() => import("./mode.js").Mode} mode */
export function followKeys(mode) {
  /** @type {EventTarget | null} the control that the keyboard was last used on */
  let typedOn = null;

  document.addEventListener("keydown", (event) => {
    typedOn = event.target;
    if (event.altKey || isForControl(event) || !mode().key?.(event)) return;
    event.preventDefault();
    // The keys have gone to the board, so the next Space must not press a button.
    if (document.activeElement !== document.body) element("board").focus({ preventScroll: true });
  });
  element("board").addEventListener("focus", () => {
    if (element("board").matches(":focus-visible")) mode().focus?.();
  });
  document.addEventListener("pointerdown", () => {
    typedOn = null;
  });

  /** A control that was used with the pointer hands the keys back. @param {string} selector */
  function release(selector) {
    const control = document.activeElement;
    if (control instanceof HTMLElement && control !== typedOn && control.matches(selector)) {
      control.blur();
    }
  }
  document.addEventListener("click", (event) => event.detail > 0 && release("button, summary"));
  document.addEventListener("change", () => release("select, [type=range]"));
}

/** If a change hides the control that has the focus, the board takes it. @param {() => void} change */
export function keepingFocus(change) {
  const control = document.activeElement;
  change();
  if (control !== document.body && control?.getClientRects().length === 0)
    element("board").focus({ preventScroll: true });
}
