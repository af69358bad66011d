/** Check: paste a program's output, and see it drawn with its mistakes marked. */

import { Asker, waiting } from "./asking.js";
import { Draft } from "./draft.js";
import { element, facts, field, onClicks, say, setShown, setValue } from "./facts.js";
import { Figure } from "./figure.js";
import { LONGEST_TEXT } from "./link.js";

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

/** @type {Record<string, import("./mode.js").Story["tone"]>} */
const TONES = {
  valid: "good",
  conditional: "unsure",
  wrong: "bad",
  unreadable: "bad",
  failed: "bad",
};
const SETTLE_MS = 200;
const EXAMPLE = "hole: 1 2\n 3  3  2  2\n 3  1  X  2\n 4  1  1  5\n 4  5  5  5\n";

export class Check {
  keys = "";
  isPersonal = true;
  /** @type {{status: string, message: string, picture?: Picture} | null} */
  reply = null;
  asker = new Asker();
  answer = new Draft((text) => text === EXAMPLE);
  hole = "";
  /** The hole of the answer that was put aside. */
  holeAside = "";

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    for (const id of ["answer", "answer-hole"]) {
      element(id).addEventListener("input", () => {
        this.answer.text = field("answer").value;
        this.hole = field("answer-hole").value;
        this.enter();
      });
    }
    onClicks({
      // The example shows its own hole. One left in the field would fail the next answer.
      example: () => this.exchange(() => this.answer.replace(EXAMPLE), ""),
      "answer-back": () => this.exchange(() => this.answer.bringBack(), this.holeAside),
    });
  }

  /** @param {() => void} changeText @param {string} hole */
  exchange(changeText, hole) {
    if (this.answer.isOwn(this.answer.text)) this.holeAside = this.hole;
    changeText();
    this.hole = hole;
    this.enter();
  }

  enter() {
    const found = this.hole.normalize("NFKC").match(/^[\s([]*(\d{1,9})[\s,]+(\d{1,9})[\s)\]]*$/);
    this.asker.forget();
    this.reply = this.hole.trim() && !found ? { status: "failed", message: say("badHole") } : null;
    if (!this.reply && this.answer.text.trim()) {
      const body = { text: this.answer.text, hole: found && [Number(found[1]), Number(found[2])] };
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
    if (this.asker.waiting) return waiting();
    if (!this.reply) return { text: say("checkStart") };
    const [text, ...rest] = this.reply.message.split("\n");
    if (this.answer.text.length > LONGEST_TEXT) rest.push(say("tooLongForLink"));
    return { text, detail: rest.join("\n"), tone: TONES[this.reply.status] };
  }

  showControls() {
    setValue("answer", this.answer.text);
    setValue("answer-hole", this.hole);
    setShown({ "answer-back": this.answer.aside !== "" });
  }

  /** @param {URLSearchParams} link */
  save(link) {
    const { text } = this.answer;
    if (text && text.length <= LONGEST_TEXT) link.set("answer", text);
    if (this.hole) link.set("answer-hole", this.hole);
  }

  /** @param {URLSearchParams} link */
  keep(link) {
    this.answer.keep(link, "answer");
    link.set("answer-hole", this.hole);
    link.set("answer-hole-aside", this.holeAside);
  }

  /** @param {import("./link.js").Link} link */
  load(link) {
    const before = this.answer.aside;
    this.answer.load(link, "answer");
    this.holeAside =
      link.text("answer-hole-aside") ?? (this.answer.aside === before ? this.holeAside : this.hole);
    this.hole = link.text("answer-hole") ?? (link.text("answer") === null ? this.hole : "");
  }
}
