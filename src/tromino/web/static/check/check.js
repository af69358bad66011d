/** Check: paste a program's output, and see it drawn with its mistakes marked. */

import { Asker, waiting } from "../asking/asking.js";
import { Figure } from "../board/figure.js";
import { element, facts, field, onClicks, say, setShown, setValue } from "../core/facts.js";
import { describeText, EarlierMenu } from "../work/earlier_menu.js";
import { LONGEST_TEXT } from "../work/link.js";
import { bindTextArea, showText } from "../work/text_area.js";
import { Work } from "../work/work.js";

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
  /** @type {{status: string, message: string, picture?: Picture, file?: string} | null} `file` is a name for the text, if it is a program */
  reply = null;
  work = new Work("check", {}, ({ answer = "" }) => answer.trim() === "" || answer === EXAMPLE);
  menu = new EarlierMenu("answer-back", this.work, ({ answer }) => describeText(answer));
  asker = new Asker(() => this.work.value);

  /** @param {() => void} changed @param {(code: string) => void} debug */
  constructor(changed, debug) {
    this.changed = changed;
    this.work.listen(() => this.enter());
    bindTextArea("answer", this.work);
    element("answer-hole").addEventListener("input", () =>
      this.work.edit({ answer: this.answer, "answer-hole": field("answer-hole").value }),
    );
    onClicks({
      "to-debug": () => debug(this.answer),
      example: () => this.work.replace({ answer: EXAMPLE }), // with no hole, since it shows its own
    });
  }

  get answer() {
    return this.work.value.answer ?? "";
  }

  get hole() {
    return this.work.value["answer-hole"] ?? "";
  }

  /** Only the site has an editor, and not for Java. */
  get canDebug() {
    return Boolean(facts.python?.suffixes.some((suffix) => this.reply?.file?.endsWith(suffix)));
  }

  enter() {
    const found = this.hole.normalize("NFKC").match(/^[\s([]*(\d{1,9})[\s,]+(\d{1,9})[\s)\]]*$/);
    this.asker.forget();
    this.reply = this.hole.trim() && !found ? { status: "failed", message: say("badHole") } : null;
    if (!this.reply && this.answer.trim()) {
      const body = { text: this.answer, hole: found && [Number(found[1]), Number(found[2])] };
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
    if (this.answer.length > LONGEST_TEXT) rest.push(say("tooLongForLink"));
    return { text, detail: rest.join("\n"), tone: TONES[this.reply.status] };
  }

  showControls() {
    showText("answer", this.answer);
    this.menu.show();
    setShown({ "to-debug": this.canDebug });
    setValue("answer-hole", this.hole);
  }

  /** Read a link's answer. One that has only a hole is about the reader's answer. @param {import("../work/link.js").Link} link */
  read(link) {
    if (!link.hasAny("answer", "answer-hole")) return null;
    const answer = link.lines("answer") ?? this.answer;
    return { answer, "answer-hole": link.text("answer-hole") ?? "" };
  }
}
