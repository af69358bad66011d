/** Ties the modes to the page: one redraw for any change, the keyboard, and the link. */

import { followPointer, showFigure } from "./board.js";
import { Check } from "./check.js";
import { savePng, saveSvg } from "./download.js";
import { Draw } from "./draw.js";
import { element, facts, onClicks, say } from "./facts.js";
import { Link, writeLink } from "./link.js";
import { Play } from "./play.js";
import { notice } from "./server.js";
import { Watch } from "./watch.js";

const root = document.documentElement;
const all = (/** @type {string} */ selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
const SERVER_MODES = ["draw", "check"];

let current = "watch";
let redrawDue = false;

/** @type {Record<string, import("./mode.js").Mode>} */
const modes = { watch: new Watch(changed), play: new Play(changed) };
if (facts.online) Object.assign(modes, { draw: new Draw(changed), check: new Check(changed) });
else root.classList.add("offline");

/** Redraw once, after the event that is being handled has made all its changes. */
function changed() {
  if (redrawDue) return;
  redrawDue = true;
  queueMicrotask(() => {
    redrawDue = false;
    redraw();
    writeLink(fillLink);
  });
}

function redraw() {
  const mode = modes[current];
  showFigure(mode.figure());
  mode.showControls();
  const { text, detail = "", tone = "", hushed } = mode.story();
  element("story").dataset.tone = tone;
  for (const [id, words] of Object.entries({ narration: text, detail })) {
    element(id).setAttribute("aria-live", hushed ? "off" : "polite");
    if (element(id).textContent !== words) element(id).replaceChildren(...unbroken(words));
  }
}

/** Text nodes in which no line breaks inside a cell such as (3, 5). @param {string} words */
function unbroken(words) {
  return words
    .split(/(\(\d+, \d+\))/)
    .map((textContent, index) =>
      index % 2 ? Object.assign(document.createElement("span"), { textContent }) : textContent,
    );
}

/** @param {URLSearchParams} link */
function fillLink(link) {
  link.set("mode", current);
  link.set("lang", root.lang);
  for (const [name, mode] of Object.entries(modes)) {
    // A link to a board should not give away an answer that was pasted earlier.
    if (name !== "check" || current === "check") mode.save(link);
  }
}

/** @param {string} name */
function setMode(name) {
  modes[current].leave?.();
  current = name;
  for (const node of all("[data-mode]")) node.hidden = node.dataset.mode !== name;
  for (const tab of all("nav button"))
    tab.setAttribute("aria-pressed", String(tab.id === `tab-${name}`));
  element("keys").textContent = modes[name].keys && say(modes[name].keys);
  modes[name].enter?.();
  changed();
}

/** @param {string} language */
function setLanguage(language) {
  root.lang = language;
  for (const node of all("[data-text]")) node.textContent = say(node.dataset.text ?? "");
  for (const node of all("[data-placeholder]"))
    node.setAttribute("placeholder", say(node.dataset.placeholder ?? ""));
  for (const node of all("[data-label]")) {
    node.setAttribute("aria-label", say(node.dataset.label ?? ""));
    if (node instanceof HTMLButtonElement) node.title = say(node.dataset.label ?? "");
  }
  const other =
    language === "ko"
      ? { lang: "en", textContent: "English" }
      : { lang: "ko", textContent: "한국어" };
  Object.assign(element("language"), other);
}

/** @param {string} fragment */
function open(fragment) {
  const link = new Link(fragment);
  const language = link.choice("lang", Object.keys(facts.words), root.lang);
  const name = link.choice("mode", Object.keys(modes), "watch");
  for (const mode of Object.values(modes)) mode.load(link);
  setLanguage(language);
  setMode(name);
}

function openLink() {
  notice(null);
  try {
    open(location.hash);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const wanted = new URLSearchParams(location.hash.slice(1)).get("mode") ?? "";
    notice(!facts.online && SERVER_MODES.includes(wanted) ? "serverOnly" : "brokenLink");
    open("");
  }
}

/** Keys go to the mode, unless the focused control has a use for them. @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const pressesButton = target.matches("button") && [" ", "Enter"].includes(event.key);
  const movesSlider = target.matches("[type=range]") && /^(Arrow|Home|End|Page)/.test(event.key);
  const typing = target.matches("input:not([type=range]), textarea, select");
  if (event.altKey || pressesButton || movesSlider || typing) return;
  if (modes[current].key?.(event)) event.preventDefault();
}

const darkness = matchMedia("(prefers-color-scheme: dark)");

/** @param {boolean} dark */
function setTheme(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  changed();
}

for (const name of Object.keys(modes)) onClicks({ [`tab-${name}`]: () => setMode(name) });
onClicks({
  theme: () => setTheme(root.dataset.theme !== "dark"),
  language: () => {
    setLanguage(element("language").lang);
    setMode(current);
  },
  "save-svg": () => saveSvg(modes[current].figure(), modes[current].story().text),
  "save-png": () => savePng(modes[current].figure()),
});
// After a click, Space should run or lay a piece, and not press that button again.
document.addEventListener("click", (event) => {
  if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement)
    document.activeElement.blur();
});
document.addEventListener("keydown", onKey);
darkness.addEventListener("change", () => setTheme(darkness.matches));
window.addEventListener("hashchange", openLink);
window.addEventListener("beforeunload", () => writeLink(fillLink, true));
followPointer(() => modes[current]);

setTheme(darkness.matches);
setLanguage(navigator.language.startsWith("ko") ? "ko" : facts.language);
openLink();
new ResizeObserver(redraw).observe(element("frame"));
