/** A file that is opened in Draw. It asks its own question, so no change of mode can drop it. */

import { Asker, waiting } from "../asking/asking.js";
import { element, field, onClicks, say, setShown, setValue } from "../core/facts.js";
import { openFile } from "../core/files.js";
import { writeCells } from "../work/link.js";

export class BoardFile {
  #asker = new Asker(() => this.work.value);
  /** @type {{text: string, cells: string} | null} with the mark to cover, if the reader chose one */
  #asked = null;
  #language = "";
  /** Whether the drawing came from it. */
  #isOpen = false;
  /** @type {(() => string) | null} why it was not opened */
  #refusal = null;
  /** What was guessed about it. */
  remark = "";

  /** @param {() => void} changed @param {import("../work/work.js").Work} work the drawing */
  constructor(changed, work) {
    this.changed = changed;
    this.work = work;
    /** @type {import("../core/files.js").Refuse} */
    const refuse = (key, values) => {
      this.#asker.forget();
      this.close();
      this.#refusal = () => say(key, values);
      changed();
    };
    const read = (/** @type {string} */ text) => {
      this.close();
      this.#read({ text, cells: "" });
    };
    onClicks({ "draw-open": () => openFile(".txt,.csv,text/plain", read, refuse) });
    element("cells").addEventListener("input", () =>
      this.#read({ text: this.#asked?.text ?? "", cells: field("cells").value.trim() }),
    );
  }

  /** @param {{text: string, cells: string}} asked */
  #read(asked) {
    this.#asked = asked;
    this.#language = document.documentElement.lang;
    this.#asker.ask("board", asked, ({ cells, message }) => {
      if (cells) this.#use({ cells: writeCells(cells) });
      this.#asked = asked;
      this.#refusal = cells ? null : () => message;
      this.remark = cells ? message : "";
      this.changed();
    });
    this.changed();
  }

  /** @param {import("../work/versions.js").Value} value */
  #use(value) {
    if (value.cells !== this.work.value.cells) {
      // Another mark for the same file makes no other drawing to keep.
      if (this.#isOpen) this.work.edit(value);
      else this.work.replace(value);
    }
    this.#isOpen = true;
  }

  /** Its messages came in one language. */
  enter() {
    if (this.#asked && this.#language !== document.documentElement.lang) this.#read(this.#asked);
  }

  /** The drawing has moved on, so nothing is said of the file any more. */
  close() {
    this.#asked = null;
    this.#isOpen = false;
    this.#refusal = null;
    this.remark = "";
  }

  /** What must be said in place of the drawing's verdict. @returns {import("../core/mode.js").Story | null} */
  story() {
    if (this.#asker.waiting) return waiting();
    const text = say(this.#isOpen ? "markNotUsed" : "notOpened");
    return this.#refusal && { text, detail: this.#refusal(), tone: "bad" };
  }

  showControls() {
    setShown({ "cells-field": this.#asked !== null });
    if (document.activeElement !== element("cells")) setValue("cells", this.#asked?.cells ?? "");
  }
}
