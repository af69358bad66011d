/** Draw: paint any board, and see a tiling or the reason there is none. */

import { arrowFrom, clamp, element, facts, field, onClicks, sameCell, say } from "./facts.js";
import { Figure } from "./figure.js";
import { Asker } from "./server.js";

/** @typedef {import("./facts.js").Cell} Cell */

const SETTLE_MS = 120;
const HEART = [
  "XXXXXXXXXXXX",
  "XX...XX...XX",
  "X..........X",
  "X..........X",
  "X..........X",
  "X..........X",
  "XX........XX",
  "XXX......XXX",
  "XXXX....XXXX",
  "XXXXX..XXXXX",
  "XXXXXXXXXXXX",
];

export class Draw {
  keys = "drawKeys";
  /** Rows of "." for a cell and "X" for a hole. */
  cells = HEART;
  /** @type {Cell | null} */
  cursor = null;
  brush = ".";
  /** @type {{status: string, message?: string, pieces?: number[][], cells?: Cell[]} | null} */
  reply = null;
  /** @type {string | null | undefined} null if it is too slow to count */
  count;
  asker = new Asker();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    for (const id of ["rows", "cols"]) {
      field(id).max = String(facts.maxDrawSide);
      element(id).addEventListener("change", () => this.resize());
    }
    onClicks({
      "draw-fill": () => this.setCells(this.cells.map((row) => ".".repeat(row.length))),
      "draw-clear": () => this.setCells(this.cells.map((row) => "X".repeat(row.length))),
    });
  }

  get isEmpty() {
    return !this.cells.some((row) => row.includes("."));
  }

  resize() {
    const [rows, cols] = ["rows", "cols"].map((id) => {
      const size = clamp(Math.round(Number(field(id).value)) || 1, 1, facts.maxDrawSide);
      field(id).value = String(size);
      return size;
    });
    this.setCells(
      Array.from({ length: rows }, (_, row) =>
        (this.cells[row] ?? "").padEnd(cols, "X").slice(0, cols),
      ),
    );
  }

  /** @param {string[]} cells */
  setCells(cells) {
    this.cells = cells;
    this.enter();
  }

  enter() {
    const body = { cells: this.cells };
    Object.assign(this, { reply: null, count: undefined });
    this.asker.forget();
    const onCount = (/** @type {{count?: string | null}} */ { count }) => {
      this.count = count;
      this.changed();
    };
    const onSolve = (/** @type {NonNullable<Draw["reply"]>} */ reply) => {
      this.reply = reply;
      if (reply.status === "tiled") this.asker.ask("count", body, onCount);
      this.changed();
    };
    if (!this.isEmpty) this.asker.ask("solve", body, onSolve, SETTLE_MS);
    this.changed();
  }

  /** Paint every cell on the way, since a quick pointer skips some. @param {Cell} from @param {Cell} to */
  stroke(from, to) {
    const rows = this.cells.map((row) => [...row]);
    const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
    for (let i = 0; i <= length; i++) {
      const [row, col] = [0, 1].map((axis) =>
        Math.round(from[axis] + ((to[axis] - from[axis]) * i) / length),
      );
      if (rows[row]?.[col]) rows[row][col] = this.brush;
    }
    this.setCells(rows.map((row) => row.join("")));
  }

  /** @param {Cell} cell */
  press(cell) {
    this.brush = this.cells[cell[0]]?.[cell[1]] === "." ? "X" : ".";
    this.cursor = cell;
    this.stroke(cell, cell);
  }

  /** @param {Cell | null} cell @param {boolean} pressed */
  point(cell, pressed) {
    if (sameCell(cell, this.cursor)) return;
    if (cell && pressed) this.stroke(this.cursor ?? cell, cell);
    this.cursor = cell;
    this.changed();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const moved = arrowFrom(
      event.key,
      this.cursor ?? [0, 0],
      this.cells.length,
      this.cells[0].length,
    );
    if (moved) this.point(moved, false);
    else if (this.cursor && [" ", "Enter"].includes(event.key)) this.press(this.cursor);
    else return false;
    return true;
  }

  figure() {
    const figure = new Figure(this.cells.length, this.cells[0].length);
    for (const [row, col, gap, colour] of this.reply?.pieces ?? []) {
      figure.piece({ row, col, gap }, facts.palette[colour]);
    }
    for (const [row, marks] of this.reply?.pieces ? [] : this.cells.entries()) {
      for (const [col, mark] of [...marks].entries()) {
        if (mark === ".") figure.cell([row, col], facts.colours.QUIET);
      }
    }
    for (const cell of this.reply?.cells ?? []) figure.mark(cell, facts.colours.FAULT);
    if (this.cursor) figure.cursor(this.cursor);
    return figure;
  }

  /** @returns {import("./mode.js").Story} */
  story() {
    const { reply, count } = this;
    if (this.isEmpty) return { text: say("drawEmpty") };
    if (!reply) return { text: say("thinking"), hushed: true };
    if (reply.status === "impossible")
      return { text: say("noTiling"), detail: reply.message, tone: "bad" };
    if (!reply.pieces) return { text: reply.message || say("serverDown") };
    const detail = count ? say("tilings", { count: BigInt(count).toLocaleString("en") }) : "";
    return {
      text: say("tiled", { count: reply.pieces.length }),
      detail: count === null ? say("tooMany") : detail,
      tone: "good",
    };
  }

  showControls() {
    const sizes = { rows: this.cells.length, cols: this.cells[0].length };
    for (const [id, size] of Object.entries(sizes)) {
      if (document.activeElement !== element(id)) field(id).value = String(size);
    }
  }

  /** @param {URLSearchParams} link */
  save(link) {
    if (this.cells !== HEART) link.set("cells", this.cells.join().replaceAll(".", "o"));
  }

  /** @param {import("./link.js").Link} link */
  load(link) {
    const text = link.text("cells");
    const cells = text?.replaceAll("o", ".").split(",") ?? HEART;
    const fits = (/** @type {string} */ row) =>
      /^[.X]+$/.test(row) && row.length === cells[0].length;
    if (!cells.every(fits) || Math.max(cells.length, cells[0].length) > facts.maxDrawSide) {
      throw new RangeError("cells");
    }
    this.cells = cells;
  }
}
