/**
 * Runs a compiled program once, within limits. It gets files in memory and nothing else.
 *
 * Nothing can interrupt WebAssembly from outside without special headers on the site. So the
 * program itself calls `tick` every moment: see web/wasm/include/tromino_browser.c. That, and each
 * system call, checks the limits.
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

const NULL_WORDS = 256; // the memory that a null pointer reaches, in words of 4 bytes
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
  const check = () => {
    // The C library has no checks: `fprintf` on a file that did not open writes through a null
    // pointer, and goes on. Nothing that the program does after that must count.
    if (new Int32Array(exports.memory.buffer, 0, NULL_WORDS).some(Boolean))
      throw new WebAssembly.RuntimeError("a write near address 0");
    if (seconds() > limits.seconds) throw new LimitError("timeout");
    if (isTooLarge()) throw new LimitError("memory");
  };
  // With no `poll_oneoff` a sleep ends at once. The library's would spin, and never tick.
  const systemCalls = { ...system.wasiImport, poll_oneoff: () => wasi.ERRNO_NOTSUP };
  const instance = new WebAssembly.Instance(program, {
    wasi_snapshot_preview1: beforeEach(systemCalls, check),
    tromino: { tick: check },
  });
  const exports = /** @type {any} */ (instance.exports);
  const mostMemory = exports.memory.buffer.byteLength + limits.memory;
  const stackTop = exports.__stack_pointer.value;
  const outcome = outcomeOf(() => {
    const status = system.start({ exports });
    check();
    return status;
  });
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

/** Make each function do a check first. @param {Record<string, Function>} functions @param {() => void} check */
function beforeEach(functions, check) {
  const checked = Object.entries(functions).map(([name, call]) => [
    name,
    (/** @type {unknown[]} */ ...values) => {
      check();
      return call(...values);
    },
  ]);
  return Object.fromEntries(checked);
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
