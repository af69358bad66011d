/** A draft on the page: its text area, and the menu of its earlier texts. */

import { element, field, say, setText } from "../core/facts.js";

/** @typedef {import("./draft.js").Version} Version */

const PREVIEW = 600; // characters

export class DraftView {
  #listed = "";

  /**
   * @param {import("./draft.js").Draft} draft whose name is the id of its text area
   * @param {(wasReplaced: boolean) => void} changed
   */
  constructor(draft, changed) {
    this.draft = draft;
    this.changed = changed;
    this.menu = element(`${draft.name}-back`);
    const area = field(draft.name);
    let isAllSelected = false;
    area.addEventListener("beforeinput", () => {
      isAllSelected = area.selectionStart === 0 && area.selectionEnd === area.value.length;
    });
    area.addEventListener("input", () => {
      if (isAllSelected) draft.replace(area.value, draft.note);
      else draft.edit(area.value);
      changed(isAllSelected);
      isAllSelected = false;
    });
  }

  show() {
    const { name, text, earlier } = this.draft;
    const area = field(name);
    if (area.value !== text) {
      area.value = text;
      area.setSelectionRange(0, 0);
      area.scrollTo(0, 0);
    }
    const [summary, list] = this.menu.children;
    this.menu.hidden = earlier.length === 0;
    setText(summary, say("bringBack", { count: earlier.length }));
    const listed = JSON.stringify([document.documentElement.lang, earlier]);
    if (listed !== this.#listed) list.replaceChildren(...earlier.flatMap((one) => this.#row(one)));
    this.#listed = listed;
  }

  /** @param {Version} version */
  #row({ text, note, time }) {
    const lines = text.trim().split("\n");
    const [lang, style] = [document.documentElement.lang, /** @type {const} */ ("short")];
    const when =
      time && new Date(time).toLocaleString(lang, { dateStyle: style, timeStyle: style });
    const about = say("earlierText", { count: lines.length, start: lines[0].slice(0, PREVIEW) });
    const back = button(when ? `${when} · ${about}` : about, text.slice(0, PREVIEW), () => {
      this.menu.removeAttribute("open");
      this.draft.replace(text, note);
      this.changed(true);
      element(this.draft.name).focus();
    });
    const discard = button("×", say("discard"), () => {
      if (confirm(say("discardSure"))) this.draft.discard(text);
      this.changed(false);
    });
    discard.setAttribute("aria-label", say("discard"));
    return [back, discard];
  }
}

/** @param {string} textContent @param {string} title @param {() => void} onclick */
const button = (textContent, title, onclick) =>
  Object.assign(document.createElement("button"), { textContent, title, onclick });
