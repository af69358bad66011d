/** What Python tells the page (see page.py), and the few helpers that every module needs. */

/** @typedef {[number, number]} Cell row and column */
/** @typedef {{row: number, col: number, gap: number}} Piece its box, and its gap in `corners` */
/**
 * @typedef {object} Facts
 * @property {string[]} modes those that this page has
 * @property {"server" | "worker"} [solver] who answers questions; an offline file has no one
 * @property {{cells: string[], fixed: number[][], solution: number[][]}} [puzzle]
 * @property {import("../debug/recording.js").Report} [report] the one that a replay's file holds
 * @property {string} [command] that starts the server again
 * @property {boolean} [hasAssignment] whether the server was given one
 * @property {string | null} [followed] the name of the program that the server follows
 * @property {{files: Record<string, number>, compilerFiles: Record<string, number>, silenceSeconds: number, skeletons: Record<string, import("../debug/assignment.js").Starter[]>, suffixes: string[]}} [python] the site's
 * @property {boolean} [isLesson] whether `start` is the choice of whoever wrote this file
 * @property {string} language
 * @property {{side: number, hole: Cell, order: string[], playSide: number}} start
 * @property {number} maxSide
 * @property {number} maxDrawSide
 * @property {number} maxBytes of a file or a question
 * @property {number} maxHandoutBytes of the files that an assignment is opened from
 * @property {number} solveSeconds
 * @property {string[]} sourceSuffixes of every programming language
 * @property {string[]} corners
 * @property {string[]} textbookOrder
 * @property {Cell[][]} shapes a piece's cells in its box, by gap
 * @property {[number, number][][]} outlines a piece's corners as x and y, by gap
 * @property {string[]} palette
 * @property {string[]} byBox the colour of a classic piece, as a digit at its box's row and column
 * @property {Record<number, string[]>} byDepth its colour by the board's side and its depth
 * @property {Look} look
 * @property {Record<string, string>} colours
 * @property {Record<string, Record<string, string>>} words
 * @property {{lines: string[], lineOf: Record<string, number>} | null} source of the recursion
 * @property {number[][]} table
 */

/**
 * @typedef {object} Look the measures of outlines.py, in cells
 * @property {number} outlineWidth
 * @property {number} baseline
 * @property {number} crossInset
 * @property {number} crossWidth
 * @property {number} markInset
 * @property {number} markWidth
 * @property {number} numberedSide
 * @property {number[]} labelSizes by the length of the longest label
 */

/** @type {Facts} */
export const facts = JSON.parse(element("facts").textContent ?? "");

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** An input, a select or a text area. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} selector */
export const all = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** Laying out text is slow, so a node that already says this is left alone. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {string} id @param {string | number} value */
export function setValue(id, value) {
  if (field(id).value !== String(value)) field(id).value = String(value);
}

/** @param {Record<string, boolean>} shown by id */
export function setShown(shown) {
  for (const [id, isShown] of Object.entries(shown))
    element(id).toggleAttribute("hidden", !isShown);
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. @param {Record<string, boolean>} enabled by id */
export function setEnabled(enabled) {
  for (const [id, isEnabled] of Object.entries(enabled))
    element(id).setAttribute("aria-disabled", String(!isEnabled));
}

/** Scroll a box, and never the page, until a part of it shows. @param {HTMLElement} box @param {HTMLElement} part */
export function reveal(box, part) {
  const above = part.offsetTop - box.scrollTop;
  const room = box.clientHeight - part.offsetHeight;
  if (above < 0 || above > room) box.scrollTop = part.offsetTop - room / 2;
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {Record<string, () => void>} actions by the id of a button */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) {
    element(id).addEventListener("click", () => {
      if (element(id).getAttribute("aria-disabled") !== "true") action();
    });
  }
}

/** @param {string} id @param {string[]} choices */
export function setChoices(id, choices, label = (/** @type {string} */ choice) => choice) {
  element(id).replaceChildren(...choices.map((choice) => new Option(label(choice), choice)));
}

/** The sides that the page offers: 2, 4, 8, ... */
export const SIDES = Array.from({ length: Math.log2(facts.maxSide) }, (_, k) => 2 ** (k + 1));

/**
 * A message in the page's language.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const text = facts.words[document.documentElement.lang][key];
  return text.replace(/\{(\w+)\}/g, (field, name) => String(values[name] ?? field));
}

/** @param {Cell[]} cells */
export const cellList = (...cells) => cells.map(([row, col]) => `(${row}, ${col})`).join(", ");

/** As Python sends one. @param {number[]} numbers @returns {Piece} */
export const asPiece = ([row, col, gap]) => ({ row, col, gap });

/** @param {Piece} piece @returns {Cell[]} */
export const cellsOf = ({ row, col, gap }) => facts.shapes[gap].map(([r, c]) => [row + r, col + c]);

/** @param {Cell | null} one @param {Cell | null} other */
export const sameCell = (one, other) => one?.[0] === other?.[0] && one?.[1] === other?.[1];

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Where an arrow key leads from a cell, or null for any other key.
 * @param {string} key @param {Cell} cell @param {number} rows @param {number} cols
 * @returns {Cell | null}
 */
export function arrowFrom(key, [row, col], rows, cols) {
  const step = ARROWS[key];
  return step ? [clamp(row + step[0], 0, rows - 1), clamp(col + step[1], 0, cols - 1)] : null;
}
