/** The source beside the board, with its line lit and its call's values. */

import { all, element, reveal, setText } from "../core/facts.js";

/**
 * @typedef {object} Place lines count from 0
 * @property {number} [lit]
 * @property {number[]} [calling] where callers are waiting
 * @property {number[]} [suspect]
 * @property {string} [values] of the current call
 */

const listing = element("source");
/** @type {string[] | null} */
let listed = null;
let revealed = "";

/** @param {{name: string, lines: string[], isProse?: boolean}} text @param {Place} place */
export function showSource(
  { name, lines, isProse = false },
  { lit = -1, calling = [], suspect = [], values = "" },
) {
  setText(element("source-name"), name);
  for (const id of ["source-card", "now"]) element(id).classList.toggle("prose", isProse);
  if (lines !== listed) {
    listing.replaceChildren();
    for (const text of lines)
      listing.appendChild(document.createElement("span")).textContent = text;
    [listed, revealed] = [lines, ""];
  }
  [...listing.children].forEach((line, index) => {
    line.classList.toggle("lit", index === lit);
    line.classList.toggle("calling", calling.includes(index));
    line.classList.toggle("suspect", suspect.includes(index));
  });
  for (const node of all(".values")) setText(node, values);
  // A phone has no room for the listing beside the board, and shows this one line there.
  setText(element("lit-line"), lines[lit]?.trim() ?? "");
  // Only when something has changed, so that the reader can scroll away.
  const view = `${lit} ${listing.clientHeight}`;
  const line = listing.children[lit];
  if (view !== revealed && line instanceof HTMLElement) reveal(listing, line);
  revealed = view;
}
