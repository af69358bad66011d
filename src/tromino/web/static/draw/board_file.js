/** A file that is opened in Draw. It asks its own question, so no change of mode can drop it. */

import { Asker, waiting } from "../asking/asking.js";
import { element, field, onClicks, say, setShown, setValue } from "../core/facts.js";
import { openFile } from "../core/files.js";

export class BoardFile {
  #asker = new Asker();
  /** @type {{text: string, cells: string} | null} with the mark to cover, if the reader chose one */
  #asked = null;
  #language = "";
  /** @type {(() => string) | null} why it was not opened */
  #refusal = null;
  /** What was guessed about it. */
  remark = "";

  /** @param {() => void} changed @param {(cells: string[]) => void} use */
  constructor(changed, use) {
    this.changed = changed;
    this.use = use;
    /** @type {import("../core/files.js").Refuse} */
    const refuse = (key, values) => {
      this.#asker.forget();
      this.close();
      this.#refusal = () => say(key, values);
      changed();
    };
    const read = (/** @type {string} */ text) => this.#read({ text, cells: "" });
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
      if (cells) this.use(cells);
      this.#asked = asked;
      this.#refusal = cells ? null : () => message;
      this.remark = cells ? message : "";
      this.changed();
    });
    this.changed();
  }

  /** Its messages came in one language. */
  enter() {
    if (this.#asked && this.#language !== document.documentElement.lang) this.#read(this.#asked);
  }

  /** The drawing has moved on, so nothing is said of the file any more. */
  close() {
    this.#asked = null;
    this.#refusal = null;
    this.remark = "";
  }

  /** What must be said in place of the drawing's verdict. @returns {import("../core/mode.js").Story | null} */
  story() {
    if (this.#asker.waiting) return waiting();
    return this.#refusal && { text: say("notOpened"), detail: this.#refusal(), tone: "bad" };
  }

  showControls() {
    setShown({ "cells-field": this.#asked !== null });
    if (document.activeElement !== element("cells")) setValue("cells", this.#asked?.cells ?? "");
  }
}
