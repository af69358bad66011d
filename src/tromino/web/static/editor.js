/** The site's editor. Whatever a link, a file or the reader puts in it runs only on Run. */

import { Asker, waiting } from "./asking.js";
import { Draft } from "./draft.js";
import { DraftView } from "./draft_view.js";
import { element, facts, field, onClicks, SIDES, say, setShown, setText } from "./facts.js";
import { openFile, saveFile } from "./files.js";
import { LONGEST_TEXT } from "./link.js";
import { notice, withdraw } from "./notice.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./replay.js").Report} Report */

const INDENT = "    ";

export class Editor {
  isEditing = true;
  code = new Draft("code", true, (text) =>
    Object.values(facts.words).some((words) => words.skeleton === text),
  );
  view = new DraftView(this.code, () => this.edit(() => {}));
  asker = new Asker();
  /** @type {{code: string, report: Report} | null} the last report, and the text that it is on */
  last = null;
  /** @type {(() => string) | null} why the last run gave no report */
  failure = null;

  /** @param {import("./following.js").Show} show @param {() => void} changed */
  constructor(show, changed) {
    this.show = show;
    this.changed = changed;
    const replace = (/** @type {string} */ text) => this.edit(() => this.code.replace(text));
    onClicks({
      "run-code": () => this.run(),
      stop: () => this.end(() => say("stopped")),
      edit: () => this.edit(() => {}),
      skeleton: () => replace(say("skeleton")),
      "open-code": () =>
        openFile(".py,.txt,text/*", replace, (key, values) => notice(key, { values })),
      "save-code": () => saveFile(new Blob([this.code.text]), "hw.py"),
    });
    equip(field("code"), () => this.run());
  }

  get remark() {
    return this.code.text.length > LONGEST_TEXT ? say("tooLongForLink") : "";
  }

  get isRefining() {
    return this.asker.waiting;
  }

  /** The text outlives the tab. @param {() => void} change */
  edit(change) {
    change();
    withdraw("fileTooLarge", "fileUnreadable");
    this.isEditing = true;
    this.changed();
  }

  run() {
    const code = this.code.text;
    if (!code.trim()) return;
    this.failure = null;
    this.setLast(null);
    this.asker.ask("debug", { code }, ({ report, message }) => {
      if (!report) return this.end(() => message ?? say("noAnswer"));
      if (!isSound(report)) return this.end(() => say("pythonCrashed"));
      // Only the first report closes the editor: by the next, the reader may be back in it.
      if (!this.last && code === this.code.text) this.isEditing = false;
      this.setLast({ code, report });
    });
  }

  /** A report that has come stands, however the run ends. @param {() => string} failure */
  end(failure) {
    this.asker.forget();
    this.failure = this.last ? null : failure;
    this.changed();
  }

  /** It is stored, so that a reload need not run anything. @param {Editor["last"]} last */
  setLast(last) {
    this.last = last;
    this.isEditing ||= last === null;
    this.show(last?.report ?? null);
    remember("sessionStorage", "report", JSON.stringify(last));
  }

  /** A report is in one language, so the text that the reader ran is run again for another. */
  enter() {
    const isStale = this.last?.report.language !== document.documentElement.lang;
    if (isStale && !this.isEditing && this.last?.code === this.code.text) this.run();
  }

  /** @returns {import("./mode.js").Story | null} */
  story() {
    if (this.last) return null;
    if (this.asker.waiting) return waiting("debugging");
    return this.failure ? { text: this.failure(), tone: "bad" } : { text: say("editStart") };
  }

  showControls() {
    const { text } = this.code;
    this.view.show();
    setText(
      element("gutter"),
      text
        .split("\n")
        .map((_, index) => index + 1)
        .join("\n"),
    );
    field("run-code").disabled = !text.trim();
    setShown({
      "run-code": this.isEditing,
      edit: !this.isEditing,
      stop: this.asker.waiting,
    });
  }

  /** @param {URLSearchParams} link */
  save(link) {
    const { text } = this.code;
    if (text && text.length <= LONGEST_TEXT) link.set("code", text);
  }

  /** @param {URLSearchParams} link */
  keep(link) {
    if (this.isEditing) link.set("editing", "1");
  }

  /** @param {import("./link.js").Link} link */
  load(link) {
    this.asker.forget();
    const code = link.lines("code");
    if (code !== null) this.code.replace(code);
    /** @type {Editor["last"]} */
    const last = this.last ?? JSON.parse(recall("sessionStorage", "report") ?? "null");
    this.isEditing = link.text("editing") !== null;
    this.setLast(last?.code === this.code.text ? last : null);
  }
}

/** A program shares its Python with what reports on it, and could ask for any board. @param {Report} report */
const isSound = ({ source, message, remarks, lines, cases }) =>
  [source, message].every((text) => typeof text === "string") &&
  [remarks, lines, cases].every(Array.isArray) &&
  cases.every(({ side }) => SIDES.includes(side));

/** The few habits of an editor that Python cannot do without. @param {HTMLInputElement} area @param {() => void} run */
function equip(area, run) {
  let isLeaving = false;
  area.addEventListener("scroll", () => {
    element("gutter").scrollTop = area.scrollTop;
  });
  area.addEventListener("keydown", (event) => {
    const indents = event.key === "Tab" && !event.shiftKey && !isLeaving;
    isLeaving = event.key === "Escape";
    if (event.isComposing || !(indents || event.key === "Enter")) return;
    event.preventDefault();
    if (!indents && (event.ctrlKey || event.metaKey)) return run();
    const line =
      area.value
        .slice(0, area.selectionStart ?? 0)
        .split("\n")
        .at(-1) ?? "";
    const margin = line.match(/^[ \t]*/)?.[0] ?? "";
    const step = /^\t/m.test(area.value) ? "\t" : INDENT;
    if (indents) area.selectionEnd = area.selectionStart; // or the selected lines would go
    // Unlike setting the value, this leaves Ctrl+Z working.
    document.execCommand(
      "insertText",
      false,
      indents ? step : `\n${margin}${/:\s*$/.test(line) ? step : ""}`,
    );
  });
}
