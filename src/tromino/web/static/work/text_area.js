/** Ties a text area to a mode's work. The area's id is the text's key in the value. */

import { field } from "../core/facts.js";

/** @param {string} id @param {import("./work.js").Work} work */
export function bindTextArea(id, work) {
  const area = field(id);
  let isAllSelected = false;
  area.addEventListener("beforeinput", () => {
    isAllSelected = area.selectionStart === 0 && area.selectionEnd === area.value.length;
  });
  area.addEventListener("input", () => {
    const value = { ...work.value, [id]: area.value };
    if (isAllSelected) work.replace(value);
    else work.edit(value);
    isAllSelected = false;
  });
}

/** Put a text in its area. What the reader just typed keeps its caret. @param {string} id @param {string} text */
export function showText(id, text) {
  const area = field(id);
  if (area.value === text) return;
  area.value = text;
  area.setSelectionRange(0, 0);
  area.scrollTo(0, 0);
}
