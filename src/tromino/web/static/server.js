/** Questions to the server. Only the reply to the latest question is ever delivered. */

import { element, say } from "./facts.js";

const RETRY_MS = 400;
const BUSY = 429;

/** @param {string | null} key of the words to show above the page, or null for none */
export function notice(key) {
  const banner = element("notice");
  banner.hidden = key === null;
  banner.dataset.text = key ?? "serverDown";
  banner.textContent = say(banner.dataset.text);
}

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
   * @param {string} question @param {object} body
   * @param {(reply: any) => void} deliver gets {status: "failed"} if there is no answer
   * @param {number} [delay] before asking, so that typing or painting sends one question
   */
  async ask(question, body, deliver, delay = 0) {
    this.forget();
    const mine = new AbortController();
    this.#current = mine;
    if (delay) await sleep(delay);
    const reply = await post(question, body, mine.signal);
    if (mine.signal.aborted) return;
    this.#current = null;
    deliver(reply);
  }
}

/** @param {string} question @param {object} body @param {AbortSignal} signal */
async function post(question, body, signal) {
  const address = `api/${question}?lang=${document.documentElement.lang}`;
  try {
    for (;;) {
      const response = await fetch(address, { method: "POST", body: JSON.stringify(body), signal });
      if (element("notice").dataset.text === "serverDown") notice(null);
      if (response.status !== BUSY) {
        const reply = await response.json();
        return response.ok ? reply : { status: "failed", message: reply.error };
      }
      await sleep(RETRY_MS);
    }
  } catch {
    if (!signal.aborted) notice("serverDown");
    return { status: "failed", message: "" };
  }
}

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
