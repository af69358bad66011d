/**
 * Something that the reader types. Whatever takes its place puts it on a list of earlier texts,
 * which only the reader can shorten.
 *
 * A tab stores its own text. A lasting draft is in the browser's store too, where all tabs share
 * one latest text and one list: so the list is read anew for every change, and another tab's
 * latest text goes onto it.
 */

import { notice, withdraw } from "../core/notice.js";
import { forget, recall, remember } from "./storage.js";

/** @typedef {{text: string, note: string, time?: number}} Version its note is a short field that goes with it */

export class Draft {
  #wasKept = true;

  /**
   * @param {string} name in the stores
   * @param {boolean} isLasting whether it outlives the tab
   * @param {(text: string) => boolean} isStock whether a text is the page's own, and no loss
   */
  constructor(name, isLasting, isStock) {
    this.name = name;
    /** @type {import("./storage.js").Store} */
    this.store = isLasting ? "localStorage" : "sessionStorage";
    this.isOwn = (/** @type {string} */ text) => text.trim() !== "" && !isStock(text);
    this.text = recall("sessionStorage", name) ?? recall(this.store, name) ?? "";
    this.note = recall("sessionStorage", `${name}-note`) ?? "";
    remember("sessionStorage", name, this.text);
  }

  /** The newest first. @returns {Version[]} */
  get earlier() {
    const list = recall(this.store, `${this.name}-earlier`);
    const only = recall(this.store, `${this.name}-aside`); // where the first release kept one
    return [...JSON.parse(list ?? "[]"), ...(only ? [{ text: only, note: "" }] : [])];
  }

  /** The reader's own change to it. @param {string} text */
  edit(text, note = this.note) {
    this.#become({ text, note }, []);
  }

  /** @param {string} text */
  replace(text, note = "") {
    this.#become({ text, note }, [{ text: this.text, note: this.note, time: Date.now() }]);
  }

  /** @param {string} text of an earlier version */
  discard(text) {
    this.#saveEarlier(this.earlier.filter((version) => version.text !== text));
  }

  /** @param {Version} next @param {Version[]} replaced */
  #become(next, replaced) {
    const latest = recall(this.store, this.name) ?? "";
    const elsewhere = latest === this.text ? [] : [{ text: latest, note: "", time: Date.now() }];
    const aside = [...replaced, ...elsewhere].filter(
      ({ text }) => this.isOwn(text) && text !== next.text,
    );
    const moved = new Set([this, next, ...aside].map(({ text }) => text));
    const earlier = [...aside, ...this.earlier.filter(({ text }) => !moved.has(text))];
    this.text = next.text;
    this.note = next.note;
    // The old text is written over only once the list has it.
    const isKept = this.#saveEarlier(earlier) && remember(this.store, this.name, this.text);
    remember("sessionStorage", this.name, this.text);
    remember("sessionStorage", `${this.name}-note`, this.note);
    if (isKept) withdraw("notKept");
    else if (this.#wasKept) notice("notKept");
    this.#wasKept = isKept;
  }

  /** @param {Version[]} versions */
  #saveEarlier(versions) {
    const isKept = remember(this.store, `${this.name}-earlier`, JSON.stringify(versions));
    if (isKept) forget(this.store, `${this.name}-aside`);
    return isKept;
  }
}
