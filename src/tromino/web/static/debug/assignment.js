/** The assignment that Debug scores by, and its statement. Python reads it: see assignments.py. */

import { Asker, waiting } from "../asking/asking.js";
import { element, facts, onClicks, setShown } from "../core/facts.js";
import { saveFile } from "../core/files.js";
import { write } from "../core/notice.js";

/** @typedef {{name: string, text: string}} Starter */
/** @typedef {{statement?: string, starter?: Starter | null, notForTheSite?: string, message?: string}} Reply */

export class Assignment {
  /** On the site, as a link holds it. A server has its own. */
  packed = "";
  /** @type {Reply | null} */
  reply = null;
  /** Whether the reader has asked for the statement, in place of a replay. */
  isWanted = false;
  /** Is told whenever one has been read. */
  onRead = () => {};
  #asker = new Asker(() => this.packed);
  #language = "";
  /** @type {Reply | null} */
  #shown = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    onClicks({
      "show-statement": () => {
        this.isWanted = !this.isWanted;
        changed();
        // A phone has it below the editor.
        queueMicrotask(() => element("statement").scrollIntoView({ block: "nearest" }));
      },
      "save-starter": () => {
        if (this.starter) saveFile(new Blob([this.starter.text]), this.starter.name);
      },
    });
  }

  get isOpen() {
    return this.packed !== "" || Boolean(facts.hasAssignment);
  }

  /** Tell whether its first reading is still to come. */
  get isUnread() {
    return this.isOpen && this.reply === null;
  }

  get starter() {
    return this.reply?.starter ?? null;
  }

  /** @param {string} packed empty for none */
  open(packed) {
    if (packed === this.packed) return;
    this.packed = packed;
    this.reply = null;
    this.read();
  }

  /** A statement is in one language. */
  enter() {
    if (!this.reply?.statement || this.#language !== document.documentElement.lang) this.read();
  }

  read() {
    this.#asker.forget();
    if (!this.isOpen) return;
    if (!this.reply?.statement) this.reply = null; // an old error may no longer hold
    this.#language = document.documentElement.lang;
    this.#asker.ask("assignment", { packed: this.packed }, (reply) => {
      this.reply = reply;
      this.onRead();
      this.changed();
    });
  }

  /** @param {boolean} showsStatement */
  showControls(showsStatement) {
    setShown({
      "show-statement": this.isOpen,
      "save-starter": !facts.python && this.starter !== null,
    });
    element("show-statement").setAttribute("aria-pressed", String(showsStatement));
    document.documentElement.toggleAttribute("data-statement", showsStatement);
    if (showsStatement) this.#showStatement();
  }

  #showStatement() {
    const { reply } = this;
    const box = element("statement");
    if (!reply?.statement) {
      const message = document.createElement("p");
      write(message, reply?.message ?? waiting().text);
      if (box.textContent !== message.textContent) box.replaceChildren(message);
    } else if (reply.statement !== this.#shown?.statement) {
      // Python has made a teacher's words harmless, and no learner's code has run in that Python.
      box.innerHTML = reply.statement;
    }
    this.#shown = reply;
  }
}
