/**
 * Runs a compiled program once, within limits. It gets files in memory and nothing else.
 *
 * Nothing can interrupt WebAssembly from outside without special headers on the site. So the
 * program itself calls `tick` every moment: see web/wasm/include/tromino_browser.c.
 */

import { Directory, File, OpenFile, PreopenDirectory, WASI, wasi } from "@bjorn3/browser_wasi_shim";
import { treeOf } from "./compiling.js";

/**
 * @typedef {object} Job
 * @property {string[]} args
 * @property {string[]} environment as NAME=value
 * @property {string} stdin
 * @property {Record<string, Uint8Array>} files in its folder, by their paths
 * @property {string} log the name of an empty file in which it may write much
 * @property {{seconds: number, output: number, errors: number, disk: number, memory: number}} limits
 */

const NULL_BYTES = 1024;
const ERRORS_KEPT = 20_000; // bytes, from the end

/** Ends a program that has broken a limit. Its message is one of the endings of runs.py. */
class LimitError extends Error {}

/** A file with a limit. It doubles its room, where the library's is copied on each write. */
class LimitedFile extends File {
  /** @param {number} most bytes @param {string} ending */
  constructor(most, ending) {
    super([]);
    this.most = most;
    this.ending = ending;
  }

  /** @type {File["path_open"]} */
  path_open(...how) {
    return { ...super.path_open(...how), fd_obj: new OpenLimitedFile(this) };
  }

  /** @param {number} size */
  growTo(size) {
    if (size > this.most) throw new LimitError(this.ending);
    if (size > this.data.buffer.byteLength) {
      const larger = new Uint8Array(2 * size);
      larger.set(this.data);
      this.data = larger.subarray(0, size);
    } else if (size > this.data.length) this.data = new Uint8Array(this.data.buffer, 0, size);
  }
}

class OpenLimitedFile extends OpenFile {
  /** @param {Uint8Array} bytes */
  fd_write(bytes) {
    /** @type {LimitedFile} */ (this.file).growTo(Number(this.file_pos) + bytes.length);
    return super.fd_write(bytes);
  }
}

/** Prepare a linked program for many runs. @param {Uint8Array<ArrayBuffer>} bytes */
export const load = (bytes) => new WebAssembly.Module(bytes);

/** Run it from a fresh start. @param {WebAssembly.Module} program @param {Job} job */
export function run(program, { args, environment, stdin, files, log, limits }) {
  const stdout = new LimitedFile(limits.output, "endless-output");
  const stderr = new LimitedFile(limits.errors, "endless-output");
  const logged = new LimitedFile(limits.disk, "disk");
  const system = new WASI(
    args,
    environment,
    [
      new OpenFile(new File(new TextEncoder().encode(stdin))),
      new OpenLimitedFile(stdout),
      new OpenLimitedFile(stderr),
      new PreopenDirectory(".", contentsOf(treeOf(files)).set(log, logged)),
    ],
    { debug: false },
  );
  const started = performance.now();
  const seconds = () => (performance.now() - started) / 1000;
  const isTooLarge = () => exports.memory.buffer.byteLength > mostMemory;
  const tick = () => {
    if (seconds() > limits.seconds) throw new LimitError("timeout");
    if (isTooLarge()) throw new LimitError("memory");
  };
  const instance = new WebAssembly.Instance(program, {
    // With no `poll_oneoff` a sleep ends at once. The library's would spin, and never tick.
    wasi_snapshot_preview1: { ...system.wasiImport, poll_oneoff: () => wasi.ERRNO_NOTSUP },
    tromino: { tick },
  });
  const exports = /** @type {any} */ (instance.exports);
  const mostMemory = exports.memory.buffer.byteLength + limits.memory;
  const stackTop = exports.__stack_pointer.value;
  const outcome = outcomeOf(() => system.start({ exports }));
  // The C library has no checks, and `scanf("%d", n)` makes it write through a null pointer.
  if (new Uint8Array(exports.memory.buffer, 0, NULL_BYTES).some(Boolean))
    Object.assign(outcome, { limit: "", trap: "a write near address 0" });
  // It may use up all memory between two ticks, and then trap on the null that `malloc` gives it.
  if (outcome.trap && isTooLarge()) Object.assign(outcome, { limit: "memory", trap: "" });
  const errors = stderr.data.slice(-ERRORS_KEPT);
  if (outcome.trap) {
    exports.__stack_pointer.value = stackTop; // the stack may be what it ran out of
    outcomeOf(exports.tromino_on_trap);
  }
  return {
    ...outcome,
    seconds: seconds(),
    stdout: stdout.data,
    stderr: errors,
    log: logged.data,
    wentOutside: Boolean(exports.tromino_went_outside()),
  };
}

/** Call a program. Return its exit status, the limit that it broke, or its trap. @param {() => number} start */
function outcomeOf(start) {
  try {
    return { status: start(), limit: "", trap: "" };
  } catch (error) {
    if (error instanceof LimitError) return { status: 0, limit: error.message, trap: "" };
    return { status: 0, limit: "", trap: String(error) };
  }
}

/** @param {Record<string, any>} tree @returns {Map<string, File | Directory>} */
function contentsOf(tree) {
  const entryFor = (/** @type {any} */ node) =>
    node instanceof Uint8Array ? new File(node) : new Directory(contentsOf(node));
  return new Map(Object.entries(tree).map(([name, node]) => [name, entryFor(node)]));
}
