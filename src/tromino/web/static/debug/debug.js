/** Debug: a learner's own program in the stepper, opened on its first wrong step. */

import { Figure } from "../board/figure.js";
import {
  element,
  facts,
  field,
  onClicks,
  sameCell,
  say,
  setShown,
  setText,
  setValue,
} from "../core/facts.js";
import { write } from "../core/notice.js";
import { showSource } from "../steps/source.js";
import { Stepper } from "../steps/stepper.js";
import { showTree } from "../steps/tree.js";
import { fingerprint } from "../work/link.js";
import { Assignment } from "./assignment.js";
import { Editor } from "./editor.js";
import { Follower, Still } from "./following.js";
import { Recording, valuesOf } from "./recording.js";
import { listCases, nameOf, showCost, showFix, verdictOf } from "./report.js";

/** @typedef {import("./recording.js").Case} Case */
/** @typedef {import("./recording.js").Report} Report */
/** @typedef {{program: string, name: string, at: number}} Place a step of a case of a program */
/**
 * @typedef {object} Origin where reports come from
 * @property {() => import("../core/mode.js").Story | null} story what must be said in place of a report
 * @property {string} remark
 * @property {boolean} [isEditing]
 * @property {string} [caveat] why the report is not final, if it is not
 * @property {Report | null} [outdated] one whose fix the reader may be typing
 * @property {(text: string) => void} [replace] the program
 * @property {() => void} [enter]
 * @property {() => void} [leave]
 * @property {() => void} [showControls]
 * @property {import("../work/work.js").Work} [work]
 * @property {(value: import("../work/versions.js").Value) => void} [offer]
 */

export class Debug {
  /** @type {Report | null} */
  report = null;
  /** @type {Recording | null} */
  recording = null;
  /** @type {Map<string, string[]>} the lines of each file */
  files = new Map();
  program = "";
  /** @type {Place | null} where a link points, until the report on it has come */
  wanted = null;
  /** The fix that the reader asked to see. */
  askedFix = "";

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    /** @type {Stepper<import("./recording.js").Step>} */
    this.stepper = new Stepper(changed, { verb: "replay" });
    this.assignment = new Assignment(changed);
    const Kind = facts.python ? Editor : facts.followed ? Follower : Still;
    /** @type {Origin} */
    this.origin = new Kind((report) => this.show(report), changed, this.assignment);
    element("case").addEventListener("input", () =>
      this.choose(this.caseNamed(field("case").value)),
    );
    onClicks({
      "to-fault": () =>
        this.choose(this.recording?.data.fault ? this.recording.data : this.cases[0]),
      "show-fix": () => {
        this.askedFix = this.showsFix ? "" : this.fix;
        changed();
      },
    });
  }

  get work() {
    return this.origin.work;
  }

  get keys() {
    return this.origin.isEditing ? "editKeys" : this.recording ? "debugKeys" : "";
  }

  get fix() {
    return (this.report ?? this.origin.outdated)?.fix ?? "";
  }

  get showsFix() {
    return this.fix !== "" && this.fix === this.askedFix;
  }

  /** It takes the place of the boards. */
  get showsStatement() {
    return this.assignment.isOpen && (this.assignment.isWanted || !this.recording);
  }

  get cases() {
    return this.report?.cases ?? [];
  }

  /** @param {string | undefined} name */
  caseNamed(name) {
    return this.cases.find((data) => nameOf(data) === name);
  }

  /** Where the reader has gone, if not where the report opens. @returns {Place | null} */
  get place() {
    const { recording, program, stepper } = this;
    const hasMoved =
      recording && (recording.data !== this.cases[0] || stepper.position !== recording.opening);
    return hasMoved ? { program, name: nameOf(recording.data), at: stepper.position } : this.wanted;
  }

  /** @param {Report | null} report */
  show(report) {
    if (report === this.report) return;
    const { place } = this;
    const program = report ? fingerprint(report.source) : "";
    this.assignment.isWanted = false;
    const texts = Object.entries({ ...report?.others, "": report?.source ?? "" });
    const files = new Map(texts.map(([name, text]) => [name, String(text).trimEnd().split("\n")]));
    Object.assign(this, { report, program, files });
    listCases(this.cases);
    this.goTo(place);
  }

  /** @param {Place | null} place */
  goTo(place) {
    const data = place?.program === this.program ? this.caseNamed(place.name) : undefined;
    this.choose(data ?? this.cases[0]);
    if (data && place) this.stepper.pauseAt(place.at);
    else this.wanted = place;
  }

  /** @param {Case | undefined} data */
  choose(data) {
    this.wanted = null;
    this.recording = data ? new Recording(data) : null;
    this.stepper.steps = this.recording?.steps ?? [];
    this.stepper.pauseAt(this.recording?.opening ?? 0);
  }

  enter() {
    listCases(this.cases);
    this.assignment.enter();
    this.origin.enter?.();
  }

  leave() {
    this.stepper.pause();
    this.origin.leave?.();
  }

  /** @param {import("../core/facts.js").Cell} cell */
  press(cell) {
    const data = this.cases.find(
      ({ side, holeInMemory }) =>
        side === this.recording?.data.side && sameCell(holeInMemory, cell),
    );
    if (data) this.choose(data);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    return this.recording !== null && this.stepper.key(event);
  }

  figure() {
    return this.recording?.figure(this.stepper.position) ?? new Figure(8, 8);
  }

  beside() {
    return this.recording?.rightFigure(this.stepper.position) ?? null;
  }

  /** Whether the board shows what the report is about. */
  get isAtVerdict() {
    return (
      !this.recording ||
      (this.recording.data === this.cases[0] && this.stepper.position === this.recording.opening)
    );
  }

  /** @returns {import("../core/mode.js").Story} */
  story() {
    const { report, recording, stepper } = this;
    const own = this.origin.story();
    if (own || !report) return own ?? { text: "" };
    if (!recording || this.isAtVerdict) return verdictOf(report, this.origin.caveat ?? "");
    const { fault, passed, verdict } = recording.data;
    if (fault && stepper.position === recording.opening)
      return { text: fault.message, tone: "bad" };
    if (!stepper.step) return { text: say("notBegun") };
    const text = recording.sentence(stepper.step);
    if (stepper.position < stepper.end) {
      const detail = stepper.position > recording.opening ? say("pastFault") : "";
      return { text, detail, hushed: stepper.isTooFastToHear };
    }
    return {
      text,
      detail: passed ? say("casePasses") : `${say("caseFails")} ${verdict}`,
      tone: passed ? "good" : "bad",
    };
  }

  showControls() {
    const { report, recording, origin } = this;
    const isEditing = Boolean(origin.isEditing);
    const isReading = report !== null && !isEditing;
    setShown({
      editor: isEditing,
      trace: isReading,
      now: isReading,
      transport: recording !== null && !this.showsStatement,
      "case-row": recording !== null,
      "to-fault": Boolean(this.cases[0]?.fault),
      "show-fix": this.fix !== "",
      fix: this.showsFix,
      cost: isReading && report.cost.length > 0,
    });
    document.documentElement.toggleAttribute("data-editing", isEditing);
    showFix(this.fix);
    showCost(report?.cost ?? []);
    this.assignment.showControls(this.showsStatement);
    element("tree-card").classList.toggle("empty", !recording?.calls.length);
    setText(element("show-fix"), say(this.showsFix ? "hideFix" : "showFix"));
    write(element("remarks"), [...(report?.remarks ?? []), origin.remark].join("\n").trim());
    origin.showControls?.();
    this.stepper.show();
    if (recording) {
      setValue("case", nameOf(recording.data));
      this.showCalls(recording);
    }
    const { file, ...place } = this.placeInSource();
    showSource({ name: file || (report?.name ?? ""), lines: this.files.get(file) ?? [] }, place);
  }

  /** @param {Recording} recording */
  showCalls(recording) {
    const { position, step } = this.stepper;
    const wrong =
      recording.data.fault &&
      position >= recording.opening &&
      recording.steps[recording.data.fault.step]?.call;
    const names = Object.keys(recording.calls[0]?.values ?? {});
    setText(element("tree-key"), `${recording.data.function}(${names.join(", ")})`);
    showTree({
      roots: recording.calls.filter((call) => !call.parent),
      current: step?.call ?? null,
      describe: (call) => ({
        label: Object.values(call.values).join(", ") || recording.data.function,
        title: recording.spelt(call),
        size: call.box ? `${call.box[2]}×${call.box[3]}` : "",
        corner: -1,
      }),
      state: (call) => (call === wrong ? "wrong" : call.leave < position ? "done" : ""),
      goTo: (call) => this.stepper.pauseAt(call.enter + 1),
    });
  }

  /** One file is shown at a time. @returns {import("../steps/source.js").Place & {file: string}} */
  placeInSource() {
    const { step, steps } = this.stepper;
    const [first, own] = [this.isAtVerdict ? this.report?.lines[0] : 0, this.report?.file ?? ""];
    const isWrongStep = (this.recording?.data.fault?.step ?? -1) >= 0 && step?.kind !== "leave";
    // With no call or write to blame, the line that the report suspects is the one to look at.
    const { line, file } =
      first && !isWrongStep ? { line: first, file: own } : (step ?? { line: 0, file: own });
    const calling = [];
    for (let call = step?.call; call; call = call.parent)
      if (steps[call.enter].file === file) calling.push(steps[call.enter].line - 1);
    const suspect = first && file === own ? [first - 1] : [];
    return { file, lit: line - 1, calling, suspect, values: step?.call ? valuesOf(step.call) : "" };
  }

  /** Read a link's program and task. A link that has either states the whole task. @param {import("../work/link.js").Link} link */
  read(link) {
    link.number("at", 0, Infinity, 0); // so that a broken link is refused before it displaces work
    const keys = ["code", "assignment", "input", "args"].filter((key) => link.hasAny(key));
    if (keys.length === 0) return null;
    return Object.fromEntries(keys.map((key) => [key, link.lines(key) ?? ""]));
  }

  /** @param {import("../work/versions.js").Value} value */
  offer(value) {
    this.origin.offer?.(value);
  }

  /** @param {URLSearchParams} link */
  save(link) {
    const { place } = this;
    if (!place) return;
    link.set("program", place.program);
    link.set("case", place.name);
    link.set("at", String(place.at));
  }

  /** @param {import("../work/link.js").Link} link */
  load(link) {
    const [program, name] = [link.text("program"), link.text("case")];
    const at = link.number("at", 0, Infinity, 0);
    this.goTo(program && name ? { program, name, at } : null);
  }
}
