/** Runs Clang and its linker, on files in memory. */

import { commands, Exit } from "@yowasp/clang";

const MOST_ERRORS = 20_000; // bytes that are kept

export async function loadClang() {
  await commands.clang(undefined, {}, { fetchProgress() {} });
}

/**
 * Run one command. Return the file that it makes, or else its errors.
 * @param {string[]} command begins with "clang" or "clang++"
 * @param {Record<string, string | Uint8Array>} files by their paths
 * @returns {{made: Uint8Array | undefined, errors: string, hasCrashed: boolean}}
 */
export function compile([name, ...words], files) {
  const clang = commands[/** @type {"clang" | "clang++"} */ (name)];
  const [made, errors] = [new Stream(), new Stream()];
  const options = { synchronously: true, decodeASCII: false, stdout: made.add, stderr: errors.add };
  try {
    // To the standard output, since the library copies a whole file on each write to it.
    clang([...words, "-o", "-"], treeOf(files), options);
    return { made: made.bytes(), errors: "", hasCrashed: false };
  } catch (error) {
    const text = new TextDecoder().decode(errors.bytes().subarray(0, MOST_ERRORS));
    // Clang needs more stack or memory for some programs than a browser gives it.
    return { made: undefined, errors: text, hasCrashed: !(error instanceof Exit) };
  }
}

/** Collects what Clang writes. */
class Stream {
  /** @type {Uint8Array[]} */
  #chunks = [];

  /** @param {Uint8Array | null} chunk null for a flush */
  add = (chunk) => {
    if (chunk) this.#chunks.push(chunk);
  };

  bytes() {
    const whole = new Uint8Array(this.#chunks.reduce((size, chunk) => size + chunk.length, 0));
    let at = 0;
    for (const chunk of this.#chunks) {
      whole.set(chunk, at);
      at += chunk.length;
    }
    return whole;
  }
}

/** Put files into nested folders. @template File @param {Record<string, File>} files by their paths */
export function treeOf(files) {
  /** @type {Record<string, any>} */
  const root = Object.create(null);
  for (const [path, file] of Object.entries(files)) {
    const names = path.split("/");
    let folder = root;
    for (const name of names.slice(0, -1)) folder = folder[name] ??= Object.create(null);
    folder[names[names.length - 1]] = file;
  }
  return root;
}
