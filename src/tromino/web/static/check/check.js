/** Check: paste a program's output, and see it drawn with its mistakes marked. */

import { Asker, waiting } from "../asking/asking.js";
import { Figure } from "../board/figure.js";
import { element, facts, field, onClicks, say, setShown, setValue } from "../core/facts.js";
import { Draft } from "../work/draft.js";
import { DraftView } from "../work/draft_view.js";
import { LONGEST_TEXT } from "../work/link.js";

/** @typedef {import("../board/figure.js").Loop} Loop */
/**
 * @typedef {object} Picture the shapes, lines and labels of outlines.py
 * @property {number} rows
 * @property {number} cols
 * @property {import("../core/facts.js").Cell} origin
 * @property {[Loop[], number | null, number][]} shapes
 * @property {[Loop, number, number][]} lines
 * @property {[[number, number], string, number][]} labels
 */

/** @type {Record<string, import("../core/mode.js").Story["tone"]>} */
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
  /** @type {{status: string, message: string, picture?: Picture, file?: string} | null} `file` is a name for the text, if it is a program */
  reply = null;
  asker = new Asker();
  /** Its note is the hole. */
  answer = new Draft("answer", false, (text) => text === EXAMPLE);
  view = new DraftView(this.answer, () => this.enter());

  /** @param {() => void} changed @param {(code: string) => void} debug */
  constructor(changed, debug) {
    this.changed = changed;
    element("answer-hole").addEventListener("input", () => {
      this.answer.edit(this.answer.text, field("answer-hole").value);
      this.enter();
    });
    onClicks({
      "to-debug": () => debug(this.answer.text),
      example: () => {
        this.answer.replace(EXAMPLE); // with no hole, since it shows its own
        this.enter();
      },
    });
  }

  get hole() {
    return this.answer.note;
  }

  /** Only the site has an editor, and only for Python. */
  get canDebug() {
    return Boolean(facts.python && this.reply?.file?.endsWith(".py"));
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

  /** @returns {import("../core/mode.js").Story} */
  story() {
    if (this.asker.waiting) return waiting();
    if (!this.reply) return { text: say("checkStart") };
    const [text, ...rest] = this.reply.message.split("\n");
    const { file } = this.reply;
    if (file && !this.canDebug)
      rest.push(say(facts.python ? "saveAndDebug" : "saveAndExplore", { file }));
    if (this.answer.text.length > LONGEST_TEXT) rest.push(say("tooLongForLink"));
    return { text, detail: rest.join("\n"), tone: TONES[this.reply.status] };
  }

  showControls() {
    this.view.show();
    setShown({ "to-debug": this.canDebug });
    setValue("answer-hole", this.hole);
  }

  /** @param {URLSearchParams} link */
  save(link) {
    const { text } = this.answer;
    if (text && text.length <= LONGEST_TEXT) link.set("answer", text);
    if (this.hole) link.set("answer-hole", this.hole);
  }

  /** A link without an answer leaves the reader's alone. @param {import("../work/link.js").Link} link */
  load(link) {
    const [text, hole] = [link.lines("answer"), link.text("answer-hole")];
    if (text !== null) this.answer.replace(text, hole ?? "");
    else if (hole !== null) this.answer.edit(this.answer.text, hole);
  }
}
