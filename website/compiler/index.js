/**
 * Gives the site's Python what C and C++ need: a parser, a compiler and a way to run a program.
 * build.py bundles this with its libraries. It runs in the worker, and web/wasm/ calls it.
 */

import { compile, loadClang } from "./compiling.js";
import { loadGrammar, parse } from "./parsing.js";
import { load, run } from "./running.js";

/** Start the tools. They fetch their own files, which the worker has been handed. */
export async function startTools() {
  await Promise.all([loadClang(), loadGrammar()]);
  return { parse, compile, load, run };
}
