/** The assignment that Debug scores by, and its statement. Python reads it: see assignments.py. */

import { Asker, waiting } from "./asking.js";
import { element, facts, setText } from "./facts.js";

/** @typedef {{name: string, text: string}} Starter */
/** @typedef {{statement?: string, starter?: Starter | null, message?: string}} Reply */

export class Assignment {
  /** On the site, as a link holds it. A server has its own. */
  packed = "";
  /** @type {Reply | null} */
  reply = null;
  /** Is told whenever one has been read. */
  onRead = () => {};
  #asker = new Asker();
  #language = "";
  /** @type {Reply | null} */
  #shown = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  get isOpen() {
    return this.packed !== "" || Boolean(facts.hasAssignment);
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
    this.#language = document.documentElement.lang;
    this.#asker.ask("assignment", { packed: this.packed }, (reply) => {
      this.reply = reply;
      this.onRead();
      this.changed();
    });
  }

  show() {
    const { reply } = this;
    const box = element("statement");
    // Python has made a teacher's words harmless, and no learner's code has run in that Python.
    if (!reply?.statement) setText(box, reply?.message ?? waiting().text);
    else if (reply.statement !== this.#shown?.statement) box.innerHTML = reply.statement;
    this.#shown = reply;
  }
}
