/** Python behind `tromino explore`. A question is put again until the server is there to answer. */

import { facts, say, sleep } from "../core/facts.js";
import { notice, withdraw } from "../core/notice.js";

const [UNKNOWN, BUSY, STOPPING] = [404, 429, 503];
const [BUSY_MS, DOWN_MS] = [400, 1000];
// A suspended server takes a request and says nothing; a live one gives up before this.
const PATIENCE_MS = (facts.solveSeconds + 3) * 1000;
const values = { command: facts.command ?? "" };

export class Server {
  /** @type {Promise<void> | null} */
  #outage = null;

  get holdUp() {
    return this.#outage && "waitingForServer";
  }

  /** @param {string} question @param {object} body @param {AbortSignal} signal */
  async ask(question, body, signal) {
    while (!signal.aborted) {
      const answer = await post(question, body, signal);
      if (signal.aborted) break;
      if (!answer) await this.#comeback();
      else if (answer.status === BUSY) await sleep(BUSY_MS);
      else if (answer.status === UNKNOWN)
        return { status: "failed", message: say("serverOther", values) };
      else return answer.ok ? answer.reply : { status: "failed", message: answer.reply.error };
    }
  }

  /** The wait goes on when no question is left, so that its message ends with the outage. */
  #comeback() {
    const announce = () => document.dispatchEvent(new Event("solverchange"));
    this.#outage ??= (async () => {
      notice("serverDown", { values });
      do await sleep(DOWN_MS);
      while (!(await post("ping", {})));
      this.#outage = null;
      withdraw("serverDown");
      announce();
    })();
    announce();
    return this.#outage;
  }
}

/** Null if no answer comes. @param {string} question @param {object} body @param {AbortSignal} [signal] */
async function post(question, body, signal) {
  const attempt = new AbortController();
  const end = () => attempt.abort();
  const timer = setTimeout(end, PATIENCE_MS);
  signal?.addEventListener("abort", end);
  try {
    const response = await fetch(`api/${question}?lang=${document.documentElement.lang}`, {
      method: "POST",
      body: JSON.stringify(body),
      signal: attempt.signal,
    });
    if (response.status === STOPPING) return null;
    const isJson = response.headers.get("Content-Type") === "application/json";
    const reply = isJson ? await response.json() : { error: await response.text() };
    return { ok: response.ok, status: response.status, reply };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", end);
  }
}
