/** The rules of Play. A position never changes: a move makes a new one. */

import { cellsOf, facts, sameCell } from "../core/facts.js";

/** @typedef {import("../core/facts.js").Cell} Cell */
/** @typedef {import("../core/facts.js").Piece} Piece */
/**
 * @typedef {object} Setting what the player is given
 * @property {string[]} cells rows of "." for a cell and "X" for none
 * @property {Cell} [hole] one more, which can be moved; only the classic square has it
 * @property {Piece[]} [fixed]
 */

/** @param {{side: number, hole: Cell}} board @returns {Setting} */
export const square = ({ side, hole }) => ({ cells: Array(side).fill(".".repeat(side)), hole });

export class Position {
  /** @type {boolean | undefined} */
  #hasRoom;

  /** @param {Setting} setting @param {Piece[]} pieces @param {boolean} bySolver whether it laid some */
  constructor(setting, pieces = [], bySolver = false) {
    this.setting = setting;
    this.pieces = pieces;
    this.bySolver = bySolver && pieces.length > 0;
    this.fixed = setting.fixed ?? [];
    this.shape = { rows: setting.cells.length, cols: setting.cells[0].length };
    /** @type {Map<string, Piece>} */
    this.owners = new Map(
      [...this.fixed, ...pieces].flatMap((piece) =>
        cellsOf(piece).map((cell) => [cell.join(), piece]),
      ),
    );
    /** How many cells are left to cover. */
    this.free =
      setting.cells.join("").replaceAll("X", "").length - (setting.hole ? 1 : 0) - this.owners.size;
  }

  /** How many pieces are the player's to lay. */
  get total() {
    return this.pieces.length + Math.ceil(this.free / 3);
  }

  /** Whether the pieces lie on the board, and clear of the hole and of each other. */
  get isLegal() {
    const empty = new Position(this.setting);
    const isApart = this.owners.size === empty.owners.size + 3 * this.pieces.length;
    return isApart && this.pieces.every((piece) => empty.fits(piece));
  }

  /** Tell whether one more piece fits anywhere. */
  get hasRoom() {
    this.#hasRoom ??= this.setting.cells.some((marks, row) =>
      [...marks].some((_, col) => facts.corners.some((_, gap) => this.fits({ row, col, gap }))),
    );
    return this.#hasRoom;
  }

  /** @param {Cell} cell */
  pieceAt(cell) {
    return this.owners.get(cell.join());
  }

  /** @param {Cell} cell */
  isFree(cell) {
    const { cells, hole = null } = this.setting;
    return cells[cell[0]]?.[cell[1]] === "." && !sameCell(cell, hole) && !this.pieceAt(cell);
  }

  /** @param {Piece} piece */
  fits(piece) {
    return cellsOf(piece).every((cell) => this.isFree(cell));
  }

  /** @param {Piece[]} pieces */
  with(pieces, bySolver = this.bySolver) {
    return new Position(this.setting, [...this.pieces, ...pieces], bySolver);
  }

  /** @param {Piece} piece */
  without(piece) {
    return new Position(
      this.setting,
      this.pieces.filter((other) => other !== piece),
      this.bySolver,
    );
  }

  /** What is left to cover, as the solver reads a board. */
  rows() {
    return this.setting.cells.map((marks, row) =>
      [...marks].map((_, col) => (this.isFree([row, col]) ? "." : "X")).join(""),
    );
  }
}
