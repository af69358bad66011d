/** Ties the modes to the page: one redraw for any change, and the link. */

import { dropStaleQuestions } from "./asking/asking.js";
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
import { Watch } from "./watch/watch.js";
import { Address } from "./work/address.js";
import { fragmentOf, LESSON, Link, LONGEST_TEXT } from "./work/link.js";
import { takeOverOldTab } from "./work/migration.js";
import { keepExtra, offer } from "./work/offers.js";
import { recall, remember } from "./work/storage.js";

/** @typedef {import("./core/mode.js").Mode} Mode */

const root = document.documentElement;
const [board, secondBoard] = [new Board("board"), new Board("right-board")];

const HOME = facts.followed || facts.hasAssignment ? "debug" : facts.modes[0];

let current = HOME;
let redrawDue = false;

/** @type {Record<string, () => Mode>} */
const MAKERS = {
  watch: () => new Watch(changed),
  play: () => new Play(changed),
  draw: () => new Draw(changed, playOn),
  check: () => new Check(changed, debugCode),
  debug: () => new Debug(changed),
};
const modes = Object.fromEntries(facts.modes.map((name) => [name, MAKERS[name]()]));
const watch = /** @type {Watch | undefined} */ (modes.watch);
const address = new Address(fillLink);

/** @param {string[]} cells */
function playOn(cells) {
  /** @type {Play} */ (modes.play).begin({ cells });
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
    dropStaleQuestions();
    remember("sessionStorage", "views", fragmentOf(fillViews));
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

/** Add the present mode's position to a link, and nothing of the other modes. @param {URLSearchParams} link */
function fillLink(link) {
  const mode = modes[current];
  link.set("mode", current);
  link.set("lang", root.lang);
  if (LESSON) link.set("lesson", LESSON);
  for (const [key, text] of Object.entries(mode.work?.value ?? {}))
    if (text && text.length <= LONGEST_TEXT) link.set(key, text);
  mode.save?.(link);
  if (watch?.hidesSource) link.set("source", "0");
}

/** Add what a reload needs besides the work. @param {URLSearchParams} link */
function fillViews(link) {
  link.set("lang", root.lang);
  if (LESSON) link.set("lesson", LESSON);
  for (const mode of Object.values(modes)) mode.save?.(link);
}

/** Go back to what this tab last showed, and return whether it has shown anything. */
function restoreViews() {
  const stored = recall("sessionStorage", "views");
  const views = new Link(stored ?? "");
  if (!views.isForOldLesson) {
    setLanguage(views.text("lang"));
    for (const mode of Object.values(modes)) mode.load?.(views);
  }
  return stored !== null;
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
  address.write(); // at once, since a reload takes the mode from there
  changed();
}

/** @param {Link} link */
function openLink(link) {
  link.checkVersion();
  link.choice("lang", Object.keys(facts.words), root.lang);
  const name = link.choice("mode", facts.modes, HOME);
  offer(link, modes[name]);
  for (const other of facts.modes) if (other !== name) keepExtra(link, modes[other]);
  if (watch && link.text("source") === "0") watch.hidesSource = true;
  return name;
}

/**
 * Open the present entry of the history. One that was opened before only picks the mode.
 * @param {(mode: Mode) => boolean} [isForgotten] whether the address has a mode's only copy
 */
function arrive(isForgotten = () => false) {
  const { fragment, isNew } = address.take();
  const link = new Link(fragment);
  const wanted = link.text("mode") ?? HOME;
  const mode = facts.modes.includes(wanted) ? modes[wanted] : null;
  withdraw("lackingMode", "brokenLink", "workReplaced");
  if (!isNew && mode && !isForgotten(mode)) return setMode(wanted);
  if (!link.isForOldLesson) setLanguage(link.text("lang")); // a broken link is told of in it too
  try {
    setMode(openLink(link));
    if (!isNew) mode?.work?.claim();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    notice(Object.hasOwn(MAKERS, wanted) && !mode ? "lackingMode" : "brokenLink");
    setMode(current);
  }
}

/** @param {string} name */
function chooseMode(name) {
  withdraw("workReplaced"); // it points to the menu of the mode that is left
  setMode(name);
}

for (const name of Object.keys(MAKERS)) {
  setShown({ [`tab-${name}`]: name in modes });
  onClicks({ [`tab-${name}`]: () => chooseMode(name) });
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
window.addEventListener("hashchange", () => arrive());
window.addEventListener("storage", changed); // another tab's work is among the earlier ones
window.addEventListener("pageshow", ({ persisted }) => {
  // The browser kept this page in memory, while a later one in this tab may have changed the work.
  if (!persisted) return;
  for (const mode of Object.values(modes)) mode.work?.restore();
  restoreViews();
  arrive();
});
const hasViews = restoreViews();
arrive((mode) => !hasViews || Boolean(mode.work?.isLost));
if (takeOverOldTab()) modes[current].work?.claim();
// An old browser has failed by the end of a first drawing, and keeps its message.
redraw();
element("unsupported").remove();
const sizes = new ResizeObserver(redraw);
for (const id of ["frame", "source"]) sizes.observe(element(id));
