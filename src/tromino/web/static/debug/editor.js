/**
 * The site's editor. Whatever a link, a file or the reader puts in it runs only on Run.
 *
 * A result belongs to the program and the task that were asked about. It shows only while the
 * editor holds just those.
 */

import { Asker, waiting } from "../asking/asking.js";
import { element, facts, onClicks, SIDES, say, setEnabled } from "../core/facts.js";
import { openFile, saveFile } from "../core/files.js";
import { describeText, EarlierMenu } from "../work/earlier_menu.js";
import { LONGEST_TEXT } from "../work/link.js";
import { forget, recall, remember } from "../work/storage.js";
import { bindTextArea, showText } from "../work/text_area.js";
import { Work } from "../work/work.js";
import { equipArea, showLines } from "./code_area.js";
import { verdictOf } from "./report.js";
import { isOwnLine, isStock, Starters } from "./starters.js";
import { Task } from "./task.js";

/** @typedef {import("./recording.js").Report} Report */
/** @typedef {import("../work/versions.js").Value} Value */
/**
 * @typedef {object} Result
 * @property {string} code
 * @property {string} task
 * @property {string} language
 * @property {Report} [report] the best that has come
 * @property {string} [failure] why none has
 * @property {boolean} [isWhole] whether the run came to its end
 */

// A Java program can be opened too, and is told what to do.
const SOURCES = [...facts.sourceSuffixes, ".txt", "text/*"].join(",");

/** @param {Value} value */
function describe({ code, assignment }) {
  const { label, preview } = describeText(code, isOwnLine);
  return { label: assignment ? `${say("withAssignment")} · ${label}` : label, preview };
}

export class Editor {
  /** The program, together with its task. */
  work = new Work("debug", { code: "" }, ({ code = "" }) => isStock(code));
  menu = new EarlierMenu("code-back", this.work, describe);
  asker = new Asker(() => this.work.value);
  namer = new Asker(() => null); // an edit must not cancel a Save
  /** @type {Result | null} */
  last = JSON.parse(recall("sessionStorage", "result") ?? "null");
  #wantsReplay = recall("sessionStorage", "replay") !== "false";

  /**
   * @param {import("./following.js").Show} show @param {() => void} changed
   * @param {import("./assignment.js").Assignment} assignment
   */
  constructor(show, changed, assignment) {
    this.show = show;
    this.changed = changed;
    this.assignment = assignment;
    this.task = new Task(this.work, assignment, changed);
    this.work.listen((wasReplaced) => this.edited(wasReplaced));
    bindTextArea("code", this.work);
    this.starters = new Starters(this.work, assignment, changed);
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
      "open-code": () => openFile(SOURCES, open, (key, values) => this.task.refuse(key, values)),
      "save-code": () => this.save(),
    });
    equipArea(() => this.runAndReplay());
    this.settle(false);
  }

  get code() {
    return this.work.value.code;
  }

  get wantsReplay() {
    return this.#wantsReplay;
  }

  set wantsReplay(isWanted) {
    this.#wantsReplay = isWanted;
    remember("sessionStorage", "replay", String(isWanted));
  }

  /** What a run would be about. */
  get about() {
    const task = JSON.stringify(this.task.stated);
    return { code: this.code, task, language: document.documentElement.lang };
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
    return this.code.length > LONGEST_TEXT ? say("tooLongForLink") : "";
  }

  get caveat() {
    if (this.asker.waiting) return say("refining");
    return this.result?.isWhole ? "" : say("cutShort");
  }

  /** Put another program under the same task. @param {string} code */
  replace(code) {
    this.work.replace({ ...this.work.value, code });
  }

  /** Take a link's program with its task, or only its task. @param {Value} linked */
  offer(linked) {
    if ((linked.code ?? this.code) === this.code) this.task.offer(linked);
    else this.work.offer(linked);
    this.wantsReplay = true;
  }

  /** @param {boolean} wasReplaced */
  edited(wasReplaced) {
    this.wantsReplay = false;
    this.settle(wasReplaced);
  }

  /** After any change to the program or the task. @param {boolean} wasReplaced */
  settle(wasReplaced) {
    if (!this.result && (wasReplaced || this.last?.task !== this.about.task)) this.last = null;
    this.show(this.result?.report ?? null);
    this.changed();
  }

  /** Save the program under a name for its language, which only Python can tell. */
  save() {
    const { code } = this;
    const saveAs = (name = this.starters.chosen?.name ?? "hw.txt") => {
      saveFile(new Blob([code]), name);
      this.changed();
    };
    if (this.result?.report) return saveAs(this.result.report.name);
    this.namer.ask("name", { code, ...this.task.stated }, ({ name }) => saveAs(name));
    this.changed();
  }

  runAndReplay() {
    this.wantsReplay = true;
    if (!this.asker.waiting) this.run();
  }

  run() {
    const { about } = this;
    if (!about.code.trim()) return;
    this.task.clearRefusal();
    this.assignment.enter(); // it may have failed to load, and a run needs it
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
    const { result } = this;
    if (!result) return; // a run that is still going may be about another program
    const wasWanted = this.asker.waiting || result.report || result.failure;
    if (wasWanted && result.language !== document.documentElement.lang) this.run();
  }

  leave() {
    this.task.clearRefusal();
  }

  /** @returns {import("../core/mode.js").Story | null} */
  story() {
    const { result, outdated } = this;
    if (this.task.isOpening || this.namer.waiting) return waiting();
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
    showText("code", this.code);
    this.menu.show();
    this.task.showControls();
    showLines(this.isEditing && report && !report.file ? (report.lines[0] ?? 0) : 0);
    this.starters.showControls();
    element("edit").setAttribute("aria-pressed", String(this.isEditing && this.canReplay));
    setEnabled({
      "run-code": this.code.trim() !== "" && !this.asker.waiting,
      stop: this.asker.waiting,
      edit: this.canReplay,
      "save-code": Boolean(report) || !this.asker.waiting, // a run would keep Python from naming it
    });
  }
}

/** A program shares its Python with what reports on it, and could ask for any board or file name. @param {Report} report */
const isSound = ({ name, source, message, score, remarks, lines, cases }) =>
  [name, source, message].every((text) => typeof text === "string") &&
  facts.sourceSuffixes.some((suffix) => name.toLowerCase().endsWith(suffix)) &&
  [score, remarks, lines, cases].every(Array.isArray) &&
  cases.every(({ side }) => SIDES.includes(side));
