/** The one way in which a mode asks Python anything, whoever is behind it. */

import { facts, say, sleep } from "../core/facts.js";
import { Python } from "./python.js";
import { Server } from "./server.js";

/**
 * @typedef {object} Solver
 * @property {(question: string, body: object, signal: AbortSignal, early: (reply: any) => void)
 *   => Promise<any>} ask gives {status: "failed", message} for a refusal, and anything at all once
 *   the signal has aborted. `early` gets any replies that come before the last
 * @property {string | null} holdUp the key of the words for why no answer can come yet
 */

/** @type {Solver} */
const solver = facts.python ? new Python(facts.python) : new Server();

/** What to say in place of an answer that has not come. @returns {import("../core/mode.js").Story} */
export const waiting = (usual = "thinking") => ({
  text: say(solver.holdUp ?? usual),
  hushed: true,
});

/** @type {Asker[]} */
const askers = [];

/** End every question whose input has changed since it was asked. */
export function dropStaleQuestions() {
  for (const asker of askers) asker.dropIfStale();
}

/** Delivers only the reply to the latest question, and only if its input is still the same. */
export class Asker {
  /** @type {AbortController | null} */
  #current = null;
  /** @type {unknown} */
  #askedAbout;
  #input;

  /** @param {() => unknown} input gives what a reply would apply to, which is compared with === */
  constructor(input) {
    this.#input = input;
    askers.push(this);
  }

  get waiting() {
    return this.#current !== null;
  }

  dropIfStale() {
    if (this.waiting && this.#input() !== this.#askedAbout) this.forget();
  }

  /** Drop the question in flight. */
  forget() {
    this.#current?.abort();
    this.#current = null;
  }

  /**
   * @param {string} question @param {object} body @param {(reply: any) => void} deliver
   * @param {number} [delay] before asking, so that typing or painting sends one question
   */
  async ask(question, body, deliver, delay = 0) {
    this.forget();
    const mine = new AbortController();
    this.#current = mine;
    this.#askedAbout = this.#input();
    if (delay) await sleep(delay);
    const early = (/** @type {unknown} */ reply) => mine.signal.aborted || deliver(reply);
    const reply = await solver.ask(question, body, mine.signal, early);
    if (mine.signal.aborted) return;
    this.#current = null;
    deliver(reply);
  }
}
