/**
 * The URL fragment, which holds the whole position. It is a stored format: docs/formats.md
 * describes it, and links of every released version must keep opening.
 */

import { facts, SIDES } from "./facts.js";

const VERSION = "1";
const BURST = 20; // browsers refuse more than about 100 changes of address in 30 seconds
const BURST_MS = 10_000;
const SETTLE_MS = 500;

/** Reads checked values. Each method throws if its value is there but wrong. */
export class Link {
  /** @param {string} fragment */
  constructor(fragment) {
    this.values = new URLSearchParams(fragment.replace(/^#/, ""));
    if (fragment.length > 1 && this.values.get("v") !== VERSION) throw new RangeError("v");
  }

  /** @param {string} name */
  text(name) {
    return this.values.get(name);
  }

  /** @param {string} name @param {string[]} choices @param {string} usual */
  choice(name, choices, usual) {
    const value = this.text(name) ?? usual;
    if (!choices.includes(value)) throw new RangeError(name);
    return value;
  }

  /** @param {string} name @param {number} low @param {number} high @param {number} usual */
  number(name, low, high, usual) {
    const text = this.text(name);
    return text === null ? usual : wholeNumber(text, low, high);
  }

  /**
   * A square board with one hole, under two names.
   * @param {string} sideName @param {string} holeName @param {number} usualSide
   * @returns {{side: number, hole: import("./facts.js").Cell}}
   */
  square(sideName, holeName, usualSide) {
    const side = Number(this.choice(sideName, SIDES.map(String), String(usualSide)));
    const usual = facts.start.hole.map((at) => at % side).join();
    const parts = (this.text(holeName) ?? usual).split(",");
    if (parts.length !== 2) throw new RangeError(holeName);
    return { side, hole: [wholeNumber(parts[0], 0, side - 1), wholeNumber(parts[1], 0, side - 1)] };
  }
}

/** @param {string} text @param {number} low @param {number} high */
export function wholeNumber(text, low, high) {
  if (!/^\d+$/.test(text) || Number(text) < low || Number(text) > high) throw new RangeError(text);
  return Number(text);
}

/** @type {number[]} */
let recent = [];
let timer = 0;

/** @param {(values: URLSearchParams) => void} fill @param {boolean} [now] */
export function writeLink(fill, now = false) {
  clearTimeout(timer);
  recent = recent.filter((time) => time > Date.now() - BURST_MS);
  if (recent.length >= BURST && !now) {
    timer = window.setTimeout(() => writeLink(fill, true), SETTLE_MS);
    return;
  }
  const values = new URLSearchParams({ v: VERSION });
  fill(values);
  const fragment = `#${values.toString().replaceAll("%2C", ",")}`;
  if (fragment === location.hash) return;
  recent.push(Date.now());
  history.replaceState(null, "", fragment);
}
