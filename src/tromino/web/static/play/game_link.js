/** Where Play's positions come from: a link, or the puzzle that this page was written for. */

import { asPiece, cellsOf, facts, say } from "../core/facts.js";
import { fingerprint, wholeNumber, writeCells } from "../work/link.js";
import { Position, square } from "./rules.js";

/** @typedef {import("../core/facts.js").Piece} Piece */

const { puzzle } = facts;
const PUZZLE_NAME = puzzle ? fingerprint(puzzle) : null;

const spelt = (/** @type {Piece} */ { row, col, gap }) => `${row}.${col}.${gap}`;

/** @param {Position} position @param {URLSearchParams} link */
export function savePosition({ setting, pieces }, link) {
  if (PUZZLE_NAME) link.set("puzzle", PUZZLE_NAME);
  else if (setting.hole) {
    link.set("play-side", String(setting.cells.length));
    link.set("play-hole", setting.hole.join());
  } else link.set("play-cells", writeCells(setting.cells));
  if (pieces.length) link.set("pieces", pieces.map(spelt).join());
}

/** Whether a game has the board and all the pieces of another. @param {Position} game @param {Position} other */
export function includes(game, other) {
  const boardOf = (/** @type {Position} */ { setting }) => `${setting.cells} ${setting.hole}`;
  const laid = new Set(game.pieces.map(spelt));
  return boardOf(game) === boardOf(other) && other.pieces.every((piece) => laid.has(spelt(piece)));
}

/** @param {import("../work/link.js").Link} link */
export function loadPosition(link) {
  // A puzzle's file may have been written anew since the pieces were laid.
  const laid = link.text("puzzle") === PUZZLE_NAME ? link.text("pieces") : null;
  const pieces = (laid?.split(",") ?? []).map((text) => {
    const numbers = text.split(".").map((part) => wholeNumber(part, 0, facts.maxSide));
    if (numbers.length !== 3 || !(numbers[2] in facts.corners)) throw new RangeError(text);
    return asPiece(numbers);
  });
  const position = new Position(settingOf(link), pieces);
  if (!position.isLegal) throw new RangeError("pieces");
  return position;
}

/** @param {import("../work/link.js").Link} link @returns {import("./rules.js").Setting} */
function settingOf(link) {
  if (puzzle) return { cells: puzzle.cells, fixed: puzzle.fixed.map(asPiece) };
  const cells = link.cells("play-cells");
  return cells ? { cells } : square(link.square("play-side", "play-hole", facts.start.playSide));
}

/**
 * What the solver would say. A puzzle has one solution, so any other piece is a dead end.
 * @param {Position} position @param {number[][]} solution
 */
export function bySolution(position, solution) {
  const right = new Set(solution.map(asPiece).map(spelt));
  const cells = position.pieces.filter((piece) => !right.has(spelt(piece))).flatMap(cellsOf);
  if (cells.length) return { status: "impossible", message: say("strays"), cells };
  return { status: "tiled", pieces: solution.filter((piece) => position.fits(asPiece(piece))) };
}
