/** Sentences on the page, and the message that floats above it. */

import { element, facts, onClicks, say } from "./facts.js";

const BRIEF_MS = 6000;

/** @type {string | null} */
let shown = null;
let timer = 0;

/**
 * Put a sentence in a node. No line breaks inside a cell such as (3, 5), and a `tromino command`
 * is set as code. All else is plain text, since it may quote the reader's own.
 * @param {HTMLElement} node @param {string} words
 */
export function write(node, words) {
  if (node.dataset.words === words) return;
  node.dataset.words = words;
  const parts = words.split(/(\(-?\d+, -?\d+\)|`tromino [^`]+`)/).map((part, index) => {
    if (index % 2 === 0) return part;
    const [tag, textContent] = part[0] === "`" ? ["code", part.slice(1, -1)] : ["span", part];
    return Object.assign(document.createElement(tag), { textContent });
  });
  node.replaceChildren(...parts);
}

/** @param {string | null} key of the words to show, or null for none */
export function notice(key, { brief = false } = {}) {
  shown = key;
  clearTimeout(timer);
  if (brief) timer = window.setTimeout(() => notice(null), BRIEF_MS);
  showNotice();
}

/** Take a message down if it is the one that shows. @param {string} key */
export function withdraw(key) {
  if (shown === key) notice(null);
}

export function showNotice() {
  element("notice").hidden = shown === null;
  const values = { port: location.port, most: facts.maxBytes / 1024 };
  write(element("notice-text"), shown ? say(shown, values) : "");
}

onClicks({ dismiss: () => notice(null) });
