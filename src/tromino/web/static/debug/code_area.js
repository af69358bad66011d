/** Gives the text area an editor's indenting, and the numbers of the lines. */

import { element, field, setText } from "../core/facts.js";

const INDENT = "    ";
const area = field("code");
let marked = 0;

/** Unlike setting the value, this leaves Ctrl+Z working. @param {string} text */
const insert = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

const step = () => (/^\t/m.test(area.value) ? "\t" : INDENT);

/** @param {number} at */
const lineStart = (at) => area.value.slice(0, at).lastIndexOf("\n") + 1;

function newLine() {
  const at = area.selectionStart ?? 0;
  const line = area.value.slice(lineStart(at), at);
  const margin = line.match(/^[ \t]*/)?.[0] ?? "";
  insert(`\n${margin}${/[:{]\s*$/.test(line) ? step() : ""}`);
}

/** Every line that the selection touches; they stay selected. @param {boolean} isOutward */
function shiftLines(isOutward) {
  const [from, to] = [area.selectionStart ?? 0, area.selectionEnd ?? 0];
  if (from === to && !isOutward) return insert(step());
  // A selection that ends at the start of a line has none of that line.
  const last = to > from && area.value[to - 1] === "\n" ? to - 1 : to;
  const [start, end] = [lineStart(from), `${area.value}\n`.indexOf("\n", last)];
  const old = area.value.slice(start, end);
  const lines = isOutward ? old.replace(/^(\t| {1,4})/gm, "") : old.replace(/^(?=.)/gm, step());
  if (lines === old) return;
  area.setSelectionRange(start, end);
  insert(lines);
  const caret = Math.max(start, from + lines.length - old.length);
  if (from === to) area.setSelectionRange(caret, caret);
  else area.setSelectionRange(start, start + lines.length);
}

/** Move a closing brace that begins a line out by one step. */
function closeBlock() {
  const at = area.selectionStart ?? 0;
  if (at === area.selectionEnd && /^[ \t]+$/.test(area.value.slice(lineStart(at), at)))
    shiftLines(true);
}

/** @param {() => void} run */
export function equipArea(run) {
  let isLeaving = false;
  area.addEventListener("scroll", () => {
    element("gutter").scrollTop = area.scrollTop;
  });
  area.addEventListener("keydown", (event) => {
    if (event.isComposing || event.key === "Shift") return;
    const indents = event.key === "Tab" && !isLeaving;
    isLeaving = event.key === "Escape";
    if (event.key === "}") closeBlock();
    if (!indents && event.key !== "Enter") return;
    event.preventDefault();
    if (indents) shiftLines(event.shiftKey);
    else if (event.ctrlKey || event.metaKey) run();
    else newLine();
  });
}

/** @param {number} line to mark, from 1; or 0 */
export function showLines(line) {
  const numbers = area.value.split("\n").map((_, index) => index + 1);
  setText(element("gutter"), numbers.join("\n"));
  const box = element("code-box");
  box.classList.toggle("marked", line > 0);
  box.style.setProperty("--line", String(line));
  // Only when it is new, so that the reader can scroll away.
  if (line > 0 && line !== marked) {
    const height = Number.parseFloat(getComputedStyle(area).lineHeight);
    area.scrollTop = line * height - area.clientHeight / 2;
  }
  marked = line;
}
