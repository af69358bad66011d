/** The one way in which a mode asks Python anything, whoever is behind it. */

import { say, sleep } from "./facts.js";
import { Server } from "./server.js";

/**
 * @typedef {object} Solver
 * @property {(question: string, body: object, signal: AbortSignal) => Promise<any>} ask gives
 *   {status: "failed", message} for a refusal, and anything at all once the signal has aborted
 * @property {string | null} holdUp the key of the words for why no answer can come yet
 */

/** @type {Solver} */
const solver = new Server();

/** What to say in place of an answer that has not come. @returns {import("./mode.js").Story} */
export const waiting = () => ({ text: say(solver.holdUp ?? "thinking"), hushed: true });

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
    const reply = await solver.ask(question, body, mine.signal);
    if (mine.signal.aborted) return;
    this.#current = null;
    deliver(reply);
  }
}
