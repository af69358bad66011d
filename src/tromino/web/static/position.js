/** The rules of Play. A position never changes: a move makes a new one. */

import { cellsOf, sameCell } from "./facts.js";

/** @typedef {import("./facts.js").Cell} Cell */
/** @typedef {import("./facts.js").Piece} Piece */

export class Position {
  /** @param {number} side @param {Cell} hole @param {Piece[]} pieces */
  constructor(side, hole, pieces = []) {
    this.side = side;
    this.hole = hole;
    this.pieces = pieces;
    /** @type {Map<string, Piece>} */
    this.owners = new Map(
      pieces.flatMap((piece) => cellsOf(piece).map((cell) => [cell.join(), piece])),
    );
  }

  get total() {
    return (this.side ** 2 - 1) / 3;
  }

  /** Whether the pieces lie on the board, and clear of the hole and of each other. */
  get isLegal() {
    const empty = new Position(this.side, this.hole);
    return (
      this.owners.size === 3 * this.pieces.length && this.pieces.every((piece) => empty.fits(piece))
    );
  }

  /** @param {Cell} cell */
  pieceAt(cell) {
    return this.owners.get(cell.join());
  }

  /** @param {Cell} cell */
  isFree(cell) {
    const onBoard = cell.every((at) => at >= 0 && at < this.side);
    return onBoard && !sameCell(cell, this.hole) && !this.pieceAt(cell);
  }

  /** @param {Piece} piece */
  fits(piece) {
    return cellsOf(piece).every((cell) => this.isFree(cell));
  }

  /** @param {Piece[]} pieces */
  with(pieces) {
    return new Position(this.side, this.hole, [...this.pieces, ...pieces]);
  }

  /** @param {Piece} piece */
  without(piece) {
    return new Position(
      this.side,
      this.hole,
      this.pieces.filter((other) => other !== piece),
    );
  }

  /** What is left to cover, as the server reads a board. */
  rows() {
    const indices = [...Array(this.side).keys()];
    return indices.map((row) =>
      indices.map((col) => (this.isFree([row, col]) ? "." : "X")).join(""),
    );
  }
}
