/**
 * Keeps the position in the address, and in the tab's store. Browsers refuse more than about 100
 * changes of address in 30 seconds, so the address can be a moment behind. The store is written
 * once more as the page goes, and a reload starts from it.
 */

import { VERSION } from "./link.js";
import { notice } from "./notice.js";
import { recall, remember } from "./storage.js";

/** @typedef {(values: URLSearchParams) => void} Fill */

const EVERY_MS = 350;
const THIS_COMPUTER = /^(|localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/;

/** @param {Fill} fill */
function fragmentOf(fill) {
  const values = new URLSearchParams({ v: VERSION });
  fill(values);
  return `#${values.toString().replaceAll("%2C", ",")}`;
}

export class Address {
  #timer = 0;
  #known = location.hash;

  /**
   * @param {Fill} forLink @param {Fill} forReload
   * @param {(fragment: string) => void} open gets a link that was opened in this tab
   */
  constructor(forLink, forReload, open) {
    this.forLink = forLink;
    this.forReload = forReload;
    window.addEventListener("hashchange", () => {
      this.#known = location.hash;
      open(location.hash);
    });
    window.addEventListener("pagehide", () => this.#store());
    // A phone may discard a hidden page without another word.
    document.addEventListener("visibilitychange", () => this.#store());
  }

  /** The position to begin with. */
  get opening() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const isReturn =
      visit?.type === "reload" ||
      (visit?.type === "back_forward" && recall("sessionStorage", "address") === location.hash);
    return (isReturn && recall("sessionStorage", "position")) || location.hash;
  }

  /** Later changes do not put the writing off. */
  changed() {
    this.#timer ||= window.setTimeout(() => this.#write(), EVERY_MS);
  }

  async copy() {
    this.#write();
    try {
      await navigator.clipboard.writeText(location.href);
      notice(THIS_COMPUTER.test(location.hostname) ? "copiedLocal" : "copied", { brief: true });
    } catch {
      notice("notCopied");
    }
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (location.hash !== this.#known) return; // a link is about to open
    const fragment = fragmentOf(this.forLink);
    if (fragment !== location.hash) history.replaceState(null, "", fragment);
    this.#known = location.hash;
    this.#store();
  }

  #store() {
    remember("sessionStorage", "address", this.#known);
    remember("sessionStorage", "position", fragmentOf(this.forReload));
  }
}
