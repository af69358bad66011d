/**
 * Shows a link to the present position in the address bar.
 *
 * Browsers refuse more than about 100 changes of address in 30 seconds, so the address can be a
 * moment behind. So each entry of the history is marked as taken once the page has read it, and a
 * reload, Back or Forward to it is told apart from a link that is new.
 */

import { say } from "../core/facts.js";
import { notice } from "../core/notice.js";
import { fingerprint, fragmentOf } from "./link.js";
import { forget, recall, remember } from "./storage.js";

const EVERY_MS = 350;
const TAKEN = { isTaken: true };
const THIS_COMPUTER = /^(|localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])$/;

/** @param {string} link */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
    notice(THIS_COMPUTER.test(location.hostname) ? "copiedLocal" : "copied", { brief: true });
  } catch {
    prompt(say("copyByHand"), link);
  }
}

/**
 * Tell whether this page load is a reload that cost the entry its mark. Chromium drops the mark if
 * it shows its error page in between, or if the address changes just as the reload begins.
 */
function hasLostMark() {
  const [last, ...before] = recall("sessionStorage", "left")?.split(",") ?? [];
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const here = fingerprint(location.hash);
  return here === last || (visit?.type === "reload" && before.includes(here));
}

export class Address {
  /** @type {string[]} the last few addresses before the present one */
  #replaced = [];
  #timer = 0;
  #known = location.hash;

  /** @param {(link: URLSearchParams) => void} fill adds the present position to a link */
  constructor(fill) {
    this.fill = fill;
    if (hasLostMark()) history.replaceState(TAKEN, "");
    forget("sessionStorage", "left");
    window.addEventListener("beforeunload", () => {
      const last = [location.hash, ...this.#replaced];
      remember("sessionStorage", "left", last.map(fingerprint).join());
    });
  }

  /** Read the present entry of the history, and mark it as taken. */
  take() {
    const isNew = !history.state?.isTaken;
    if (isNew) history.replaceState(TAKEN, "");
    this.#known = location.hash;
    return { fragment: location.hash, isNew };
  }

  /** Write the address soon. Later changes do not put that off. */
  changed() {
    this.#timer ||= window.setTimeout(() => this.write(), EVERY_MS);
  }

  copy() {
    this.write();
    copyLink(location.href);
  }

  write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (location.hash !== this.#known) return; // a link is about to open
    const fragment = fragmentOf(this.fill);
    if (fragment === location.hash) return;
    this.#replaced = [location.hash, ...this.#replaced].slice(0, 4);
    history.replaceState(TAKEN, "", fragment);
    this.#known = location.hash;
  }
}
