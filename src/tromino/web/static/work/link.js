/**
 * Reads and writes the URL fragment, which holds a position. It is a stored format: docs/page.md
 * describes it, and links of every released version must keep opening.
 */

import { facts, SIDES } from "../core/facts.js";

export const VERSION = "1";
export const LONGEST_TEXT = 100_000; // characters of one answer or program

export const LESSON = facts.isLesson ? fingerprint([facts.start, facts.language]) : null;

/** @param {(link: URLSearchParams) => void} fill */
export function fragmentOf(fill) {
  const values = new URLSearchParams({ v: VERSION });
  fill(values);
  return `#${values.toString().replaceAll("%2C", ",")}`;
}

/** Reads checked values. Each method throws if its value is there but wrong. */
export class Link {
  /** @param {string | Record<string, string>} source a fragment, or the values in one */
  constructor(source) {
    this.values = new URLSearchParams(typeof source === "string" ? source.slice(1) : source);
  }

  /** Throw unless the link is empty, or has the version that this page reads. */
  checkVersion() {
    if (String(this.values) && this.text("v") !== VERSION) throw new RangeError("v");
  }

  /** Tell whether the lesson's file has been written anew since this link was made. */
  get isForOldLesson() {
    return LESSON !== null && (this.text("lesson") ?? LESSON) !== LESSON;
  }

  /** @param {string[]} names */
  hasAny(...names) {
    return names.some((name) => this.values.has(name));
  }

  /** @param {string} name */
  text(name) {
    return this.values.get(name);
  }

  /** With the line ends that a text area has. @param {string} name */
  lines(name) {
    return this.text(name)?.replace(/\r\n?/g, "\n") ?? null;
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

  /** A board of any shape, as rows of "." and "X". @param {string} name */
  cells(name) {
    const text = this.text(name);
    if (text === null) return null;
    const rows = readCells(text);
    const isEven = rows.every((row) => /^[.X]+$/.test(row) && row.length === rows[0].length);
    if (!isEven || Math.max(rows.length, rows[0].length) > facts.maxDrawSide)
      throw new RangeError(name);
    return rows;
  }

  /**
   * A square board with one hole, under two names.
   * @param {string} sideName @param {string} holeName @param {number} usualSide
   * @returns {{side: number, hole: import("../core/facts.js").Cell}}
   */
  square(sideName, holeName, usualSide) {
    const side = Number(this.choice(sideName, SIDES.map(String), String(usualSide)));
    const usual = facts.start.hole.map((at) => at % side).join();
    const parts = (this.text(holeName) ?? usual).split(",");
    if (parts.length !== 2) throw new RangeError(holeName);
    return { side, hole: [wholeNumber(parts[0], 0, side - 1), wholeNumber(parts[1], 0, side - 1)] };
  }
}

/** With "o" for a cell, since a chat program drops the dots that end a link. @param {string[]} rows */
export const writeCells = (rows) => rows.join().replaceAll(".", "o");

/** @param {string} text */
export const readCells = (text) => text.replaceAll("o", ".").split(",");

/** @param {string} text @param {number} low @param {number} high */
export function wholeNumber(text, low, high) {
  if (!/^\d+$/.test(text) || Number(text) < low || Number(text) > high) throw new RangeError(text);
  return Number(text);
}

/** A short name for some data, so that a link's moves are not applied to other data. @param {unknown} data */
export function fingerprint(data) {
  let hash = 0;
  for (const letter of JSON.stringify(data))
    hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0;
  return hash.toString(36);
}
