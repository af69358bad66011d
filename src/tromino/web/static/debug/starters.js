/** Offers a program to start from: a skeleton or an assignment's starter, in a chosen language. */

import {
  element,
  facts,
  field,
  onClicks,
  say,
  setChoices,
  setEnabled,
  setShown,
  setText,
  setValue,
} from "../core/facts.js";
import { recall, remember } from "../work/storage.js";

/** @typedef {import("./assignment.js").Starter} Starter */

const SKELETONS = facts.python?.skeletons ?? {};

/** The texts that the page itself has offered, which are not the reader's work. */
const stock = new Set(Object.values(SKELETONS).flatMap((all) => all.map(({ text }) => text)));

/** @param {string} code */
export const isStock = (code) => !code.trim() || stock.has(code);

/** Tell a line of the reader's from one that many programs begin with. @param {string} line */
export const isOwnLine = (line) =>
  !/^\s*(#\s*(include|define _CRT|pragma)|using |import |$)/.test(line) &&
  ![...stock].some((text) => text.includes(line));

export class Starters {
  #language = recall("localStorage", "code-language");
  #listed = "";

  /**
   * @param {import("../work/work.js").Work} work @param {import("./assignment.js").Assignment} assignment
   * @param {() => void} changed
   */
  constructor(work, assignment, changed) {
    this.work = work;
    this.assignment = assignment;
    assignment.onRead = () => {
      for (const { text } of assignment.starters) stock.add(text);
      this.#offer();
    };
    element("code-language").addEventListener("input", () => {
      this.#language = field("code-language").value;
      remember("localStorage", "code-language", this.#language);
      this.#offer();
      changed();
    });
    onClicks({ skeleton: () => this.#use() });
  }

  get all() {
    const { isOpen, starters } = this.assignment;
    return isOpen ? starters : SKELETONS[document.documentElement.lang];
  }

  /** @returns {Starter | undefined} */
  get chosen() {
    return this.all.find(({ language }) => language === this.#language) ?? this.all[0];
  }

  #use() {
    if (this.chosen) this.work.replace({ ...this.work.value, code: this.chosen.text });
  }

  /** Use the chosen one, unless it would take the place of the reader's own work. */
  #offer() {
    if (this.work.author === "page" && this.chosen?.text !== this.work.value.code) this.#use();
  }

  showControls() {
    const languages = this.all.map(({ language }) => language);
    if (this.#listed !== languages.join()) setChoices("code-language", languages);
    this.#listed = languages.join();
    setValue("code-language", this.chosen?.language ?? "");
    setShown({ "code-language": languages.length > 1 });
    setText(element("skeleton"), say(this.assignment.isOpen ? "useStarter" : "useSkeleton"));
    setEnabled({ skeleton: this.chosen !== undefined });
  }
}
