/**
 * Reads and writes the versions of one mode's work: one list in `localStorage`, the newest first.
 * It is a stored format. All tabs share it, so it is read anew for every change.
 */

import { notice, withdraw } from "../core/notice.js";
import { recall, remember } from "./storage.js";

/** @typedef {Record<string, string>} Value a piece of work, under the keys that a link has for it */
/** @typedef {"reader" | "link" | "page"} Author only the reader's work would be a loss */
/**
 * @typedef {object} Version
 * @property {string} id stays the same through edits
 * @property {Value} value
 * @property {Author} author
 * @property {number} [time] of the last change
 * @property {string} [file] a fingerprint of the lesson or the puzzle that it was made in
 */

// Another tab may be showing one of these, and would look for it after a reload.
const MOST_NOT_OWN = 4;

/** @type {Set<Versions>} those that hold work of the reader's that the store refused */
const atRisk = new Set();

export const newId = () => Math.random().toString(36).slice(2);

/** @param {Version} version */
export const isOwn = ({ author }) => author === "reader";

/** Compare two values. A missing field equals an empty one. @param {Value} one @param {Value} other */
export const sameValue = (one, other) =>
  Object.keys({ ...one, ...other }).every((key) => (one[key] ?? "") === (other[key] ?? ""));

export class Versions {
  /** @type {Version[]} kept in memory, and offered to the store again with each change */
  #refused = [];

  /** @param {string} mode */
  constructor(mode) {
    this.name = `${mode}-work`;
  }

  read() {
    const refusedIds = new Set(this.#refused.map(({ id }) => id));
    return [...this.#refused, ...this.#stored().filter(({ id }) => !refusedIds.has(id))];
  }

  /** Store the list, and return whether the browser took it. @param {Version[]} versions */
  write(versions) {
    const surplus = versions.filter((version) => !isOwn(version)).slice(MOST_NOT_OWN);
    const kept = versions.filter((version) => !surplus.includes(version));
    const isStored = this.#store(kept);
    const stored = new Set(isStored ? [] : this.#stored().map((one) => JSON.stringify(one)));
    this.#refused = isStored ? [] : kept.filter((one) => !stored.has(JSON.stringify(one)));
    this.#warn();
    return isStored;
  }

  /** Delete some versions, which even a full store allows. @param {(version: Version) => boolean} isUnwanted */
  remove(isUnwanted) {
    this.#refused = this.#refused.filter((version) => !isUnwanted(version));
    this.#store(this.#stored().filter((version) => !isUnwanted(version)));
  }

  /** @returns {Version[]} */
  #stored() {
    return JSON.parse(recall("localStorage", this.name) ?? "[]");
  }

  /** @param {Version[]} versions */
  #store(versions) {
    return remember("localStorage", this.name, JSON.stringify(versions));
  }

  /** Warn once, so that a message which the reader closed stays closed. */
  #warn() {
    if (!this.#refused.some(isOwn)) atRisk.delete(this);
    else if (!atRisk.has(this)) {
      atRisk.add(this);
      notice("notKept");
    }
    if (atRisk.size === 0) withdraw("notKept");
  }
}
