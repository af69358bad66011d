/**
 * Python on the site, in a Web Worker that is trusted with nothing.
 *
 * The worker starts from a data: URL, so it has no origin, and none of this site's stores. It is
 * started by the frame of sandbox.html, whose policy it inherits: that allows no request at all,
 * and so this page fetches its files for it. A worker that has run a learner's code is replaced.
 */

import { element, say } from "../core/facts.js";

/** @typedef {NonNullable<import("../core/facts.js").Facts["python"]>} Runtime */
/** @typedef {{files: Record<string, ArrayBuffer>, frame: HTMLIFrameElement}} Kit */
/** @typedef {{worker: Worker, port: MessagePort, isSpent?: boolean}} Engine */

const DOWNLOAD_SHARE = 0.85; // of the progress bar; the rest is starting

export class Python {
  /** @type {string | null} */
  holdUp = "loadingPython";
  /** @type {Promise<Kit> | null} */
  #kit = null;
  /** @type {Promise<unknown>} questions take turns */
  #queue = Promise.resolve();
  /** @type {Promise<Engine | null>} */
  #engine;

  /** @param {Runtime} runtime */
  constructor(runtime) {
    this.runtime = runtime;
    this.#engine = this.#start();
  }

  /** @type {import("./asking.js").Solver["ask"]} */
  ask(question, body, signal, early) {
    this.#queue = this.#queue.then(async () => {
      if (signal.aborted) return;
      if (!(await this.#engine)) this.#engine = this.#start(); // the network may be back
      const engine = await this.#engine;
      if (!engine) return failure("noPython");
      if (signal.aborted) return;
      const isProgram = question === "debug";
      engine.port.postMessage([question, JSON.stringify(body), document.documentElement.lang]);
      const ending = await this.#listen(engine, isProgram ? signal : null, early);
      if (engine.isSpent || typeof ending === "string") {
        engine.worker.terminate();
        engine.port.close();
        this.#engine = this.#start();
      }
      return typeof ending === "string" ? failure(isProgram ? ending : "noAnswer") : ending;
    });
    return this.#queue;
  }

  /**
   * The last reply, or the key of the words for why none came.
   * @param {Engine} engine @param {AbortSignal | null} signal @param {(reply: any) => void} early
   * @returns {Promise<object | string>}
   */
  #listen(engine, signal, early) {
    let watchdog = 0;
    return new Promise((resolve) => {
      const wait = () => {
        clearTimeout(watchdog);
        watchdog = window.setTimeout(() => resolve("endless"), this.runtime.silenceSeconds * 1000);
      };
      wait();
      signal?.addEventListener("abort", () => resolve("stopped"));
      engine.port.onmessage = ({ data: [kind, text] }) => {
        wait();
        engine.isSpent ||= text === ""; // this sign of life comes before any of a program runs
        try {
          if (kind === "crashed") resolve("pythonCrashed");
          else if (kind === "last") resolve(Object(JSON.parse(text)));
          else if (text) early(JSON.parse(text));
        } catch {
          resolve("pythonCrashed"); // a program can spoil the code that reports on it
        }
      };
    }).finally(() => clearTimeout(watchdog));
  }

  /** Null if Python cannot be had. */
  async #start() {
    this.#setLoading(true);
    try {
      this.#kit ??= fetchKit(this.runtime.files);
      return await boot(await this.#kit);
    } catch (error) {
      console.warn(error);
      this.#kit = null;
      return null;
    } finally {
      this.#setLoading(false);
    }
  }

  /** @param {boolean} isLoading */
  #setLoading(isLoading) {
    this.holdUp = isLoading ? "loadingPython" : null;
    element("loading").hidden = !isLoading;
    document.dispatchEvent(new Event("solverchange"));
  }
}

/** @param {string} key */
const failure = (key) => ({ status: "failed", message: say(key) });

/** @param {Record<string, number>} sizes @returns {Promise<Kit>} */
async function fetchKit(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  const count = (/** @type {number} */ bytes) => {
    done += bytes;
    element("progress").setAttribute("value", String((DOWNLOAD_SHARE * done) / total));
  };
  const entries = Object.keys(sizes).map(async (name) => [name, await download(name, count)]);
  const files = Object.fromEntries(await Promise.all(entries));
  const frame = Object.assign(document.createElement("iframe"), {
    src: "sandbox.html",
    hidden: true,
  });
  await new Promise((resolve) =>
    document.body.appendChild(frame).addEventListener("load", resolve),
  );
  return { files, frame };
}

/** @param {string} name @param {(bytes: number) => void} count */
async function download(name, count) {
  const response = await fetch(`python/${name}`);
  if (!response.ok || !response.body) throw new Error(`${name}: status ${response.status}`);
  const [reader, chunks] = [response.body.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    count(read.value.length);
  }
  return new Blob(chunks).arrayBuffer(); // Safari lets a worker with no origin read no blob
}

/** @param {Kit} kit @returns {Promise<Engine>} */
async function boot({ files, frame }) {
  const script = `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files["worker.js"]))}`;
  const sandbox = /** @type {typeof window} */ (frame.contentWindow);
  const worker = new sandbox.Worker(script, { type: "module" });
  const { port1: port, port2 } = new MessageChannel();
  worker.postMessage(files, [port2]);
  return new Promise((resolve, reject) => {
    const fail = (/** @type {string} */ why) => {
      worker.terminate();
      reject(new Error(why));
    };
    worker.onerror = ({ message }) => fail(message);
    port.onmessage = ({ data: [kind, text] }) => {
      worker.onerror = null;
      if (kind === "ready") resolve({ worker, port });
      else fail(text);
    };
  });
}
