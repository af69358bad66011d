/** Shows the earlier versions of a mode's work in a menu, which brings one back or deletes it. */

import { element, say, setText } from "../core/facts.js";

/** @typedef {import("./versions.js").Value} Value */
/** @typedef {{label: string, preview?: string, cannotOpen?: boolean}} Description */

const PREVIEW = 600; // characters

/**
 * Describe a text by its first line, or by the first that tells it from others.
 * @param {string} text @param {(line: string) => boolean} isTelling @returns {Description}
 */
export function describeText(text, isTelling = () => true) {
  const lines = text.trim().split("\n");
  const start = (lines.find(isTelling) ?? lines[0]).trim().slice(0, PREVIEW);
  return {
    label: say("earlierText", { count: lines.length, start }),
    preview: text.slice(0, PREVIEW),
  };
}

export class EarlierMenu {
  #listed = "";

  /**
   * @param {string} id of its <details>
   * @param {import("./work.js").Work} work
   * @param {(value: Value) => Description} describe
   */
  constructor(id, work, describe) {
    this.menu = element(id);
    this.work = work;
    this.describe = describe;
  }

  show() {
    const { earlier } = this.work;
    const [summary, list] = this.menu.children;
    this.menu.hidden = earlier.length === 0;
    setText(summary, say("bringBack", { count: earlier.length }));
    const listed = [
      document.documentElement.lang,
      ...earlier.map((one) => one.id + one.time),
    ].join();
    if (listed !== this.#listed) list.replaceChildren(...earlier.flatMap((one) => this.#row(one)));
    this.#listed = listed;
  }

  /** @param {import("./versions.js").Version} version */
  #row({ value, time }) {
    const { label, preview = "", cannotOpen = false } = this.describe(value);
    const [lang, style] = [document.documentElement.lang, /** @type {const} */ ("short")];
    const when =
      time && new Date(time).toLocaleString(lang, { dateStyle: style, timeStyle: style });
    const back = button(when ? `${when} · ${label}` : label, preview, () => {
      if (cannotOpen) return;
      this.menu.removeAttribute("open");
      this.work.replace(value);
      element(this.menu.dataset.focus ?? "board").focus({ preventScroll: true });
    });
    back.setAttribute("aria-disabled", String(cannotOpen));
    const discard = button("×", say("discard"), () => {
      if (confirm(say("discardSure"))) this.work.discard(value);
      this.show();
    });
    discard.setAttribute("aria-label", say("discard"));
    return [back, discard];
  }
}

/** @param {string} textContent @param {string} title @param {() => void} onclick */
const button = (textContent, title, onclick) =>
  Object.assign(document.createElement("button"), { textContent, title, onclick });
