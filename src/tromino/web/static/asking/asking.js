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

/** Only the reply to the latest question is ever delivered. */
export class Asker {
  /** @type {AbortController | null} */
  #current = null;

  get waiting() {
    return this.#current !== null;
  }

  /** Drop the question in flight: the board that it was about has changed. */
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
    if (delay) await sleep(delay);
    const early = (/** @type {unknown} */ reply) => mine.signal.aborted || deliver(reply);
    const reply = await solver.ask(question, body, mine.signal, early);
    if (mine.signal.aborted) return;
    this.#current = null;
    deliver(reply);
  }
}
