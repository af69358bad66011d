/** Files on the reader's own computer. */

import { facts } from "./facts.js";
import { notice } from "./notice.js";

/** @param {Blob} blob @param {string} name */
export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Let the reader choose a text file. @param {string} accept @param {(text: string) => void} use */
export function openFile(accept, use) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    if (file.size > facts.maxBytes)
      return notice("fileTooLarge", { values: { most: facts.maxBytes / 1024 } });
    const text = await file.arrayBuffer().then(decoded, () => null);
    if (text === null) notice("fileUnreadable");
    else use(text.replace(/\r\n?/g, "\n"));
  });
  input.click();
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
