/** Play: lay pieces by hand on any board, and ask about the position as it stands. */

import { Asker, waiting } from "../asking/asking.js";
import { Figure } from "../board/figure.js";
import {
  arrowFrom,
  asPiece,
  cellList,
  cellsOf,
  element,
  facts,
  field,
  onClicks,
  SIDES,
  sameCell,
  say,
  setChoices,
  setEnabled,
  setShown,
  setValue,
} from "../core/facts.js";
import { withdraw } from "../core/notice.js";
import { EarlierMenu } from "../work/earlier_menu.js";
import { Undo } from "../work/undo.js";
import { Work } from "../work/work.js";
import { bySolution, describeGame, positionFor, readGame, valueFor } from "./game_link.js";
import { Position, square } from "./rules.js";

/** @typedef {import("../core/facts.js").Cell} Cell */
/** @typedef {import("../core/facts.js").Piece} Piece */
/**
 * @typedef {object} Advice
 * @property {() => import("../core/mode.js").Story} story
 * @property {Cell[]} [cells]
 * @property {Cell[][]} [rooms]
 * @property {Piece} [hint]
 * @property {() => void} [again] asks anew, for words that came in one language
 */

const CLOCKWISE = [1, 3, 0, 2]; // the gap after a quarter turn, by gap
const SEE_THROUGH = "99";

export class Play {
  keys = facts.puzzle ? "puzzleKeys" : "playKeys";
  gap = 0;
  /** @type {Cell | null} */
  cursor = null;
  /** @type {Advice | null} */
  advice = null;
  /** @type {Position | null} the position when the hole was picked up */
  dragging = null;
  work = new Work("play", valueFor(positionFor({})), ({ pieces }) => !pieces);
  position = positionFor(this.work.value);
  undo = new Undo(this.work);
  menu = new EarlierMenu("play-back", this.work, describeGame);
  asker = new Asker(() => this.work.value);
  read = readGame;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.work.listen(() => {
      this.position = positionFor(this.work.value);
      withdraw("lessonRewritten", "puzzleRewritten");
      this.advise(null);
    });
    setShown({ "play-side-field": !facts.puzzle, solver: Boolean(facts.solver || facts.puzzle) });
    setChoices("play-side", SIDES.map(String));
    element("play-side").addEventListener("input", () => {
      const side = Number(field("play-side").value);
      const [row, col] = this.position.setting.hole ?? facts.start.hole;
      this.begin(square({ side, hole: [row % side, col % side] }));
    });
    facts.corners.forEach((_, gap) => {
      element(`gap-${gap}`).style.color = facts.palette[gap];
      onClicks({ [`gap-${gap}`]: () => this.choose(gap) });
    });
    onClicks({
      rotate: () => this.rightClick(),
      undo: () => this.undo.go(-1),
      redo: () => this.undo.go(1),
      "play-clear": () => this.begin(this.position.setting),
      "can-finish": () =>
        this.ask(() => this.advise({ story: () => ({ text: say("yes"), tone: "good" }) })),
      hint: () => this.ask((rest) => this.hint(rest)),
      finish: () => this.ask((rest) => this.move(this.position.with(rest, true))),
    });
  }

  /** Begin another game. @param {import("./rules.js").Setting} setting */
  begin(setting) {
    this.work.replace(valueFor(new Position(setting)));
  }

  /** @param {Position} position @param {boolean} [continues] the last move */
  move(position, continues) {
    this.undo.add(valueFor(position), continues);
  }

  enter() {
    this.advice?.again?.();
  }

  /** @param {Advice | null} advice */
  advise(advice) {
    this.asker.forget();
    this.advice = advice;
    this.changed();
  }

  /** @param {number} gap */
  choose(gap) {
    this.gap = gap;
    this.changed();
  }

  rightClick() {
    this.choose(CLOCKWISE[this.gap]);
  }

  /** @param {(rest: Piece[]) => void} onFinish gets pieces that cover the rest of the board */
  ask(onFinish) {
    /** @param {{status: string, pieces?: number[][], message?: string, cells?: Cell[], rooms?: Cell[][]}} reply */
    const deliver = ({ status, pieces, message = "", cells, rooms }) => {
      if (pieces) return onFinish(pieces.map(asPiece));
      /** @type {Advice["story"]} */
      const story = () =>
        status === "impossible"
          ? { text: say("deadEnd"), detail: message, tone: "bad" }
          : { text: message };
      this.advise({ story, cells, rooms, again: () => this.ask(() => this.advise(null)) });
    };
    if (facts.puzzle) deliver(bySolution(this.position, facts.puzzle.solution));
    else this.asker.ask("solve", { cells: this.position.rows() }, deliver);
    this.changed();
  }

  /** Suggest the piece nearest to the last move. @param {Piece[]} rest */
  hint(rest) {
    const [row, col] = this.position.setting.hole ?? [0, 0];
    const last = this.position.pieces.at(-1) ?? { row, col };
    const distance = (/** @type {Piece} */ piece) =>
      Math.hypot(piece.row - last.row, piece.col - last.col);
    const hint = rest.reduce((best, piece) => (distance(piece) < distance(best) ? piece : best));
    this.advise({
      story: () => ({ text: say("hintText", { cells: cellList(...cellsOf(hint)) }) }),
      hint,
    });
  }

  /**
   * The piece that a click on this cell lays: the hint, or one with its elbow there, or else one
   * with an end there; turned from the chosen way only as far as it must be to fit.
   * @param {Cell} cell
   */
  pieceFor([row, col]) {
    const hint = this.advice?.hint;
    if (hint && cellsOf(hint).some((other) => sameCell(other, [row, col]))) return hint;
    const gaps = [this.gap];
    while (gaps.length < 4) gaps.push(CLOCKWISE[gaps[gaps.length - 1]]);
    return [
      ...gaps.map((gap) => ({ row: row - 1 + (gap >> 1), col: col - 1 + (gap & 1), gap })),
      ...gaps.flatMap((gap) =>
        facts.shapes[gap].map(([r, c]) => ({ row: row - r, col: col - c, gap })),
      ),
    ].find((piece) => this.position.fits(piece));
  }

  /** Take back the piece on a cell, or lay one. @param {Cell} cell */
  toggle(cell) {
    const { position } = this;
    const [old, fresh] = [position.pieceAt(cell), this.pieceFor(cell)];
    const refuse = (/** @type {string} */ key) =>
      this.advise({ story: () => ({ text: say(key, { cell: cellList(cell) }) }) });
    if (old && position.fixed.includes(old)) refuse("isFixed");
    else if (old) this.move(position.without(old));
    else if (fresh) this.move(position.with([fresh]));
    else refuse("noRoom");
  }

  /** @param {Cell} hole */
  moveHole(hole) {
    const { position, dragging } = this;
    if (!position.isFree(hole)) return;
    const moved = new Position({ ...position.setting, hole }, position.pieces, position.bySolver);
    this.move(moved, dragging !== null && dragging !== position);
  }

  focus() {
    const rows = this.position.rows();
    const row = Math.max(
      rows.findIndex((marks) => marks.includes(".")),
      0,
    );
    this.point(this.cursor ?? [row, Math.max(rows[row].indexOf("."), 0)], false);
  }

  /** @param {Cell} cell */
  grabs(cell) {
    return sameCell(cell, this.position.setting.hole ?? null);
  }

  /** @param {Cell} cell */
  press(cell) {
    this.dragging = this.grabs(cell) ? this.position : null;
    if (!this.dragging) this.toggle(cell);
  }

  /** @param {Cell | null} cell @param {boolean} pressed */
  point(cell, pressed) {
    if (!pressed) this.dragging = null;
    if (cell && this.dragging) this.moveHole(cell);
    if (sameCell(cell, this.cursor)) return;
    this.cursor = cell;
    this.changed();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { rows, cols } = this.position.shape;
    const { hole } = this.position.setting;
    const cursor =
      this.cursor && this.cursor[0] < rows && this.cursor[1] < cols ? this.cursor : null;
    const movesHole = event.shiftKey && hole;
    const moved = arrowFrom(event.key, movesHole || cursor || hole || [0, 0], rows, cols);
    this.dragging = null;
    if (event.ctrlKey || event.metaKey) return this.undo.key(event);
    if (moved && movesHole) this.moveHole(moved);
    else if (moved) this.point(moved, false);
    else if (event.code === "KeyR")
      this.rightClick(); // by `code`, to work in Hangul mode too
    else if (cursor && [" ", "Enter"].includes(event.key)) this.toggle(cursor);
    else if (cursor && event.key === "Delete" && this.position.pieceAt(cursor)) this.toggle(cursor);
    else return false;
    return true;
  }

  figure() {
    const { setting, shape, fixed, pieces } = this.position;
    const figure = new Figure(shape.rows, shape.cols);
    figure.ruled = setting.hole !== undefined;
    if (!figure.ruled) figure.region(setting.cells, facts.colours.PAPER);
    for (const piece of fixed) figure.piece(piece, facts.colours.GRID_LINE);
    for (const piece of pieces) figure.piece(piece, facts.palette[piece.gap]);
    if (setting.hole) figure.loneHole(setting.hole);
    figure.reason(this.advice ?? {});
    const hint = this.advice?.hint;
    for (const ghost of new Set([this.cursor && this.pieceFor(this.cursor), hint])) {
      if (ghost) figure.ghost(ghost, facts.palette[ghost.gap] + SEE_THROUGH, ghost === hint);
    }
    if (this.cursor) figure.cursor(this.cursor);
    return figure;
  }

  /** @returns {import("../core/mode.js").Story} */
  story() {
    const { pieces, total, free, bySolver } = this.position;
    const detail = say("progress", { count: pieces.length, total });
    if (this.asker.waiting) return { ...waiting(), detail };
    if (free === 0)
      return { text: say(bySolver ? "completeBySolver" : "complete"), detail, tone: "good" };
    if (!this.advice && !this.position.hasRoom) return { text: say("stuck"), detail, tone: "bad" };
    const goal = say(facts.puzzle ? "puzzleStart" : "playStart");
    return { detail, ...(this.advice?.story() ?? { text: goal }) };
  }

  showControls() {
    const { setting, shape, free } = this.position;
    this.menu.show();
    setValue("play-side", setting.hole ? shape.rows : "");
    setEnabled({ undo: this.undo.can(-1), redo: this.undo.can(1) });
    for (const id of ["can-finish", "hint", "finish"]) setEnabled({ [id]: free > 0 });
    facts.corners.forEach((_, gap) => {
      element(`gap-${gap}`).setAttribute("aria-pressed", String(gap === this.gap));
    });
  }
}
