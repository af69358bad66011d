/** What the site demands of a program: an assignment, a format that was typed, or nothing. */

import { Asker } from "../asking/asking.js";
import { element, facts, field, onClicks, setShown, setValue } from "../core/facts.js";
import { chooseFiles, inBase64 } from "../core/files.js";
import { notice, withdraw } from "../core/notice.js";
import { copyLink } from "../work/address.js";
import { LONGEST_TEXT, VERSION } from "../work/link.js";

const REFUSALS = ["assignmentRefused", "fileTooLarge", "fileUnreadable"];

export class Task {
  /** @type {Record<string, string>} the templates, by their ids and their keys in a link */
  format = { input: "", args: "" };
  #opener = new Asker();

  /** @param {import("./assignment.js").Assignment} assignment @param {() => void} changed */
  constructor(assignment, changed) {
    this.assignment = assignment;
    this.changed = changed;
    /** @type {import("../core/files.js").Refuse} */
    const refuse = (key, values) => notice(key, { values });
    onClicks({
      "open-assignment": () =>
        chooseFiles({ multiple: true }, (all) => this.open(all), refuse, facts.maxHandoutBytes),
      "close-assignment": () => {
        assignment.open("");
        changed();
      },
      "share-assignment": () => this.#share(),
    });
    for (const id of Object.keys(this.format)) {
      element(id).addEventListener("input", () => {
        this.format[id] = field(id).value;
        changed();
      });
    }
  }

  /** As a question and a link have it. @returns {Record<string, string>} */
  get stated() {
    const { packed } = this.assignment;
    if (packed) return { assignment: packed };
    return Object.fromEntries(Object.entries(this.format).filter(([, text]) => text.trim()));
  }

  get isOpening() {
    return this.#opener.waiting;
  }

  /** A refusal came in one language, and a link makes it old news. */
  enter() {
    withdraw(...REFUSALS);
  }

  /** @param {File[]} chosen */
  async open(chosen) {
    withdraw(...REFUSALS);
    const files = await inBase64(chosen).catch(() => null);
    if (!files) return notice("fileUnreadable");
    this.#opener.ask("pack", { files }, ({ packed, message }) => {
      if (packed) this.assignment.open(packed);
      else notice("assignmentRefused", { values: { why: message } });
      this.changed();
    });
    this.changed();
  }

  /** Without the teacher's own program, and without the solution in Watch. */
  #share() {
    const { packed } = this.assignment;
    if (packed.length > LONGEST_TEXT) return notice("assignmentTooLong", { brief: true });
    copyLink(new URL(`#v=${VERSION}&mode=debug&source=0&assignment=${packed}`, location.href).href);
  }

  showControls() {
    const { isOpen } = this.assignment;
    setShown({ "share-assignment": isOpen, "close-assignment": isOpen, format: !isOpen });
    for (const [id, text] of Object.entries(this.format)) setValue(id, text);
  }

  /** @param {URLSearchParams} link */
  save(link, longest = LONGEST_TEXT) {
    for (const [name, text] of Object.entries(this.stated))
      if (text.length <= longest) link.set(name, text);
  }

  /** A link with a program or a task states the whole task. @param {import("../work/link.js").Link} link */
  load(link) {
    if (["code", "assignment", "input", "args"].every((name) => link.text(name) === null)) return;
    this.assignment.open(link.text("assignment") ?? "");
    this.format = { input: link.text("input") ?? "", args: link.text("args") ?? "" };
    if (this.format.input || this.format.args) element("format").setAttribute("open", "");
  }
}
