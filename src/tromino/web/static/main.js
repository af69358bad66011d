/** Ties the modes to the page: one redraw for any change, and the link. */

import { Board } from "./board/board.js";
import { savePng, saveSvg } from "./board/pictures.js";
import { followPointer, guardDoubleClicks } from "./board/pointer.js";
import { Check } from "./check/check.js";
import { all, element, facts, onClicks, say, setShown, setText } from "./core/facts.js";
import { followKeys, keepingFocus } from "./core/keyboard.js";
import { notice, withdraw, write } from "./core/notice.js";
import { setLanguage, startSettings } from "./core/settings.js";
import { Debug } from "./debug/debug.js";
import { Draw } from "./draw/draw.js";
import { Play } from "./play/play.js";
import { Position } from "./play/rules.js";
import { Watch } from "./watch/watch.js";
import { Address } from "./work/address.js";
import { markLesson, withoutOldLesson } from "./work/lesson.js";
import { Link } from "./work/link.js";

/** @typedef {import("./core/mode.js").Mode} Mode */

const root = document.documentElement;
const [board, secondBoard] = [new Board("board"), new Board("right-board")];

const HOME = facts.followed || facts.hasAssignment ? "debug" : facts.modes[0];

let current = HOME;
let redrawDue = false;

const play = new Play(changed);
/** @type {Record<string, () => Mode>} */
const MAKERS = {
  watch: () => new Watch(changed),
  play: () => play,
  draw: () => new Draw(changed, playOn),
  check: () => new Check(changed, debugCode),
  debug: () => new Debug(changed),
};
const modes = Object.fromEntries(facts.modes.map((name) => [name, MAKERS[name]()]));
const address = new Address(fillLink, fillForReload, openLink);

/** @param {string[]} cells */
function playOn(cells) {
  play.history.add(new Position({ cells }));
  setMode("play");
}

/** @param {string} text */
function debugCode(text) {
  /** @type {Debug} */ (modes.debug).origin.replace?.(text);
  setMode("debug");
}

/** Redraw once, after the event that is being handled has made all its changes. */
function changed() {
  if (redrawDue) return;
  redrawDue = true;
  queueMicrotask(() => {
    redrawDue = false;
    redraw();
    address.changed();
  });
}

function redraw() {
  const mode = modes[current];
  const { text, detail = "", tone = "", hushed } = mode.story();
  element("story").dataset.tone = tone;
  for (const [id, words] of Object.entries({ narration: text, detail })) {
    element(id).setAttribute("aria-live", hushed ? "off" : "polite");
    write(element(id), words);
  }
  setText(element("keys"), mode.keys && say(mode.keys));
  const beside = mode.beside?.();
  element("boards").classList.toggle("pair", Boolean(beside));
  keepingFocus(() => mode.showControls());
  board.show(mode.figure());
  if (beside) secondBoard.show(beside);
}

/** @param {URLSearchParams} link */
function fillLink(link) {
  link.set("mode", current);
  link.set("lang", root.lang);
  markLesson(link);
  for (const [name, mode] of Object.entries(modes)) {
    // A link to a board should not give away an answer that was pasted earlier.
    if (!mode.isPersonal || name === current) mode.save(link);
  }
}

/** @param {URLSearchParams} link */
function fillForReload(link) {
  fillLink(link);
  for (const mode of Object.values(modes)) mode.keep?.(link);
}

/** @param {string} name */
function setMode(name) {
  modes[current].leave?.();
  current = name;
  root.dataset.showing = name;
  for (const node of all("[data-mode]"))
    node.hidden = !node.dataset.mode?.split(" ").includes(name);
  for (const tab of all("nav button"))
    tab.setAttribute("aria-pressed", String(tab.id === `tab-${name}`));
  modes[name].enter?.();
  changed();
}

/** @param {string} fragment */
function open(fragment) {
  const link = new Link(fragment);
  link.choice("lang", Object.keys(facts.words), root.lang);
  const name = link.choice("mode", facts.modes, HOME);
  for (const mode of Object.values(modes)) mode.load(link);
  setMode(name);
}

/** @param {string} given */
function openLink(given) {
  const fragment = withoutOldLesson(given);
  const values = new URLSearchParams(fragment.slice(1));
  withdraw("lackingMode", "brokenLink");
  setLanguage(values.get("lang")); // even a broken link says in what language to complain
  try {
    open(fragment);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const wanted = values.get("mode") ?? "";
    notice(Object.hasOwn(MAKERS, wanted) && !modes[wanted] ? "lackingMode" : "brokenLink");
    open("");
  }
}

for (const name of Object.keys(MAKERS)) {
  setShown({ [`tab-${name}`]: name in modes });
  onClicks({ [`tab-${name}`]: () => setMode(name) });
}
for (const node of all(".on-site")) node.hidden = !facts.python;
setShown({ modes: facts.modes.length > 1 });
onClicks({
  "copy-link": () => address.copy(),
  "save-svg": () => saveSvg(modes[current].figure(), modes[current].story().text),
  "save-png": () => savePng(modes[current].figure()),
});
document.addEventListener("solverchange", changed);
followKeys(() => modes[current]);
followPointer(board, () => modes[current]);
guardDoubleClicks();
startSettings(() => setMode(current), changed);
openLink(address.opening);
// An old browser has failed by the end of a first drawing, and keeps its message.
redraw();
element("unsupported").remove();
const sizes = new ResizeObserver(redraw);
for (const id of ["frame", "source"]) sizes.observe(element(id));
