/** Python behind `tromino explore`. A question is put again until the server is there to answer. */

import { facts, sleep } from "./facts.js";
import { notice, withdraw } from "./notice.js";

const [BUSY, STOPPING] = [429, 503];
const [BUSY_MS, DOWN_MS] = [400, 1000];
// A suspended server takes a request and says nothing; a live one gives up before this.
const PATIENCE_MS = (facts.solveSeconds + 3) * 1000;

export class Server {
  /** @type {string | null} */
  holdUp = null;

  /** @param {string} question @param {object} body @param {AbortSignal} signal */
  async ask(question, body, signal) {
    while (!signal.aborted) {
      const answer = await post(question, body, signal);
      if (signal.aborted) break;
      this.#setDown(answer === null);
      if (answer && answer.status !== BUSY) {
        return answer.ok ? answer.reply : { status: "failed", message: answer.reply.error };
      }
      await sleep(answer ? BUSY_MS : DOWN_MS);
    }
  }

  /** @param {boolean} isDown */
  #setDown(isDown) {
    if (isDown === (this.holdUp !== null)) return;
    this.holdUp = isDown ? "waitingForServer" : null;
    if (isDown) notice("serverDown", { values: { port: location.port } });
    else withdraw("serverDown");
    document.dispatchEvent(new Event("solverchange"));
  }
}

/** Null if no answer comes. @param {string} question @param {object} body @param {AbortSignal} signal */
async function post(question, body, signal) {
  const attempt = new AbortController();
  const end = () => attempt.abort();
  const timer = setTimeout(end, PATIENCE_MS);
  signal.addEventListener("abort", end);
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
    signal.removeEventListener("abort", end);
  }
}
