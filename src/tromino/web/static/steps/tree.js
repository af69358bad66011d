/** The recursion tree: the path to the current call, with all the calls at each level of it. */

import { element, reveal, setText } from "../core/facts.js";

/** @typedef {import("./stepper.js").Call} Call */
/**
 * @template {Call} C
 * @typedef {object} Tree
 * @property {C[]} roots
 * @property {C | null} current
 * @property {(call: C) => {label: string, title: string, size: string, corner: number}} describe
 * @property {(call: C) => "done" | "wrong" | ""} state
 * @property {(call: C) => void} goTo
 */

const MOST_IN_A_ROW = 8;
const tree = element("tree");
/** @type {HTMLElement | null} */
let revealed = null;

/** @template {Call} C @param {Tree<C>} source */
export function showTree(source) {
  const path = new Set();
  for (let call = /** @type {Call | null} */ (source.current); call; call = call.parent)
    path.add(call);
  let depth = 0;
  for (let calls = source.roots; calls.length; depth++) {
    // Below the current call, show the branch that ran last, or else the one that will run first.
    const next =
      calls.find((call) => path.has(call)) ??
      calls[calls.every((call) => source.state(call) === "done") ? calls.length - 1 : 0];
    const from = Math.max(calls.indexOf(next) + 1 - MOST_IN_A_ROW, 0);
    const shown = calls.slice(from, from + MOST_IN_A_ROW);
    const level = child(tree, depth, "div");
    setText(child(level, 0, "span"), source.describe(next).size);
    shown.forEach((call, index) => {
      const classes = [
        "node",
        source.state(call),
        path.has(call) && "open",
        call === source.current && "current",
        call === next && call.children.length > 0 && "parent",
      ];
      showNode(child(level, index + 1, "button"), call, classes.filter(Boolean).join(" "), source);
    });
    trim(level, shown.length + 1);
    calls = /** @type {C[]} */ (next.children);
  }
  trim(tree, depth);
  const current = /** @type {HTMLElement | null} */ (tree.querySelector(".current"));
  if (current?.parentElement && current !== revealed) reveal(tree, current.parentElement);
  revealed = current;
}

/** @template {Call} C @param {HTMLElement} node @param {C} call @param {string} classes @param {Tree<C>} source */
function showNode(node, call, classes, source) {
  const { label, title, corner } = source.describe(call);
  setText(node, label);
  for (const [name, value] of Object.entries({
    class: classes,
    title,
    "data-corner": String(corner),
  })) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  node.onclick = () => source.goTo(call);
}

/**
 * Nodes are reused: that spares laying out their text, and keeps the keyboard's focus.
 * @param {HTMLElement} parent @param {number} index @param {string} tag
 */
const child = (parent, index, tag) =>
  /** @type {HTMLElement} */ (
    parent.children[index] ?? parent.appendChild(document.createElement(tag))
  );

/** @param {HTMLElement} parent @param {number} length */
function trim(parent, length) {
  while (parent.children.length > length) parent.lastElementChild?.remove();
}
