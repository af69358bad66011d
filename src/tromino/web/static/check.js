/** Check: paste a program's output, and see it drawn with its mistakes marked. */

import { element, facts, field, onClicks, say } from "./facts.js";
import { Figure } from "./figure.js";
import { Asker } from "./server.js";

/** @typedef {import("./figure.js").Loop} Loop */
/**
 * @typedef {object} Picture the shapes, lines and labels of outlines.py
 * @property {number} rows
 * @property {number} cols
 * @property {import("./facts.js").Cell} origin
 * @property {[Loop[], number | null, number][]} shapes
 * @property {[Loop, number, number][]} lines
 * @property {[[number, number], string, number][]} labels
 */

/** @type {Record<string, "good" | "bad" | undefined>} */
const TONES = { valid: "good", wrong: "bad", unreadable: "bad", failed: "bad" };
const SETTLE_MS = 200;
const LONGEST_IN_LINK = 100_000;
const EXAMPLE = "hole: 1 2\n 3  3  2  2\n 3  1  X  2\n 4  1  1  5\n 4  5  5  5\n";

export class Check {
  keys = "";
  /** @type {{status: string, message: string, picture?: Picture} | null} */
  reply = null;
  asker = new Asker();
  text = "";
  hole = "";

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    for (const id of ["answer", "answer-hole"]) {
      element(id).addEventListener("input", () =>
        this.set(field("answer").value, field("answer-hole").value),
      );
    }
    onClicks({ example: () => this.set(EXAMPLE, "1, 2") });
  }

  /** @param {string} text @param {string} hole */
  set(text, hole) {
    Object.assign(this, { text, hole });
    this.enter();
  }

  enter() {
    const found = this.hole.normalize("NFKC").match(/^[\s([]*(\d{1,9})[\s,]+(\d{1,9})[\s)\]]*$/);
    this.asker.forget();
    this.reply = this.hole.trim() && !found ? { status: "failed", message: say("badHole") } : null;
    if (!this.reply && this.text.trim()) {
      const body = { text: this.text, hole: found && [Number(found[1]), Number(found[2])] };
      const deliver = (/** @type {Check["reply"]} */ reply) => {
        this.reply = reply;
        this.changed();
      };
      this.asker.ask("check", body, deliver, SETTLE_MS);
    }
    this.changed();
  }

  figure() {
    const picture = this.reply?.picture;
    if (!picture) return new Figure(8, 8);
    const figure = new Figure(picture.rows, picture.cols);
    const colour = (/** @type {number} */ index) => facts.palette[index];
    figure.origin = picture.origin;
    for (const [loops, fill] of picture.shapes) {
      if (fill !== null && colour(fill) !== facts.colours.EMPTY) figure.patch(loops, colour(fill));
    }
    figure.lines.push(
      ...picture.lines.map(([points, index, width]) => ({ points, colour: colour(index), width })),
    );
    figure.labels = picture.labels.map(([[x, y], text, size]) => ({ x, y, text, size }));
    return figure;
  }

  /** @returns {import("./mode.js").Story} */
  story() {
    if (this.asker.waiting) return { text: say("thinking"), hushed: true };
    if (!this.reply) return { text: say("checkStart") };
    const [text, ...rest] = (this.reply.message || say("serverDown")).split("\n");
    if (this.text.length > LONGEST_IN_LINK) rest.push(say("tooLongForLink"));
    return { text, detail: rest.join("\n"), tone: TONES[this.reply.status] };
  }

  showControls() {
    if (field("answer").value !== this.text) field("answer").value = this.text;
    if (field("answer-hole").value !== this.hole) field("answer-hole").value = this.hole;
  }

  /** @param {URLSearchParams} link */
  save(link) {
    if (this.text && this.text.length <= LONGEST_IN_LINK) link.set("answer", this.text);
    if (this.hole) link.set("answer-hole", this.hole);
  }

  /** @param {import("./link.js").Link} link */
  load(link) {
    this.text = link.text("answer")?.replaceAll("\r\n", "\n") ?? "";
    this.hole = link.text("answer-hole") ?? "";
  }
}
