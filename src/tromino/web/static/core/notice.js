/** Sentences on the page, and the messages that float above it. */

import { element, onClicks, say } from "./facts.js";

const BRIEF_MS = 6000;
// A backtick may also be a piece's label, which has a space or a quotation mark after it.
const CELL_OR_CODE = /(^ {4}.*|\(-?\d+, -?\d+\)|`(?![\s.,:;]|['"][\s.,:;])[^`\n]*[^`\s]`)/m;

/** @type {Map<string, {values: Record<string, string | number>, timer: number}>} by the key of its words */
const shown = new Map();

/**
 * Put a sentence in a node. No line breaks inside a cell such as (3, 5), and what stands in
 * `backticks` is set as code. An indented line is output, and keeps its spaces.
 * All else is plain text, since it may quote the reader's own.
 * @param {HTMLElement} node @param {string} words
 */
export function write(node, words) {
  if (node.dataset.words === words) return;
  node.dataset.words = words;
  const parts = words.split(CELL_OR_CODE).map((part, index) => {
    if (index % 2 === 0) return part;
    const tag = { "`": "code", " ": "samp" }[part[0]] ?? "span";
    const textContent = tag === "code" ? part.slice(1, -1) : part;
    return Object.assign(document.createElement(tag), { textContent });
  });
  node.replaceChildren(...parts);
}

/** @param {string} key of the words to show */
export function notice(key, { values = {}, brief = false } = {}) {
  withdraw(key);
  shown.set(key, { values, timer: brief ? window.setTimeout(() => withdraw(key), BRIEF_MS) : 0 });
  showNotice();
}

/** Whatever puts a message up takes it down when it no longer holds. @param {string[]} keys */
export function withdraw(...keys) {
  for (const key of keys) {
    clearTimeout(shown.get(key)?.timer);
    if (shown.delete(key)) showNotice();
  }
}

export function showNotice() {
  element("notice").hidden = shown.size === 0;
  const sentences = [...shown].map(([key, { values }]) => say(key, values));
  write(element("notice-text"), sentences.join("\n"));
}

onClicks({ dismiss: () => withdraw(...shown.keys()) });
