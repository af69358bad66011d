/** Draw: paint any board, and see a tiling or the reason there is none. */

import { Asker, waiting } from "../asking/asking.js";
import { Figure } from "../board/figure.js";
import {
  arrowFrom,
  asPiece,
  clamp,
  element,
  facts,
  field,
  onClicks,
  sameCell,
  say,
  setEnabled,
  setValue,
} from "../core/facts.js";
import { saveFile } from "../core/files.js";
import { EarlierMenu } from "../work/earlier_menu.js";
import { readCells, writeCells } from "../work/link.js";
import { Undo } from "../work/undo.js";
import { Work } from "../work/work.js";
import { BoardFile } from "./board_file.js";

/** @typedef {import("../core/facts.js").Cell} Cell */
/** @typedef {{count?: string | null, isTooWide?: boolean}} Count null if Python gave up */

const SETTLE_MS = 120;
const UNTILED = facts.palette[5]; // strong enough that one missing cell shows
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

/** @param {string} mark */
const opposite = (mark) => (mark === "." ? "X" : ".");

/** @param {string[]} rows */
const valueFor = (rows) => ({ cells: writeCells(rows) });

/** @param {import("../work/versions.js").Value} value */
const isStock = ({ cells }) => cells === writeCells(HEART) || !cells.includes("o");

/** @param {import("../work/versions.js").Value} value */
function describe({ cells }) {
  const rows = readCells(cells);
  const count = cells.replace(/[^o]/g, "").length;
  const label = say("earlierDrawing", { rows: rows.length, cols: rows[0].length, count });
  return { label, preview: rows.join("\n").replaceAll(".", "■").replaceAll("X", "□") };
}

/** Word a count, or why there is none. @param {Count} reply */
function countInWords({ count, isTooWide }) {
  if (count) return say("tilings", { count: BigInt(count).toLocaleString("en") });
  if (count !== null) return "";
  const why = say(isTooWide ? "tooWideToCount" : "tooSlowToCount");
  // A visitor of the site has no command.
  return facts.python ? why : `${why} ${say("countByCommand")}`;
}

export class Draw {
  keys = "drawKeys";
  work = new Work("draw", valueFor(HEART), isStock);
  undo = new Undo(this.work);
  menu = new EarlierMenu("draw-back", this.work, describe);
  /** @type {string[] | null} the drawing before its size was changed, so that it can grow back */
  uncut = null;
  /** Whether the best cover is wanted, in place of a tiling. */
  best = false;
  /** @type {Cell | null} */
  cursor = null;
  /** What a drag paints, if anything. */
  brush = "";
  /** @type {{status: string, message?: string, pieces?: number[][], cells?: Cell[], rooms?: Cell[][]} | null} */
  reply = null;
  /** @type {Count} */
  count = {};
  asker = new Asker(() => this.work.value);

  /** @param {() => void} changed @param {(cells: string[]) => void} play */
  constructor(changed, play) {
    this.changed = changed;
    this.file = new BoardFile(changed, this.work);
    this.work.listen(() => this.forgetAndAsk());
    for (const id of ["rows", "cols"]) {
      field(id).max = String(facts.maxDrawSide);
      element(id).addEventListener("change", () => this.resize());
    }
    const repainted = (/** @type {(old: string) => string} */ mark) =>
      this.cells.map((row) => [...row].map(mark).join(""));
    onClicks({
      "draw-fill": () => this.begin(repainted(() => ".")),
      "draw-clear": () => this.begin(repainted(() => "X")),
      "draw-invert": () => this.paint(repainted(opposite)),
      "draw-undo": () => this.undo.go(-1),
      "draw-redo": () => this.undo.go(1),
      "draw-save": () => saveFile(new Blob([`${this.cells.join("\n")}\n`]), "board.txt"),
      "draw-play": () => play(this.cells),
      "best-cover": () => {
        this.best = true;
        this.file.close();
        this.ask();
      },
    });
  }

  /** Return the drawing, as rows of "." for a cell and "X" for a hole. */
  get cells() {
    return readCells(this.work.value.cells);
  }

  /** Begin another drawing, so that the present one can be brought back. @param {string[]} rows */
  begin(rows) {
    this.work.replace(valueFor(rows));
  }

  /** @param {string[]} rows @param {boolean} [continues] the last move */
  paint(rows, continues) {
    this.undo.add(valueFor(rows), continues);
  }

  get isEmpty() {
    return !this.cells.some((row) => row.includes("."));
  }

  get sizes() {
    return { rows: this.cells.length, cols: this.cells[0].length };
  }

  /** Whether the fields changed it. One that holds no size goes back to the drawing's. */
  resize() {
    const [rows, cols] = Object.entries(this.sizes).map(([id, old]) => {
      const typed = Math.round(Number(field(id).value));
      const size = clamp(typed >= 1 ? typed : old, 1, facts.maxDrawSide);
      setValue(id, size);
      return size;
    });
    if (rows === this.sizes.rows && cols === this.sizes.cols) return false;
    const whole = this.uncut ?? this.cells;
    const resized = Array.from({ length: rows }, (_, row) =>
      (whole[row] ?? "").padEnd(cols, "X").slice(0, cols),
    );
    if (this.uncut) this.paint(resized, true);
    else this.begin(resized);
    this.uncut = whole;
    return true;
  }

  forgetAndAsk() {
    this.file.close();
    this.uncut = null;
    this.best = false;
    if (!element("draw-panel").hidden) this.ask();
  }

  enter() {
    this.file.enter();
    this.ask();
  }

  ask() {
    const body = { cells: this.cells };
    Object.assign(this, { reply: null, count: {} });
    this.asker.forget();
    const onCount = (/** @type {Count} */ count) => {
      this.count = count;
      this.changed();
    };
    const onSolve = (/** @type {NonNullable<Draw["reply"]>} */ reply) => {
      this.reply = reply;
      if (reply.status === "tiled") this.asker.ask("count", body, onCount);
      this.changed();
    };
    if (!this.isEmpty) this.asker.ask(this.best ? "cover" : "solve", body, onSolve, SETTLE_MS);
    this.changed();
  }

  /**
   * Paint every cell on the way, since a quick pointer skips some.
   * @param {Cell} from @param {Cell} to @param {boolean} continues
   */
  stroke(from, to, continues) {
    const rows = this.cells.map((row) => [...row]);
    const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
    for (let i = 0; i <= length; i++) {
      const [row, col] = [0, 1].map((axis) =>
        Math.round(from[axis] + ((to[axis] - from[axis]) * i) / length),
      );
      if (rows[row]?.[col]) rows[row][col] = this.brush;
    }
    this.paint(
      rows.map((row) => row.join("")),
      continues,
    );
  }

  focus() {
    this.point(this.cursor ?? [0, 0], false);
  }

  grabs() {
    return true;
  }

  /** @param {Cell} cell */
  press(cell) {
    this.brush = "";
    if (this.resize()) return; // this touch only ends the typing of a size
    this.brush = opposite(this.cells[cell[0]]?.[cell[1]]);
    this.cursor = cell;
    this.stroke(cell, cell, false);
  }

  /** @param {Cell | null} cell @param {boolean} pressed */
  point(cell, pressed) {
    if (sameCell(cell, this.cursor)) return;
    if (cell && pressed && this.brush) this.stroke(this.cursor ?? cell, cell, true);
    this.cursor = cell;
    this.changed();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey) return this.undo.key(event);
    const moved = arrowFrom(event.key, this.cursor ?? [0, 0], this.sizes.rows, this.sizes.cols);
    if (moved) this.point(moved, false);
    else if (this.cursor && [" ", "Enter"].includes(event.key)) this.press(this.cursor);
    else return false;
    return true;
  }

  figure() {
    const figure = new Figure(this.sizes.rows, this.sizes.cols);
    figure.region(this.cells, UNTILED);
    for (const piece of this.reply?.pieces ?? [])
      figure.piece(asPiece(piece), facts.palette[piece[3]]);
    figure.reason(this.reply ?? {});
    if (this.cursor) figure.cursor(this.cursor);
    return figure;
  }

  /** @returns {import("../core/mode.js").Story} */
  story() {
    const story = this.verdict();
    const detail = [story.detail, this.file.remark].filter(Boolean).join("\n");
    return this.file.story() ?? { ...story, detail };
  }

  /** @returns {import("../core/mode.js").Story} */
  verdict() {
    const { reply, count } = this;
    if (this.isEmpty) return { text: say("drawEmpty") };
    if (!reply) return waiting();
    if (reply.status === "impossible")
      return { text: say("noTiling"), detail: reply.message, tone: "bad" };
    if (!reply.pieces || this.best) return { text: reply.message ?? "" };
    return {
      text: say("tiled", { count: reply.pieces.length }),
      detail: countInWords(count),
      tone: "good",
    };
  }

  showControls() {
    this.menu.show();
    this.file.showControls();
    for (const [id, size] of Object.entries(this.sizes)) {
      if (document.activeElement !== element(id)) setValue(id, size);
    }
    setEnabled({
      "draw-undo": this.undo.can(-1),
      "draw-redo": this.undo.can(1),
      "draw-play": this.reply?.status === "tiled",
      "best-cover": ["impossible", "undecided"].includes(this.reply?.status ?? ""),
    });
  }

  /** @param {import("../work/link.js").Link} link */
  read(link) {
    const rows = link.cells("cells");
    return rows && valueFor(rows);
  }

  /** @param {URLSearchParams} link */
  save(link) {
    if (this.best) link.set("best", "1");
  }

  /** @param {import("../work/link.js").Link} link */
  load(link) {
    this.best = link.text("best") === "1";
  }
}
