/** A report on a program in words: its verdict, its menu of cases and its fix. */

import { cellList, element, say, setChoices } from "./facts.js";

/** @typedef {import("./replay.js").Case} Case */
/** @typedef {import("./replay.js").Report} Report */

/** @param {Case} data */
export const nameOf = ({ side, hole }) => [side, ...(hole ?? [])].join();

/** @param {Case} data */
function labelOf({ side, hole, passed }) {
  const words = hole ? say("caseWithHole", { side, hole: cellList(hole) }) : `${side}×${side}`;
  return `${passed ? "✓" : "✗"} ${words}`;
}

/** The wrong step first, and the rest of the report below it. @param {Report} report @param {boolean} isRefining @returns {import("./mode.js").Story} */
export function verdictOf({ message, valid, isChecked, cases }, isRefining) {
  const fault = cases[0]?.fault?.message;
  const text = fault && message.includes(fault) ? fault : message.split("\n")[0];
  const rest = message.replace(text, "").split("\n").filter(Boolean);
  const detail = [...rest, ...(isRefining ? [say("refining")] : [])].join("\n");
  if (!isChecked) return { text, detail, tone: "unsure" };
  return { text, detail, tone: valid ? "good" : "bad" };
}

/** The changed lines of a diff. @param {string} diff */
export function showFix(diff) {
  const changed = diff
    .split("\n")
    .slice(2)
    .filter((line) => /^[-+]/.test(line));
  const nodes = changed.map((textContent) =>
    Object.assign(document.createElement(textContent[0] === "-" ? "del" : "ins"), { textContent }),
  );
  element("fix").replaceChildren(...nodes);
}

/** In reading order. @param {Case[]} all */
export function listCases(all) {
  const order = (/** @type {Case} */ { side, hole }) =>
    side ** 2 + (hole ? hole[0] * side + hole[1] : 0);
  const cases = [...all].sort((one, other) => order(one) - order(other));
  const labels = new Map(cases.map((data) => [nameOf(data), labelOf(data)]));
  setChoices("case", [...labels.keys()], (name) => labels.get(name) ?? "");
}
