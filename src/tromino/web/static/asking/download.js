/** Fetches a folder of the site for the worker, once, and moves the progress bar meanwhile. */

import { element } from "../core/facts.js";

const DOWNLOAD_SHARE = 0.85; // of the progress bar; the rest is starting

export class Download {
  /** @type {Promise<Record<string, ArrayBuffer>> | null} */
  #files = null;

  /** @param {string} folder @param {Record<string, number>} sizes of its files, by name */
  constructor(folder, sizes) {
    this.folder = folder;
    this.sizes = sizes;
  }

  /** Return the files by name. After a failure, the next call tries again. */
  files() {
    this.#files ??= this.#fetchAll().catch((error) => {
      this.#files = null;
      throw error;
    });
    return this.#files;
  }

  async #fetchAll() {
    const total = Object.values(this.sizes).reduce((sum, size) => sum + size);
    let done = 0;
    const count = (/** @type {number} */ bytes) => {
      done += bytes;
      element("progress").setAttribute("value", String((DOWNLOAD_SHARE * done) / total));
    };
    count(0);
    const entries = Object.keys(this.sizes).map(async (name) => [
      name,
      await fetchCounting(`${this.folder}/${name}`, count),
    ]);
    return Object.fromEntries(await Promise.all(entries));
  }
}

/** @param {string} path @param {(bytes: number) => void} count */
async function fetchCounting(path, count) {
  // The browser's copy is used if the host says that it is current, and never one that is not.
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`${path}: status ${response.status}`);
  const [reader, chunks] = [response.body.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    count(read.value.length);
  }
  return new Blob(chunks).arrayBuffer(); // Safari lets a worker with no origin read no blob
}
