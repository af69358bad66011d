/** The recursion tree: the path to the current call, with the four calls at each level of it. */

import { svgElement } from "./download.js";
import { element } from "./facts.js";

/** @typedef {import("./trace.js").Call} Call */

const [WIDTH, GUTTER, LEVEL] = [520, 70, 42];
const [NODE_WIDTH, NODE_HEIGHT] = [100, 24];
const SLOT = (WIDTH - GUTTER) / 4;

/**
 * @param {Call} root
 * @param {Call | null} current
 * @param {(call: Call) => boolean} isDone
 * @param {(call: Call) => void} goTo
 */
export function showTree(root, current, isDone, goTo) {
  const path = new Set();
  for (let call = current; call; call = call.parent) path.add(call);
  const parts = [];

  /** @param {Call} call @param {number} x */
  function node(call, x) {
    const state = isDone(call) ? "done" : path.has(call) ? "open" : "waiting";
    const group = svgElement("g", {
      class: `node ${state}${call === current ? " open current" : ""}`,
      "data-enter": call.enter, // so that equal nodes also do the same when clicked
      transform: `translate(${x - NODE_WIDTH / 2} ${call.depth * LEVEL + 2})`,
    });
    const [down, right, size] = call.parent ? [call.corner >> 1, call.corner & 1, 6] : [0, 0, 12];
    group.append(
      svgElement("rect", { class: "box", width: NODE_WIDTH, height: NODE_HEIGHT, rx: 7 }),
      svgElement("rect", { class: "glyph", x: 8, y: 6, width: 12, height: 12 }),
      svgElement("rect", {
        class: "part",
        x: 8 + 6 * right,
        y: 6 + 6 * down,
        width: size,
        height: size,
      }),
      svgElement("text", { x: 60, y: 16.5, "text-anchor": "middle" }, `(${call.row}, ${call.col})`),
    );
    group.addEventListener("click", () => goTo(call));
    return group;
  }

  let [parent, parentX] = [root, GUTTER + 2 * SLOT];
  parts.push(node(root, parentX));
  while (parent.children.length) {
    const y = parent.depth * LEVEL + 2 + NODE_HEIGHT;
    const slotOf = (/** @type {Call} */ call) =>
      GUTTER + (parent.children.indexOf(call) + 0.5) * SLOT;
    // Below the current call, show the branch that ran last, or else the one that will run first.
    const next =
      parent.children.find((call) => path.has(call)) ??
      parent.children[parent.children.every(isDone) ? 3 : 0];
    for (const call of [...parent.children.filter((other) => other !== next), next]) {
      const d = `M${parentX},${y}v${(LEVEL - NODE_HEIGHT) / 2}H${slotOf(call)}V${y + LEVEL - NODE_HEIGHT}`;
      parts.push(svgElement("path", { d, class: path.has(call) ? "link open" : "link" }));
      parts.push(node(call, slotOf(call)));
    }
    [parent, parentX] = [next, slotOf(next)];
  }
  for (let depth = 0; depth <= parent.depth; depth++) {
    const side = root.side >> depth;
    parts.push(
      svgElement("text", { class: "size", x: 0, y: depth * LEVEL + 18.5 }, `${side}×${side}`),
    );
  }
  show(parts, `0 0 ${WIDTH} ${parent.depth * LEVEL + NODE_HEIGHT + 4}`);
}

/**
 * Laying out text takes a quarter of a frame, so the parts that have not changed stay.
 * @param {Element[]} parts @param {string} viewBox
 */
function show(parts, viewBox) {
  const tree = element("tree");
  if (tree.getAttribute("viewBox") !== viewBox) {
    tree.setAttribute("viewBox", viewBox);
    tree.replaceChildren(...parts);
    return;
  }
  [...tree.children].forEach((old, index) => {
    if (!old.isEqualNode(parts[index])) old.replaceWith(parts[index]);
  });
}
