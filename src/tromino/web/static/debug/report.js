/** A report on a program in words: its verdict, its menu of cases, its fix and its cost. */

import { cellList, element, say, setChoices } from "../core/facts.js";

/** @typedef {import("./recording.js").Case} Case */
/** @typedef {import("./recording.js").Report} Report */

/** @param {Case} data */
export const nameOf = ({ side, hole }) => [side, ...(hole ?? [])].join();

/** @param {Case} data */
function labelOf({ side, hole, passed }) {
  const words = hole ? say("caseWithHole", { side, hole: cellList(hole) }) : `${side}×${side}`;
  return `${passed ? "✓" : "✗"} ${words}`;
}

/**
 * Any score, and the wrong step; the rest of the report goes below them.
 * @param {Report} report @param {string} caveat if the report is not final
 * @returns {import("../core/mode.js").Story}
 */
export function verdictOf({ message, tone, score, cases }, caveat) {
  const fault = cases[0]?.fault?.message;
  const finding = fault && message.includes(fault) ? fault : message.split("\n")[0];
  const [total, ...sums] = score;
  const rest = message.replace(finding, "").split("\n");
  const lines = (/** @type {string[]} */ parts) => parts.filter(Boolean).join("\n");
  return { text: lines([total, finding]), detail: lines([caveat, ...rest, ...sums]), tone };
}

/** The changed lines of a diff. @param {string} diff */
export function showFix(diff) {
  if (element("fix").dataset.diff === diff) return;
  element("fix").dataset.diff = diff;
  const changed = diff
    .split("\n")
    .slice(2)
    .filter((line) => /^[-+]/.test(line));
  const nodes = changed.map((textContent) =>
    Object.assign(document.createElement(textContent[0] === "-" ? "del" : "ins"), { textContent }),
  );
  element("fix").replaceChildren(...nodes);
}

/** The calls and the steps on each side. @param {string[][]} rows */
export function showCost(rows) {
  if (element("cost").dataset.rows === String(rows)) return;
  element("cost").dataset.rows = String(rows);
  const table = document.createElement("table");
  for (const [heading, ...counts] of rows) {
    const row = table.insertRow();
    row.append(Object.assign(document.createElement("th"), { scope: "row", textContent: heading }));
    for (const count of counts) row.insertCell().textContent = count;
  }
  element("cost").replaceChildren(table);
}

/** In reading order. @param {Case[]} all */
export function listCases(all) {
  const order = (/** @type {Case} */ { side, hole }) =>
    side ** 2 + (hole ? hole[0] * side + hole[1] : 0);
  const cases = [...all].sort((one, other) => order(one) - order(other));
  const labels = new Map(cases.map((data) => [nameOf(data), labelOf(data)]));
  setChoices("case", [...labels.keys()], (name) => labels.get(name) ?? "");
}
