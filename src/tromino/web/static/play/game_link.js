/** Turns Play's positions into the values that a link and the store hold, and back. */

import { asPiece, cellsOf, facts, say } from "../core/facts.js";
import { fingerprint, Link, wholeNumber, writeCells } from "../work/link.js";
import { Position, square } from "./rules.js";

/** @typedef {import("../core/facts.js").Piece} Piece */
/** @typedef {import("../work/versions.js").Value} Value */

const { puzzle } = facts;
const PUZZLE_NAME = puzzle ? fingerprint(puzzle) : null;

const spelt = (/** @type {Piece} */ { row, col, gap }) => `${row}.${col}.${gap}`;

/** @type {WeakMap<Value, Position>} so that a move on a large board need not read every piece again */
const positions = new WeakMap();

/** @param {Value} value */
export const positionFor = (value) => positions.get(value) ?? positionIn(new Link(value));

/** @param {Position} position */
export function valueFor(position) {
  const { setting, pieces, bySolver } = position;
  /** @type {Value} */
  const value = {};
  if (PUZZLE_NAME) value.puzzle = PUZZLE_NAME;
  else if (setting.hole) {
    value["play-side"] = String(setting.cells.length);
    value["play-hole"] = setting.hole.join();
  } else value["play-cells"] = writeCells(setting.cells);
  if (pieces.length) value.pieces = pieces.map(spelt).join();
  if (bySolver) value.solver = "1";
  positions.set(value, position);
  return value;
}

/** Return the game in a link, or null if it has none for this page. @param {Link} link */
export function readGame(link) {
  const hasGame = link.hasAny("play-side", "play-hole", "play-cells", "pieces", "puzzle");
  // A puzzle's file may have been written anew since the pieces were laid.
  if (!hasGame || link.text("puzzle") !== PUZZLE_NAME) return null;
  const position = positionIn(link);
  if (!position.isLegal) throw new RangeError("pieces");
  return valueFor(position);
}

/** @param {Value} value @returns {import("../work/earlier_menu.js").Description} */
export function describeGame(value) {
  if ((value.puzzle ?? null) !== PUZZLE_NAME)
    return { label: say("otherPuzzle"), cannotOpen: true };
  const { shape, pieces, total } = positionFor(value);
  return { label: say("earlierGame", { ...shape, count: pieces.length, total }) };
}

/** @param {Link} link */
function positionIn(link) {
  const pieces = (link.text("pieces")?.split(",") ?? []).map((text) => {
    const numbers = text.split(".").map((part) => wholeNumber(part, 0, facts.maxSide));
    if (numbers.length !== 3 || !(numbers[2] in facts.corners)) throw new RangeError(text);
    return asPiece(numbers);
  });
  return new Position(settingOf(link), pieces, link.text("solver") === "1");
}

/** @param {Link} link @returns {import("./rules.js").Setting} */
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
