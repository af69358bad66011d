/** Play: lay pieces by hand, and ask the solver about the position as it stands. */

import {
  arrowFrom,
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
} from "./facts.js";
import { Figure } from "./figure.js";
import { wholeNumber } from "./link.js";
import { Position } from "./position.js";
import { Asker } from "./server.js";

/** @typedef {import("./facts.js").Cell} Cell */
/** @typedef {import("./facts.js").Piece} Piece */
/** @typedef {{story: () => import("./mode.js").Story, cells?: Cell[], hint?: Piece}} Advice */

const CLOCKWISE = [1, 3, 0, 2]; // the gap after a quarter turn, by gap
const SEE_THROUGH = "99";

export class Play {
  keys = "playKeys";
  history = [new Position(facts.start.playSide, facts.start.hole)];
  now = 0;
  gap = 0;
  /** @type {Cell | null} */
  cursor = null;
  /** @type {Advice | null} */
  advice = null;
  /** @type {Position | null} the position when the hole was picked up */
  dragging = null;
  asker = new Asker();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    setChoices("play-side", SIDES.map(String));
    element("play-side").addEventListener("input", () => {
      const side = Number(field("play-side").value);
      this.move(new Position(side, [this.position.hole[0] % side, this.position.hole[1] % side]));
    });
    facts.corners.forEach((_, gap) => {
      element(`gap-${gap}`).style.color = facts.palette[gap];
      onClicks({ [`gap-${gap}`]: () => this.choose(gap) });
    });
    onClicks({
      rotate: () => this.choose(CLOCKWISE[this.gap]),
      undo: () => this.goTo(this.now - 1),
      redo: () => this.goTo(this.now + 1),
      "play-clear": () => this.move(new Position(this.position.side, this.position.hole)),
      "can-finish": () =>
        this.ask(() => this.advise({ story: () => ({ text: say("yes"), tone: "good" }) })),
      hint: () => this.ask((rest) => this.hint(rest)),
      finish: () => this.ask((rest) => this.move(this.position.with(rest))),
    });
  }

  get position() {
    return this.history[this.now];
  }

  /** @param {Position} position */
  move(position) {
    this.history = [...this.history.slice(0, this.now + 1), position];
    this.goTo(this.now + 1);
  }

  /** @param {number} index */
  goTo(index) {
    if (!this.history[index]) return;
    this.now = index;
    this.asker.forget();
    this.advise(null);
  }

  /** @param {Advice | null} advice */
  advise(advice) {
    this.advice = advice;
    this.changed();
  }

  /** @param {number} gap */
  choose(gap) {
    this.gap = gap;
    this.changed();
  }

  /** @param {(rest: Piece[]) => void} onFinish gets pieces that cover the rest of the board */
  ask(onFinish) {
    this.asker.ask(
      "solve",
      { cells: this.position.rows() },
      ({ status, pieces, message, cells }) => {
        if (status === "tiled") {
          onFinish(pieces.map((/** @type {number[]} */ [row, col, gap]) => ({ row, col, gap })));
        } else if (status === "impossible") {
          this.advise({
            story: () => ({ text: say("deadEnd"), detail: message, tone: "bad" }),
            cells,
          });
        } else {
          this.advise(message ? { story: () => ({ text: message }) } : null);
        }
      },
    );
    this.changed();
  }

  /** Suggest the piece nearest to the last move. @param {Piece[]} rest */
  hint(rest) {
    const [row, col] = this.position.hole;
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
   * The piece that a click on this cell lays: the hint, or else one with its elbow there,
   * turned from the chosen way only as far as it must be to fit.
   * @param {Cell} cell
   */
  pieceFor(cell) {
    const hint = this.advice?.hint;
    if (hint && cellsOf(hint).some((other) => sameCell(other, cell))) return hint;
    for (let turn = 0, gap = this.gap; turn < 4; turn++, gap = CLOCKWISE[gap]) {
      const piece = { row: cell[0] - 1 + (gap >> 1), col: cell[1] - 1 + (gap & 1), gap };
      if (this.position.fits(piece)) return piece;
    }
    return null;
  }

  /** Take back the piece on a cell, or lay one. @param {Cell} cell */
  toggle(cell) {
    const [old, fresh] = [this.position.pieceAt(cell), this.pieceFor(cell)];
    if (old) this.move(this.position.without(old));
    else if (fresh) this.move(this.position.with([fresh]));
    else this.advise({ story: () => ({ text: say("noRoom", { cell: cellList(cell) }) }) });
  }

  /** @param {Cell} cell */
  moveHole(cell) {
    const { side, pieces } = this.position;
    if (!this.position.isFree(cell)) return;
    if (this.dragging && this.dragging !== this.position) this.now--; // one drag is one move
    this.move(new Position(side, cell, pieces));
  }

  /** @param {Cell} cell @param {PointerEvent} event */
  press(cell, event) {
    this.dragging = sameCell(cell, this.position.hole) ? this.position : null;
    if (event.button === 2) this.choose(CLOCKWISE[this.gap]);
    else if (!this.dragging) this.toggle(cell);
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
    const { side, hole } = this.position;
    const cursor = this.cursor?.every((at) => at < side) ? this.cursor : null;
    const moved = arrowFrom(event.key, event.shiftKey ? hole : (cursor ?? hole), side, side);
    this.dragging = null;
    // By `code`, the letters work while a Korean keyboard is in Hangul mode too.
    if (event.ctrlKey || event.metaKey) {
      if (event.code !== "KeyZ" && event.code !== "KeyY") return false;
      this.goTo(this.now + (event.code === "KeyY" || event.shiftKey ? 1 : -1));
    } else if (moved && event.shiftKey) this.moveHole(moved);
    else if (moved) this.point(moved, false);
    else if (event.code === "KeyR") this.choose(CLOCKWISE[this.gap]);
    else if (cursor && [" ", "Enter"].includes(event.key)) this.toggle(cursor);
    else if (cursor && event.key === "Delete" && this.position.pieceAt(cursor)) this.toggle(cursor);
    else return false;
    return true;
  }

  figure() {
    const { side, hole, pieces } = this.position;
    const figure = new Figure(side, side);
    for (const piece of pieces) figure.piece(piece, facts.palette[piece.gap]);
    figure.hole(hole);
    for (const cell of this.advice?.cells ?? []) figure.mark(cell, facts.colours.FAULT);
    for (const ghost of new Set([this.advice?.hint, this.cursor && this.pieceFor(this.cursor)])) {
      if (ghost) figure.ghost(ghost, facts.palette[ghost.gap] + SEE_THROUGH);
    }
    if (this.cursor) figure.cursor(this.cursor);
    return figure;
  }

  /** @returns {import("./mode.js").Story} */
  story() {
    const { pieces, total } = this.position;
    const detail = say("progress", { count: pieces.length, total });
    if (this.asker.waiting) return { text: say("thinking"), detail };
    if (pieces.length === total) return { text: say("complete"), detail, tone: "good" };
    return { detail, ...(this.advice?.story() ?? { text: say("playStart") }) };
  }

  showControls() {
    const { side, pieces, total } = this.position;
    field("play-side").value = String(side);
    field("undo").disabled = this.now === 0;
    field("redo").disabled = this.now === this.history.length - 1;
    for (const id of ["can-finish", "hint", "finish"]) field(id).disabled = pieces.length === total;
    facts.corners.forEach((_, gap) => {
      element(`gap-${gap}`).setAttribute("aria-pressed", String(gap === this.gap));
    });
  }

  /** @param {URLSearchParams} link */
  save(link) {
    const { side, hole, pieces } = this.position;
    link.set("play-side", String(side));
    link.set("play-hole", hole.join());
    if (pieces.length)
      link.set("pieces", pieces.map(({ row, col, gap }) => `${row}.${col}.${gap}`).join());
  }

  /** @param {import("./link.js").Link} link */
  load(link) {
    const { side, hole } = link.square("play-side", "play-hole", facts.start.playSide);
    const pieces = (link.text("pieces")?.split(",") ?? []).map((text) => {
      const [row, col, gap, ...more] = text
        .split(".")
        .map((part) => wholeNumber(part, 0, facts.maxSide));
      if (!(gap in facts.corners) || more.length) throw new RangeError(text);
      return { row, col, gap };
    });
    const position = new Position(side, hole, pieces);
    if (!position.isLegal) throw new RangeError("pieces");
    this.history = [position];
    this.goTo(0);
  }
}
