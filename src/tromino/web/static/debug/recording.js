/** What a learner's program did on one case, as steps for the stepper and as boards. */

import { Figure, labelSize } from "../board/figure.js";
import { outlines, patches } from "../board/outline.js";
import { cellList, cellsOf, facts, sameCell, say } from "../core/facts.js";
import { classicColour, trace } from "../steps/trace.js";

/** @typedef {import("../core/facts.js").Cell} Cell */
/**
 * @typedef {object} Case as debugging/replay.py writes it; its cells count from 0
 * @property {number} side
 * @property {Cell | null} hole
 * @property {Cell} holeInMemory
 * @property {number} first the index that the program gives to its first row and column
 * @property {boolean} passed
 * @property {string} verdict
 * @property {string} function
 * @property {string} empty what the program has on an uncovered cell
 * @property {[number, number, string][]} start
 * @property {[number | null, Record<string, string>, number[] | null][]} calls
 * @property {["call" | "write" | "return", number | null, number, number, number, string][]} steps
 * @property {string[]} [files] of the steps' lines; the file that starts the program has no name
 * @property {{step: number, message: string, cells: Cell[], square: number[] | null} | null} fault
 */
/**
 * @typedef {object} Report as reports.py writes it; its lines count from 1
 * @property {string} name
 * @property {string} language
 * @property {string} source
 * @property {"good" | "bad" | "unsure"} tone
 * @property {string[]} score an assignment's, and then its sums
 * @property {string} message
 * @property {string[]} remarks
 * @property {Record<string, string>} [others] the texts of its other files
 * @property {string} [file] that the lines are in
 * @property {number[]} lines
 * @property {string | null} fix
 * @property {string[][]} cost a right program's, in rows that begin with their headings
 * @property {Case[]} cases the one to open on comes first
 */
/**
 * @typedef {object} Call
 * @property {number} enter
 * @property {number} leave
 * @property {Call | null} parent
 * @property {Call[]} children
 * @property {Record<string, string>} values
 * @property {number[] | null} box its top, left, height and width, if the arguments show them
 */
/** @typedef {{kind: "enter" | "place" | "leave", call: Call | null, line: number, file: string, cell: Cell, text: string}} Step */

const KINDS = /** @type {const} */ ({ call: "enter", write: "place", return: "leave" });

/** @param {Call} call */
export const valuesOf = ({ values }) =>
  Object.entries(values)
    .map(([name, text]) => `${name}=${text}`)
    .join(", ");

export class Recording {
  /** @param {Case} data */
  constructor(data) {
    this.data = data;
    /** @type {Call[]} */
    this.calls = [];
    for (const [index, values, box] of data.calls) {
      const parent = index === null ? null : this.calls[index];
      const call = { enter: 0, leave: Infinity, parent, children: [], values, box };
      parent?.children.push(call);
      this.calls.push(call);
    }
    /** @type {Step[]} */
    this.steps = data.steps.map(([name, index, line, row, col, text], at) => {
      const [kind, call] = [KINDS[name], index === null ? null : this.calls[index]];
      if (call && kind !== "place") call[kind] = at;
      return { kind, call, line, file: data.files?.[at] ?? "", cell: [row, col], text };
    });
    /** The position just after the first wrong step, or else the end. */
    this.opening =
      data.fault && data.fault.step >= 0
        ? Math.min(data.fault.step + 1, this.steps.length)
        : this.steps.length;
    // Every divide-and-conquer program lays these pieces, whatever its order and its numbers.
    const isOnBoard = data.holeInMemory.every((at) => at >= 0 && at < data.side);
    this.rightPieces = isOnBoard
      ? trace(data.side, data.holeInMemory, facts.corners).calls.map((call) => call.piece)
      : [];
    this.rightPieceAt = new Map(
      this.rightPieces.flatMap((piece) => cellsOf(piece).map((cell) => [cell.join(), piece])),
    );
  }

  /** @param {Call} call */
  spelt(call) {
    return `${this.data.function}(${valuesOf(call)})`;
  }

  /** @param {Step} step */
  sentence({ kind, call, line, file, cell: [row, col], text }) {
    const { first } = this.data;
    const values = {
      line: file ? `${line} (${file})` : line,
      text,
      cell: cellList([row + first, col + first]),
      call: call ? this.spelt(call) : "",
    };
    return say({ enter: "called", place: "wrote", leave: "returned" }[kind], values);
  }

  /** What is written on the board after so many steps, with "" for an uncovered cell. @param {number} position */
  textsAt(position) {
    const { side, empty, start } = this.data;
    /** @type {string[][]} */
    const texts = Array.from({ length: side }, () => Array(side).fill(""));
    /** @type {(cell: Cell, text: string, isInCall: boolean) => void} */
    const write = ([row, col], text, isInCall) => {
      if (texts[row]?.[col] === undefined) return;
      // A call that writes 0 on an uncovered cell lays piece 0. On a covered one, it takes a piece back.
      const isPiece = text !== empty || (isInCall && texts[row][col] === "");
      texts[row][col] = isPiece ? text : "";
    };
    for (const [row, col, text] of start) write([row, col], text, false);
    for (const { kind, call, cell, text } of this.steps.slice(0, position))
      if (kind === "place") write(cell, text, call !== null);
    return texts;
  }

  /** The program's own board. A shape that is no part of a right piece is grey. @param {number} position */
  figure(position) {
    const figure = this.#blank();
    const { empty, holeInMemory } = this.data;
    const texts = this.textsAt(position);
    const size = labelSize(Math.max(1, ...texts.flat().map((text) => text.length)));
    const isHoleCovered = this.steps
      .slice(0, position)
      .some(
        ({ call, cell, text }) =>
          call && sameCell(cell, holeInMemory) && text !== empty && text !== "-1",
      );
    for (const patch of patches(texts)) {
      const text = texts[patch[0][0]][patch[0][1]];
      const cells = patch.filter((cell) => isHoleCovered || !sameCell(cell, holeInMemory));
      if (text === "" || !cells.length) continue;
      const [piece, ...others] = new Set(cells.map((cell) => this.rightPieceAt.get(cell.join())));
      figure.patch(
        outlines(cells),
        piece && !others.length ? classicColour(piece) : facts.colours.QUIET,
      );
      for (const [row, col] of cells)
        figure.labels.push({ x: col + 0.5, y: row + 0.5, text, size });
    }
    if (!isHoleCovered && this.rightPieces.length) figure.hole(holeInMemory);
    const step = this.steps[position - 1];
    const box = step?.call?.box;
    if (box) this.#frame(figure, box[0], box[1], box[2] === box[3] ? box[2] : 0);
    const isFresh = step?.kind === "place" && position !== this.opening;
    if (isFresh && this.#has(step.cell)) figure.cursor(step.cell);
    this.#markFault(figure, position);
    return figure;
  }

  /** The board as it should end, with the square that the wrong step should have been about. @param {number} position */
  rightFigure(position) {
    const figure = this.#blank();
    for (const piece of this.rightPieces) figure.piece(piece, classicColour(piece));
    if (this.rightPieces.length) figure.hole(this.data.holeInMemory);
    const square = position === this.opening && this.data.fault?.square;
    if (square) this.#frame(figure, square[0], square[1], square[2]);
    this.#markFault(figure, position);
    return figure;
  }

  #blank() {
    const figure = new Figure(this.data.side, this.data.side);
    figure.origin = [this.data.first, this.data.first];
    return figure;
  }

  /** @param {Cell} cell */
  #has(cell) {
    return cell.every((at) => at >= 0 && at < this.data.side);
  }

  /** A wrong call's square may lie off the board. @param {Figure} figure @param {number} row @param {number} col @param {number} side */
  #frame(figure, row, col, side) {
    if (side > 0 && this.#has([row, col])) figure.focus({ row, col, side });
  }

  /** @param {Figure} figure @param {number} position */
  #markFault(figure, position) {
    const cells = position === this.opening ? this.data.fault?.cells : [];
    for (const cell of cells ?? []) if (this.#has(cell)) figure.mark(cell);
  }
}
