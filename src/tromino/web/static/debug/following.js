/** Reports on a program that lives outside the page. */

import { Asker, waiting } from "../asking/asking.js";
import { facts, say } from "../core/facts.js";

/** @typedef {(report: import("./recording.js").Report | null) => void} Show */

const POLL_MS = 500;

/** The report that a replay's file holds. A server that was given no program has none. */
export class Still {
  remark = "";

  /** @param {Show} show */
  constructor(show) {
    show(facts.report ?? null);
  }

  story() {
    return facts.report ? null : { text: say(facts.hasAssignment ? "nameFileToo" : "nameFile") };
  }
}

/** The file that the server follows. */
export class Follower {
  asker = new Asker(() => this.version);
  name = facts.followed ?? "";
  version = "";
  /** @type {{status: string, message?: string}} */
  reply = { status: "running" };

  /** @param {Show} show @param {() => void} changed @param {import("./assignment.js").Assignment} assignment */
  constructor(show, changed, assignment) {
    this.assignment = assignment;
    this.show = show;
    this.changed = changed;
  }

  get remark() {
    return say("following", { name: this.name });
  }

  enter(delay = 0) {
    this.asker.ask("program", { version: this.version }, (reply) => this.take(reply), delay);
  }

  leave() {
    this.asker.forget();
  }

  /** @param {{status: string, message?: string, name: string, version: string, report?: import("./recording.js").Report}} reply */
  take({ status, message, name, version, report }) {
    if (status !== this.reply.status || message !== this.reply.message) this.changed();
    this.reply = { status, message };
    // While a changed file runs, or cannot, the old report is not about it.
    if (status !== "same") this.version = report ? version : "";
    this.enter(POLL_MS);
    if (report) {
      this.name = name;
      this.show(report);
      this.assignment.read();
    } else if (status !== "same") this.show(null);
  }

  /** @returns {import("../core/mode.js").Story | null} */
  story() {
    const { status, message = "" } = this.reply;
    if (status === "failed") return { text: message, tone: "bad" };
    return status === "running" ? waiting("debugging") : null;
  }
}
