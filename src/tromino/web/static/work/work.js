/**
 * Holds one mode's work: the present value, and the earlier ones that something took the place of.
 *
 * Every change is stored at once. A tab itself remembers only the id of the version that it wrote last.
 * So two tabs can hold different work, and each finds the other's among the earlier ones.
 */

import { facts } from "../core/facts.js";
import { notice, withdraw } from "../core/notice.js";
import { fingerprint } from "./link.js";
import { migrate } from "./migration.js";
import { forget, recall, remember } from "./storage.js";
import { isOwn, newId, sameValue, Versions } from "./versions.js";

/** @typedef {import("./versions.js").Value} Value */
/** @typedef {import("./versions.js").Author} Author */
/** @typedef {import("./versions.js").Version} Version */

// A lesson or a puzzle may be written anew under the same name, and so finds the old one's work.
const FILE = facts.isLesson || facts.puzzle ? fingerprint([facts.start, facts.puzzle]) : undefined;

export class Work {
  /** Whether the store lacks the version that this tab showed before the page was loaded. */
  isLost = false;
  /** @type {Version} */
  #present;
  /** The id of a version that this tab found in the store, and that another may still be showing. */
  #sharedId = "";
  /** @type {((wasReplaced: boolean) => void)[]} */
  #listeners = [];
  #versions;
  #idKey;
  #start;
  #isStock;

  /**
   * @param {string} mode
   * @param {Value} start what the mode shows on a first visit
   * @param {(value: Value) => boolean} isStock whether a value holds nothing of the reader's
   */
  constructor(mode, start, isStock) {
    this.#versions = new Versions(mode);
    this.#idKey = `${mode}-shown`;
    this.#start = start;
    this.#isStock = isStock;
    this.#present = { id: newId(), value: start, author: "page", file: FILE };
    migrate(mode, this.#versions, isStock);
    this.restore();
  }

  get value() {
    return this.#present.value;
  }

  get author() {
    return this.#present.author;
  }

  get isUntouched() {
    return sameValue(this.value, this.#start);
  }

  /** List the reader's other versions, the newest first, and each value once. */
  get earlier() {
    const own = this.#versions.read().filter(isOwn);
    return own.filter(
      (version) =>
        !sameValue(version.value, this.value) &&
        version === own.find(({ value }) => sameValue(value, version.value)),
    );
  }

  /** Call a function after every change of the value. @param {(wasReplaced: boolean) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** Take the version that this tab last showed from the store, or else the newest. */
  restore() {
    const versions = this.#versions.read();
    const shownId = recall("sessionStorage", this.#idKey);
    const shown = versions.find(({ id }) => id === shownId);
    this.isLost = shownId !== null && !shown;
    const version = shown ?? versions[0];
    if (!version || (this.isLost && isOwn(this.#present))) return;
    const isOther = !sameValue(version.value, this.value);
    this.#present = version;
    if (!shown) {
      this.#sharedId = version.id;
      forget("sessionStorage", this.#idKey);
    }
    if (version.file !== FILE) {
      this.replace(this.#start, "page");
      if (isOwn(version)) notice(facts.puzzle ? "puzzleRewritten" : "lessonRewritten");
    } else if (isOther) this.#tell(true);
  }

  /** Change the present version. @param {Value} value @param {Author} author */
  edit(value, author = "reader") {
    this.#save(value, author);
    this.#tell(false);
  }

  /** Begin another version, and keep the present one as an earlier one. @param {Value} value @param {Author} author */
  replace(value, author = "reader") {
    const versions = this.#versions.read();
    if (!this.#isAmong(versions)) versions.unshift({ ...this.#present, id: newId() });
    const known = versions.find((version) => isOwn(version) && sameValue(version.value, value));
    this.#become(known?.id ?? newId(), value, known ? "reader" : author, versions);
    this.#tell(true);
  }

  /** Take a value from a link, and say so if the reader's work makes way. @param {Value} value @param {Author} author */
  offer(value, author = "link") {
    if (sameValue(value, this.value)) return;
    const wasOwn = isOwn(this.#present);
    this.replace(value, author);
    if (wasOwn) notice("workReplaced");
  }

  /** Count the present value as the reader's own. */
  claim() {
    if (this.author === "link") this.#save(this.value, "reader");
  }

  /** Add a value to the earlier ones, and leave the present one alone. @param {Value} value */
  addEarlier(value) {
    const versions = this.#versions.read();
    const known = [this.#present, ...versions.filter(isOwn)];
    if (this.#isStock(value) || known.some((version) => sameValue(version.value, value))) return;
    // The first version is the one that a new tab opens on.
    if (versions.length === 0) versions.push(this.#present);
    versions.push({ id: newId(), value, author: "reader", time: Date.now(), file: FILE });
    this.#versions.write(versions);
  }

  /** Delete an earlier value for good. @param {Value} unwanted */
  discard(unwanted) {
    this.#versions.remove(({ value }) => sameValue(value, unwanted));
    // A full store may have room for the present version now.
    this.#save(this.value, this.author);
  }

  /** @param {Value} value @param {Author} author */
  #save(value, author) {
    const versions = this.#versions.read();
    // A tab writes over only what it wrote itself, since another may be showing any other version.
    const isMine = this.#present.id !== this.#sharedId && this.#isAmong(versions);
    this.#become(isMine ? this.#present.id : newId(), value, author, versions);
  }

  /** @param {Version[]} versions */
  #isAmong(versions) {
    return versions.some(
      ({ id, value }) => id === this.#present.id && sameValue(value, this.value),
    );
  }

  /** @param {string} id @param {Value} value @param {Author} author @param {Version[]} versions */
  #become(id, value, author, versions) {
    this.#present = { id, value, author, time: Date.now(), file: FILE };
    if (this.#isStock(value)) this.#present.author = "page";
    const others = versions.filter((version) => version.id !== id);
    const isStored = this.#versions.write([this.#present, ...others]);
    // After a refusal the store's version is out of date, and a reload must not trust it.
    remember("sessionStorage", this.#idKey, isStored ? id : "");
  }

  /** @param {boolean} wasReplaced */
  #tell(wasReplaced) {
    withdraw("workReplaced");
    for (const listener of this.#listeners) listener(wasReplaced);
  }
}
