/**
 * Python on the site, in a Web Worker that is trusted with nothing.
 *
 * The worker starts from a data: URL, so it has no origin, and none of this site's stores. It is
 * started by the frame of sandbox.html, whose policy it inherits: that allows no request at all,
 * and so this page fetches its files for it. A worker whose Python has run a learner's or a
 * teacher's code is replaced. A compiled program cannot touch the worker, which stays.
 */

import { element, say } from "../core/facts.js";
import { Download } from "./download.js";

/** @typedef {NonNullable<import("../core/facts.js").Facts["python"]>} Runtime */
/** @typedef {{worker: Worker, port: MessagePort, isSpent?: boolean}} Engine */

export class Python {
  /** @type {string | null} */
  holdUp = "loadingPython";
  /** @type {Promise<typeof window>} */
  #sandbox = openSandbox();
  /** @type {Promise<unknown>} questions take turns */
  #queue = Promise.resolve();
  /** @type {Promise<Engine | null>} */
  #engine;

  /** @param {Runtime} runtime */
  constructor({ files, compilerFiles, silenceSeconds }) {
    this.python = new Download("python", files);
    this.compiler = new Download("compiler", compilerFiles);
    this.silenceMs = silenceSeconds * 1000;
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
      const put = () => {
        const { lang } = document.documentElement;
        engine.port.postMessage(["question", [question, JSON.stringify(body), lang]]);
        return this.#listen(engine, isProgram ? signal : null, early);
      };
      let ending = await put();
      if (Object(ending).status === "needsCompiler" && !engine.isSpent)
        ending = (await this.#addCompiler(engine, signal)) ? await put() : "noCompiler";
      if (engine.isSpent || typeof ending === "string") {
        engine.worker.terminate();
        engine.port.close();
        this.#engine = this.#start();
      }
      if (typeof ending !== "string") return ending;
      return failure(isProgram ? ending : "noAnswer");
    });
    return this.#queue;
  }

  /**
   * Wait for the last reply, or for the key of the words for why none came. Only a user's code is
   * timed here. Python limits its own work, which may be slow on a first load or a slow computer.
   * @param {Engine} engine @param {AbortSignal | null} signal @param {(reply: any) => void} early
   * @returns {Promise<object | string>}
   */
  #listen(engine, signal, early) {
    let watchdog = 0;
    return new Promise((resolve) => {
      signal?.addEventListener("abort", () => resolve("stopped"));
      engine.port.onmessage = ({ data: [kind, text] }) => {
        engine.isSpent ||= kind === "runningPython"; // which comes before any such code runs
        clearTimeout(watchdog);
        // A checker could claim to be compiling, so that is believed only where Stop can end it.
        const mayRunPython = engine.isSpent && !(signal && kind === "compiling");
        if (mayRunPython || kind === "runningCompiled")
          watchdog = window.setTimeout(() => resolve("endless"), this.silenceMs);
        try {
          if (kind === "crashed") resolve("pythonCrashed");
          else if (kind === "last") resolve(Object(JSON.parse(text)));
          else if (kind === "early") early(JSON.parse(text));
        } catch {
          resolve("pythonCrashed"); // a program can spoil the code that reports on it
        }
      };
    }).finally(() => clearTimeout(watchdog));
  }

  /** Start a worker. Return null if Python cannot be had. */
  #start() {
    return this.#loading("loadingPython", async () =>
      boot(await this.python.files(), await this.#sandbox),
    );
  }

  /** Hand the compiler over. Return null if that fails, or is stopped. @param {Engine} engine @param {AbortSignal} signal */
  #addCompiler(engine, signal) {
    return this.#loading("loadingCompiler", async () => {
      const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
      // After a stop the download goes on, for the next run.
      const files = await Promise.race([this.compiler.files(), stopped]);
      if (signal.aborted) return null;
      engine.port.postMessage(["compiler", files]);
      await whenReady(engine);
      return signal.aborted ? null : engine;
    });
  }

  /** Show the progress bar during some work. @param {string} key of its words @param {() => Promise<Engine | null>} work */
  async #loading(key, work) {
    this.#setHoldUp(key);
    try {
      return await work();
    } catch (error) {
      console.warn(error);
      return null;
    } finally {
      this.#setHoldUp(null);
    }
  }

  /** @param {string | null} key */
  #setHoldUp(key) {
    this.holdUp = key;
    element("loading").hidden = key === null;
    document.dispatchEvent(new Event("solverchange"));
  }
}

/** @param {string} key */
const failure = (key) => ({ status: "failed", message: say(key) });

async function openSandbox() {
  const frame = Object.assign(document.createElement("iframe"), {
    src: "sandbox.html",
    hidden: true,
  });
  await new Promise((resolve) =>
    document.body.appendChild(frame).addEventListener("load", resolve),
  );
  return /** @type {typeof window} */ (frame.contentWindow);
}

/** @param {Record<string, ArrayBuffer>} files @param {typeof window} sandbox */
async function boot(files, sandbox) {
  const script = `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files["worker.js"]))}`;
  const worker = new sandbox.Worker(script, { type: "module" });
  const { port1: port, port2 } = new MessageChannel();
  worker.postMessage(files, [port2]);
  await whenReady({ worker, port });
  return { worker, port };
}

/** Wait until a worker has started what it was handed. End it if it fails to. @param {Engine} engine */
function whenReady({ worker, port }) {
  return new Promise((resolve, reject) => {
    const fail = (/** @type {string} */ why) => {
      worker.terminate();
      reject(new Error(why));
    };
    worker.onerror = ({ message }) => fail(message);
    port.onmessage = ({ data: [kind, text] }) => {
      worker.onerror = null;
      if (kind === "ready") resolve(null);
      else fail(text);
    };
  });
}
