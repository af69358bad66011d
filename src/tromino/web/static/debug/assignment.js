/** The assignment that Debug scores by, and its statement. Python reads it: see assignments.py. */

import { Asker, waiting } from "../asking/asking.js";
import { element, facts, onClicks, setShown } from "../core/facts.js";
import { saveFile } from "../core/files.js";
import { write } from "../core/notice.js";

/** @typedef {{language: string, name: string, text: string}} Starter */
/** @typedef {{statement?: string, starters?: Starter[], notForTheSite?: string, message?: string}} Reply */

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
        this.enter(); // it may have failed to load
        changed();
        // A phone has it below the editor.
        queueMicrotask(() => element("statement").scrollIntoView({ block: "nearest" }));
      },
      "save-starter": () => {
        const [{ text, name }] = this.starters;
        saveFile(new Blob([text]), name);
      },
    });
  }

  get isOpen() {
    return this.packed !== "" || Boolean(facts.hasAssignment);
  }

  get starters() {
    return this.reply?.starters ?? [];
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
    const { packed } = this;
    const deliver = (/** @type {Reply} */ reply) => {
      this.reply = reply;
      this.onRead();
      this.changed();
    };
    if (!facts.python) return this.#asker.ask("assignment", {}, deliver);
    // This runs any checker that it has. So nothing but a yes or a no is taken from that Python.
    this.#asker.ask("format", { packed }, ({ hasUsualFormat, message }) => {
      if (typeof hasUsualFormat !== "boolean") deliver({ message: String(message) });
      else this.#asker.ask("assignment", { packed, hasUsualFormat }, deliver);
    });
  }

  /** @param {boolean} showsStatement */
  showControls(showsStatement) {
    setShown({
      "show-statement": this.isOpen,
      "save-starter": !facts.python && this.starters.length > 0,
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
      // Python has made a teacher's words harmless, and no one's code has run in that Python.
      box.innerHTML = reply.statement;
    }
    this.#shown = reply;
  }
}
