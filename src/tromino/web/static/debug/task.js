/** What the site demands of a program: an assignment, a format that was typed, or nothing. */

import { Asker } from "../asking/asking.js";
import { element, facts, field, onClicks, setShown, setValue } from "../core/facts.js";
import { chooseFiles, inBase64 } from "../core/files.js";
import { notice, withdraw } from "../core/notice.js";
import { copyLink } from "../work/address.js";
import { LONGEST_TEXT, VERSION } from "../work/link.js";
import { sameValue } from "../work/versions.js";

/** @typedef {import("../work/versions.js").Value} Value */

const FORMAT_KEYS = ["input", "args"]; // the ids of their fields too
const REFUSALS = ["assignmentRefused", "fileTooLarge", "fileUnreadable"];

/** Return the task in Debug's work, as a question has it. @param {Value} value @returns {Value} */
function taskIn(value) {
  if (value.assignment) return { assignment: value.assignment };
  return Object.fromEntries(
    FORMAT_KEYS.filter((key) => value[key]?.trim()).map((key) => [key, value[key]]),
  );
}

export class Task {
  #opener = new Asker(() => JSON.stringify(this.stated));

  /**
   * @param {import("../work/work.js").Work} work holds the task together with the program
   * @param {import("./assignment.js").Assignment} assignment @param {() => void} changed
   */
  constructor(work, assignment, changed) {
    this.work = work;
    this.assignment = assignment;
    this.changed = changed;
    /** @type {import("../core/files.js").Refuse} */
    const refuse = (key, values) => this.refuse(key, values);
    onClicks({
      "open-assignment": () =>
        chooseFiles({ multiple: true }, (all) => this.open(all), refuse, facts.maxHandoutBytes),
      "close-assignment": () => this.#set({}),
      "share-assignment": () => this.#share(),
    });
    for (const id of FORMAT_KEYS)
      element(id).addEventListener("input", () =>
        work.edit({ ...work.value, [id]: field(id).value }),
      );
    work.listen((wasReplaced) => this.#follow(wasReplaced));
    this.#follow(true);
  }

  get stated() {
    return taskIn(this.work.value);
  }

  get isOpening() {
    return this.#opener.waiting;
  }

  /** @param {boolean} wasReplaced */
  #follow(wasReplaced) {
    const { assignment = "", input, args } = this.stated;
    this.assignment.open(assignment);
    if (wasReplaced && (input || args)) element("format").setAttribute("open", "");
    this.clearRefusal();
  }

  /** Say why a file was not opened, in place of any earlier reason. @type {import("../core/files.js").Refuse} */
  refuse(key, values) {
    this.clearRefusal();
    notice(key, { values });
  }

  clearRefusal() {
    withdraw(...REFUSALS);
  }

  /** @param {File[]} chosen */
  async open(chosen) {
    this.clearRefusal();
    const files = await inBase64(chosen).catch(() => null);
    if (!files) return this.refuse("fileUnreadable", {});
    this.#opener.ask("pack", { files }, ({ packed, message }) => {
      if (packed) this.#set({ assignment: packed });
      else this.refuse("assignmentRefused", { why: message });
      this.changed();
    });
    this.changed();
  }

  /** Give the program another task. If it had one, it is kept with that too. @param {Value} task */
  #set(task) {
    const { value, author } = this.work;
    if (sameValue(task, this.stated)) return;
    if (sameValue(this.stated, {})) this.work.edit({ code: value.code, ...task }, author);
    else this.work.replace({ code: value.code, ...task }, author);
  }

  /** Take the task of a link that has no other program. @param {Value} linked */
  offer(linked) {
    const { work } = this;
    const task = taskIn(linked);
    if (sameValue(task, this.stated)) return;
    // A student who opens a homework's link again wants the program that was begun for it.
    const begun = work.earlier.find(({ value }) => sameValue(taskIn(value), task));
    if (begun && linked.code === undefined) work.offer(begun.value);
    else if (sameValue(this.stated, {})) this.#set(task);
    else work.offer({ code: work.value.code, ...task }, work.author);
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
    for (const id of FORMAT_KEYS) setValue(id, this.work.value[id] ?? "");
  }
}
