/** Parses C and C++ with tree-sitter. website/python/tree_sitter.py reads the result. */

import { Language, Parser } from "web-tree-sitter";

/** @type {Parser} */
let parser;

export async function loadGrammar() {
  await Parser.init();
  const grammar = await fetch(new URL("tree-sitter-cpp.wasm", import.meta.url));
  parser = new Parser();
  parser.setLanguage(await Language.load(new Uint8Array(await grammar.arrayBuffer())));
}

/**
 * List the whole tree as JSON, each node before its children. One call from Python for a tree is
 * much quicker than one for each node. Offsets are in bytes of UTF-8, as Python's parser has them.
 * @param {string} text
 */
export function parse(text) {
  const tree = /** @type {import("web-tree-sitter").Tree} */ (parser.parse(text));
  const cursor = tree.walk();
  const byteAt = byteOffsets(text);
  const rows = [];
  for (let isDone = false; !isDone; ) {
    const { type, isNamed, hasError, startIndex, endIndex, startPosition } = cursor.currentNode;
    const place = [byteAt[startIndex], byteAt[endIndex], startPosition.row];
    rows.push([cursor.currentDepth, cursor.currentFieldName, type, isNamed, hasError, ...place]);
    if (cursor.gotoFirstChild()) continue;
    while (!isDone && !cursor.gotoNextSibling()) isDone = !cursor.gotoParent();
  }
  cursor.delete();
  tree.delete();
  return JSON.stringify(rows);
}

/** Map each index of a string, which counts units of UTF-16, to bytes of UTF-8. @param {string} text */
function byteOffsets(text) {
  const encoder = new TextEncoder();
  const offsets = [];
  let bytes = 0;
  for (const character of text) {
    offsets.push(...Array(character.length).fill(bytes));
    bytes += encoder.encode(character).length;
  }
  return [...offsets, bytes];
}
