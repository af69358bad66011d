/** Files on the reader's own computer. */

import { facts } from "./facts.js";

/** @typedef {(key: string, values: Record<string, string | number>) => void} Refuse gets the words for why not */

/** @param {Blob} blob @param {string} name */
export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {{accept?: string, multiple?: boolean}} kind @param {(files: File[]) => void} use @param {Refuse} refuse */
export function chooseFiles(kind, use, refuse, maxBytes = facts.maxBytes) {
  const input = Object.assign(document.createElement("input"), { type: "file", ...kind });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    const size = files.reduce((sum, file) => sum + file.size, 0);
    if (size > maxBytes) refuse("fileTooLarge", { most: maxBytes / 1024 });
    else if (files.length) use(files);
  });
  input.click();
}

/** Let the reader choose a text file. @param {string} accept @param {(text: string, file: File) => void} use @param {Refuse} refuse */
export function openFile(accept, use, refuse) {
  const read = async (/** @type {File[]} */ [file]) => {
    const text = await file.arrayBuffer().then(decoded, () => null);
    if (text === null) refuse("fileUnreadable", {});
    else use(text.replace(/\r\n?/g, "\n"), file);
  };
  chooseFiles({ accept }, read, refuse);
}

/** Their bytes, by name. @param {File[]} files */
export async function inBase64(files) {
  const entries = files.map(async (file) => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return [file.name, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** In any encoding that Notepad saves on Korean Windows. @param {ArrayBuffer} bytes */
function decoded(bytes) {
  const wide = { 255: "utf-16le", 254: "utf-16be" }[new Uint8Array(bytes)[0]];
  for (const encoding of wide ? [wide] : ["utf-8", "euc-kr"]) {
    try {
      const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
      return text.includes("\0") ? null : text;
    } catch {
      // Not in this encoding.
    }
  }
  return null;
}
