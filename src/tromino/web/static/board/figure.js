/** A figure: the shapes, lines and labels of a board, measured in cells, as in outlines.py. */

import { clamp, facts } from "../core/facts.js";

/** @typedef {import("../core/facts.js").Cell} Cell */
/** @typedef {[number, number][]} Loop */
/** @typedef {{loops: Loop[], x: number, y: number, fill: string}} Shape outlined in ink */
/** @typedef {{points: Loop, colour: string, width: number, dashed?: boolean, fill?: string}} Line */
/** @typedef {{x: number, y: number, text: string, size: number}} Label */

/** @type {Loop} */
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const CELL = [SQUARE];
const PIECES = facts.outlines.map((loop) => [loop]);
const { look } = facts;
// Paler than any piece, since in Play the rooms lie among pieces.
const ROOM_FILLS = ["#D9CCF0", "#FCF7D5", "#D0E7CA", "#DCE6F0", "#F6DDE8"];

/** @param {number} length of the longest label */
export const labelSize = (length) => look.labelSizes[Math.min(length, look.labelSizes.length - 1)];

export class Figure {
  /** @param {number} rows @param {number} cols */
  constructor(rows, cols) {
    this.rows = rows;
    this.cols = cols;
    /** Whether a grid lies under the shapes. */
    this.ruled = true;
    /** @type {Cell} the top left cell, when only a part of a board is shown */
    this.origin = [0, 0];
    /** @type {Shape[]} */
    this.shapes = [];
    /** @type {Line[]} */
    this.lines = [];
    /** @type {Label[]} */
    this.labels = [];
    /** @type {Line[]} what follows the pointer; left out of a download */
    this.guides = [];
    /** @type {Map<string, Loop[]>} */
    this.known = new Map();
  }

  /** @param {import("../core/facts.js").Piece} piece @param {string} fill @param {number} [number] */
  piece({ row, col, gap }, fill, number) {
    this.shapes.push({ loops: PIECES[gap], x: col, y: row, fill });
    if (number && this.rows <= look.numberedSide) {
      const [x, y] = [col + 1.5 - (gap & 1), row + 1.5 - (gap >> 1)];
      const size = labelSize(String(Math.floor((this.rows * this.cols) / 3)).length);
      this.labels.push({ x, y, text: String(number), size });
    }
  }

  /** @param {Cell} cell @param {string} fill */
  cell([row, col], fill) {
    this.shapes.push({ loops: CELL, x: col, y: row, fill });
  }

  /** Any shape, by its outlines on the board. @param {Loop[]} loops @param {string} fill */
  patch(loops, fill) {
    const [x, y] = [0, 1].map((axis) =>
      loops.flat().reduce((low, at) => Math.min(low, at[axis]), Infinity),
    );
    /** @type {Loop[]} */
    const moved = loops.map((loop) => loop.map(([a, b]) => [a - x, b - y]));
    const key = moved.join(";"); // equal shapes share their outlines, and so their stamp
    this.known.set(key, this.known.get(key) ?? moved);
    this.shapes.push({ loops: this.known.get(key) ?? moved, x, y, fill });
  }

  /**
   * A board of any shape: its cells, and the holes that they surround.
   * @param {string[]} rows of "." and "X" @param {string} fill
   */
  region(rows, fill) {
    const ends = (/** @type {string | string[]} */ marks) => [
      marks.indexOf("."),
      marks.lastIndexOf("."),
    ];
    const columns = [...rows[0]].map((_, col) => ends(rows.map((marks) => marks[col])));
    rows.forEach((marks, row) => {
      const [left, right] = ends(marks);
      columns.forEach(([top, bottom], col) => {
        if (marks[col] === ".") this.cell([row, col], fill);
        else if (left < col && col < right && top < row && row < bottom) this.hole([row, col]);
      });
    });
  }

  /** @param {Cell} cell */
  hole([row, col]) {
    this.cell([row, col], facts.colours.HOLE_FILL);
    const [near, far] = [look.crossInset, 1 - look.crossInset];
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      /** @type {Loop} */
      const points = [
        [col + from, row + near],
        [col + to, row + far],
      ];
      this.lines.push({ points, colour: facts.colours.PAPER, width: look.crossWidth });
    }
  }

  /** The one hole of a square board, framed where a cell is too small to be noticed. @param {Cell} cell */
  loneHole(cell) {
    this.hole(cell);
    if (this.rows <= look.numberedSide) return;
    const side = this.rows / 20;
    // At the edge the frame moves inward, until its line clears the hole.
    const [row, col] = cell.map((at) =>
      clamp(at + (1 - side) / 2, -side / 8, this.rows - side * (7 / 8)),
    );
    const points = square(row, col, side);
    this.lines.push({ points, colour: facts.colours.PAPER, width: side / 4 });
    this.lines.push({ points, colour: facts.colours.INK, width: side / 8 });
  }

  /** A cell to look at. @param {Cell} cell @param {string} [fill] */
  mark([row, col], fill) {
    const points = square(row + look.markInset, col + look.markInset, 1 - 2 * look.markInset);
    this.lines.push({ points, colour: facts.colours.ALERT, width: look.markWidth, fill });
  }

  /** Why there is no tiling: the cells to look at, and any rooms with their sizes. @param {{cells?: Cell[], rooms?: Cell[][]}} reason */
  reason({ cells = [], rooms = [] }) {
    const size = labelSize(String(Math.max(...rooms.map((room) => room.length))).length);
    rooms.forEach((room, index) => {
      for (const cell of room) this.cell(cell, ROOM_FILLS[index % ROOM_FILLS.length]);
      const [row, col] = middleOf(room);
      this.labels.push({ x: col + 0.5, y: row + 0.5, text: String(room.length), size });
    });
    for (const cell of cells) this.mark(cell, facts.colours.FAULT);
  }

  /** A square and its quadrants. @param {{row: number, col: number, side: number}} call */
  focus({ row, col, side }) {
    const width = Math.max(0.06, this.rows / 130);
    const colour = facts.colours.ALERT;
    for (const at of [0, side / 2]) {
      this.lines.push({ points: square(row + at, col + at, side / 2), colour, width: width / 3 });
    }
    this.lines.push({ points: square(row, col, side), colour, width });
  }

  /**
   * A piece that is not laid yet. Only a hint is dashed, since its sentence calls it so.
   * @param {import("../core/facts.js").Piece} piece @param {string} fill @param {boolean} isHint
   */
  ghost({ row, col, gap }, fill, isHint) {
    const corners = facts.outlines[gap];
    /** @type {Loop} */
    const points = [...corners, corners[0]].map(([x, y]) => [x + col, y + row]);
    this.guides.push({ points, colour: facts.colours.PAPER, width: 0.06, fill });
    if (isHint) this.guides.push({ points, colour: facts.colours.INK, width: 0.06, dashed: true });
  }

  /** @param {Cell} cell */
  cursor([row, col]) {
    const points = square(row + 0.05, col + 0.05, 0.9);
    this.guides.push({ points, colour: facts.colours.PAPER, width: 0.16 });
    this.guides.push({ points, colour: facts.colours.INK, width: 0.07 });
  }
}

/** The middle cell of the middle row. @param {Cell[]} cells in reading order */
function middleOf(cells) {
  const middle = (/** @type {Cell[]} */ some) => some[Math.floor(some.length / 2)];
  const [row] = middle(cells);
  return middle(cells.filter((cell) => cell[0] === row));
}

/** @param {number} row @param {number} col @param {number} side @returns {Loop} */
function square(row, col, side) {
  return [...SQUARE, SQUARE[0], SQUARE[1]].map(([x, y]) => [col + x * side, row + y * side]);
}
