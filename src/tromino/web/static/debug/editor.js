/**
 * The site's editor. Whatever a link, a file or the reader puts in it runs only on Run.
 *
 * A result belongs to the program and the task that were asked about. It shows only while the
 * editor holds just those.
 */

import { Asker, waiting } from "../asking/asking.js";
import { element, facts, onClicks, SIDES, say, setEnabled, setText } from "../core/facts.js";
import { openFile, saveFile } from "../core/files.js";
import { notice, withdraw } from "../core/notice.js";
import { Draft } from "../work/draft.js";
import { DraftView } from "../work/draft_view.js";
import { LONGEST_TEXT } from "../work/link.js";
import { forget, recall, remember } from "../work/storage.js";
import { equipArea, showLines } from "./code_area.js";
import { verdictOf } from "./report.js";
import { Task } from "./task.js";

/** @typedef {import("./recording.js").Report} Report */
/**
 * @typedef {object} Result
 * @property {string} code
 * @property {string} task
 * @property {string} language
 * @property {Report} [report] the best that has come
 * @property {string} [failure] why none has
 * @property {boolean} [isWhole] whether the run came to its end
 */

// A program in another language can be opened too, and is told what to do.
const SOURCES = [...facts.sourceSuffixes, ".txt", "text/*"].join(",");

export class Editor {
  /** The texts that the page itself offers. */
  stock = new Set(Object.values(facts.words).map((words) => words.skeleton));
  code = new Draft("code", true, (text) => this.stock.has(text));
  view = new DraftView(this.code, (wasReplaced) => this.edited(wasReplaced));
  asker = new Asker();
  /** @type {Result | null} */
  last = JSON.parse(recall("sessionStorage", "result") ?? "null");
  wantsReplay = true;

  /**
   * @param {import("./following.js").Show} show @param {() => void} changed
   * @param {import("./assignment.js").Assignment} assignment
   */
  constructor(show, changed, assignment) {
    this.show = show;
    this.changed = changed;
    this.assignment = assignment;
    this.task = new Task(assignment, () => this.edited(false));
    assignment.onRead = () => this.offerStarter();
    const open = (/** @type {string} */ text, /** @type {File} */ file) =>
      file.name.endsWith(".toml") ? this.task.open([file]) : this.replace(text);
    onClicks({
      "run-code": () => this.runAndReplay(),
      stop: () => {
        this.asker.forget();
        changed();
      },
      edit: () => {
        this.wantsReplay = this.isEditing;
        changed();
        queueMicrotask(() => element("code").focus({ preventScroll: true })); // if it shows by then
      },
      skeleton: () => this.replace(assignment.starter?.text ?? say("skeleton")),
      "open-code": () => openFile(SOURCES, open, (key, values) => notice(key, { values })),
      "save-code": () => saveFile(new Blob([this.code.text]), assignment.starter?.name ?? "hw.py"),
    });
    equipArea(() => this.runAndReplay());
  }

  /** What a run would be about. */
  get about() {
    const task = JSON.stringify(this.task.stated);
    return { code: this.code.text, task, language: document.documentElement.lang };
  }

  get result() {
    const { code, task } = this.about;
    return this.last?.code === code && this.last.task === task ? this.last : null;
  }

  /** A mistake that was found before the reader began to mend it. */
  get outdated() {
    const report = this.result ? null : this.last?.report;
    return report?.tone === "bad" && report.language === this.about.language ? report : null;
  }

  get canReplay() {
    return Boolean(this.result?.report?.cases.length);
  }

  get isEditing() {
    return !(this.wantsReplay && this.canReplay);
  }

  get remark() {
    return this.code.text.length > LONGEST_TEXT ? say("tooLongForLink") : "";
  }

  get caveat() {
    if (this.asker.waiting) return say("refining");
    return this.result?.isWhole ? "" : say("cutShort");
  }

  /** @param {string} text */
  replace(text) {
    if (text === this.assignment.starter?.text) remember("localStorage", "starter", text);
    this.code.replace(text);
    this.edited(true);
  }

  /** @param {boolean} wasReplaced */
  edited(wasReplaced) {
    withdraw("fileTooLarge", "fileUnreadable");
    this.wantsReplay = false;
    this.settle(wasReplaced);
  }

  /** After any change to the program or the task. @param {boolean} wasReplaced */
  settle(wasReplaced) {
    if (!this.result) this.asker.forget();
    if (!this.result && (wasReplaced || this.last?.task !== this.about.task)) this.last = null;
    this.show(this.result?.report ?? null);
    this.changed();
  }

  /** It never takes the place of the reader's own work. */
  offerStarter() {
    const text = this.assignment.starter?.text;
    if (!text) return;
    this.stock.add(text);
    const mine = this.code.text;
    const isUntouched = mine === recall("localStorage", "starter"); // of another assignment
    if (text !== mine && (isUntouched || !this.code.isOwn(mine))) this.replace(text);
  }

  runAndReplay() {
    this.wantsReplay = true;
    if (!this.asker.waiting) this.run();
  }

  run() {
    const { about } = this;
    if (!about.code.trim()) return;
    this.setLast(about);
    this.asker.ask(
      "debug",
      { code: about.code, ...this.task.stated },
      ({ status, report, message }) => {
        if (report && isSound(report)) return this.setLast({ ...about, report });
        // A report that has come stands, however the run ends.
        this.asker.forget();
        const failure = report ? say("pythonCrashed") : (message ?? say("noAnswer"));
        this.setLast({ ...this.last, ...about, failure, isWhole: status === "done" });
      },
    );
  }

  /** A report is stored, so that a reload need not run anything. @param {Result} last */
  setLast(last) {
    this.last = last;
    forget("sessionStorage", "result");
    if (last.report) remember("sessionStorage", "result", JSON.stringify(last));
    this.settle(false);
  }

  /** A result is in one language, so what the reader ran is run again for another. */
  enter() {
    this.task.enter();
    const { result } = this;
    const wasWanted = this.asker.waiting || result?.report || result?.failure;
    if (wasWanted && result?.language !== document.documentElement.lang) this.run();
  }

  /** @returns {import("../core/mode.js").Story | null} */
  story() {
    const { result, outdated } = this;
    if (this.task.isOpening) return waiting();
    const advice = this.assignment.reply?.notForTheSite;
    if (advice) return { text: advice, tone: "unsure" };
    if (result?.report) return null;
    if (this.asker.waiting) return waiting("debugging");
    if (result)
      return result.failure ? { text: result.failure, tone: "unsure" } : { text: say("stopped") };
    if (!this.last) return { text: say(this.assignment.isOpen ? "editAssigned" : "editStart") };
    const before = outdated && verdictOf({ ...outdated, score: [] }, "");
    const detail = before ? say("before", { finding: `${before.text}\n${before.detail}` }) : "";
    return { text: say("edited"), detail };
  }

  showControls() {
    const report = this.result?.report;
    this.view.show();
    this.task.showControls();
    showLines(this.isEditing && report && !report.file ? (report.lines[0] ?? 0) : 0);
    setText(element("skeleton"), say(this.assignment.starter ? "useStarter" : "useSkeleton"));
    element("edit").setAttribute("aria-pressed", String(this.isEditing && this.canReplay));
    setEnabled({
      "run-code": this.code.text.trim() !== "" && !this.asker.waiting,
      stop: this.asker.waiting,
      edit: this.canReplay,
      skeleton: !this.assignment.isOpen || this.assignment.starter !== null,
    });
  }

  /** @param {URLSearchParams} link */
  save(link) {
    const { text } = this.code;
    if (text && text.length <= LONGEST_TEXT) link.set("code", text);
    this.task.save(link);
  }

  /** @param {URLSearchParams} link */
  keep(link) {
    this.task.save(link, Infinity);
    if (!this.wantsReplay) link.set("editing", "1");
  }

  /** A link without a program leaves the reader's alone. @param {import("../work/link.js").Link} link */
  load(link) {
    const code = link.lines("code") ?? this.code.text;
    const isOther = code !== this.code.text;
    if (isOther) this.code.replace(code);
    this.task.load(link);
    this.wantsReplay = link.text("editing") === null;
    this.settle(isOther);
  }
}

/** A program shares its Python with what reports on it, and could ask for any board. @param {Report} report */
const isSound = ({ source, message, score, remarks, lines, cases }) =>
  [source, message].every((text) => typeof text === "string") &&
  [score, remarks, lines, cases].every(Array.isArray) &&
  cases.every(({ side }) => SIDES.includes(side));
