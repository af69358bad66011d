/**
 * Keeps the position in the address, and in the tab's store. Browsers refuse more than about 100
 * changes of address in 30 seconds, so the address can be a moment behind. So whenever an address
 * is left, the store gets the true position, and any way back to that address starts from there.
 */

import { say } from "../core/facts.js";
import { notice } from "../core/notice.js";
import { fingerprint, VERSION } from "./link.js";
import { forget, recall, remember } from "./storage.js";

/** @typedef {(values: URLSearchParams) => void} Fill */

const EVERY_MS = 350;
const THIS_COMPUTER = /^(|localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/;

/** @param {Fill} fill */
function fragmentOf(fill) {
  const values = new URLSearchParams({ v: VERSION });
  fill(values);
  return `#${values.toString().replaceAll("%2C", ",")}`;
}

/** In the store. @param {string} fragment */
const nameFor = (fragment) => `position ${fingerprint(fragment)}`;

/** @param {string} link */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    notice(THIS_COMPUTER.test(location.hostname) ? "copiedLocal" : "copied", { brief: true });
  } catch {
    prompt(say("copyByHand"), link);
  }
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
      this.#store();
      this.#known = location.hash;
      open(this.#atAddress);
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
    // The address may have changed once more after the reload began.
    const left = visit?.type === "reload" && recall("sessionStorage", "address");
    return (left && recall("sessionStorage", left)) || this.#atAddress;
  }

  get #atAddress() {
    return recall("sessionStorage", nameFor(this.#known)) ?? this.#known;
  }

  /** Later changes do not put the writing off. */
  changed() {
    this.#timer ||= window.setTimeout(() => this.#write(), EVERY_MS);
  }

  copy() {
    this.#write();
    copyLink(location.href);
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (location.hash !== this.#known) return; // a link is about to open
    forget("sessionStorage", nameFor(this.#known));
    const fragment = fragmentOf(this.forLink);
    if (fragment !== location.hash) history.replaceState(null, "", fragment);
    this.#known = location.hash;
    this.#store();
  }

  #store() {
    remember("sessionStorage", "address", nameFor(this.#known));
    remember("sessionStorage", nameFor(this.#known), fragmentOf(this.forReload));
  }
}
