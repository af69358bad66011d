/** Follows the table of calls that Python made (see table.py). There is no algorithm here. */

import { facts } from "../core/facts.js";

/**
 * @typedef {object} Call one call of the recursion, which lays one piece
 * @property {number} row
 * @property {number} col
 * @property {number} side
 * @property {number} depth
 * @property {number} corner which quadrant of its parent it is, or -1
 * @property {import("../core/facts.js").Cell} taken
 * @property {import("../core/facts.js").Piece} piece
 * @property {number} number the piece's
 * @property {number} enter the index of its first step
 * @property {number} leave the index of its last step
 * @property {Call | null} parent
 * @property {Call[]} children
 */
/** @typedef {{kind: "enter" | "place" | "leave", call: Call}} Step */

/** So that touching pieces differ. @param {import("../core/facts.js").Piece} piece */
export const classicColour = ({ row, col }) => facts.palette[Number(facts.byBox[row][col])];

/** @param {number} side */
const piecesIn = (side) => (side * side - 1) / 3;

/** Of the pieces that a call and all its own calls lay. @param {Call} call */
export const lastNumber = ({ number, side }) => number + piecesIn(side) - 1;

/** The table has the rows of each side after those of all smaller sides, which is the same sum. */
const firstRow = piecesIn;

/**
 * @param {number} boardSide
 * @param {import("../core/facts.js").Cell} hole
 * @param {string[]} order
 * @returns {{calls: Call[], steps: Step[]}}
 */
export function trace(boardSide, hole, order) {
  const corners = order.map((name) => facts.corners.indexOf(name));
  /** @type {Call[]} */
  const calls = [];
  /** @type {Step[]} */
  const steps = [];

  /**
   * @param {number} index @param {number} row @param {number} col @param {number} side
   * @param {number} corner @param {Call | null} parent
   */
  function follow(index, row, col, side, corner, parent) {
    const entry = facts.table[index];
    if (entry.length === 0) return;
    const half = side / 2;
    const cell = index - firstRow(side);
    /** @type {Call} */
    const call = {
      row,
      col,
      side,
      corner,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      taken: [row + Math.floor(cell / side), col + (cell % side)],
      piece: { row: row + half - 1, col: col + half - 1, gap: entry[0] },
      number: calls.length + 1,
      enter: steps.length,
      leave: 0,
      children: [],
    };
    calls.push(call);
    parent?.children.push(call);
    steps.push({ kind: "enter", call }, { kind: "place", call });
    for (const c of corners) {
      follow(entry[1 + c], row + (c >> 1) * half, col + (c & 1) * half, half, c, call);
    }
    call.leave = steps.push({ kind: "leave", call }) - 1;
  }

  follow(firstRow(boardSide) + hole[0] * boardSide + hole[1], 0, 0, boardSide, -1, null);
  return { calls, steps };
}
