/** Shapes out of loose cells, for a board on which a program may have written anything. */

/** @typedef {import("../core/facts.js").Cell} Cell */
/** @typedef {import("./figure.js").Loop} Loop */

/** The cells across each side of a cell, clockwise from the top. @param {Cell} cell @returns {Cell[]} */
const around = ([row, col]) => [
  [row - 1, col],
  [row, col + 1],
  [row + 1, col],
  [row, col - 1],
];

/** Touching cells with the same text. @param {string[][]} texts @returns {Cell[][]} */
export function patches(texts) {
  const seen = new Set();
  const isNew = (/** @type {Cell} */ cell) => !seen.has(cell.join()) && seen.add(cell.join());
  return texts.flatMap((line, row) =>
    line.flatMap((text, col) => {
      /** @type {Cell[]} */
      const patch = [[row, col]];
      if (!isNew(patch[0])) return [];
      for (const cell of patch) {
        patch.push(...around(cell).filter(([r, c]) => texts[r]?.[c] === text && isNew([r, c])));
      }
      return [patch];
    }),
  );
}

/** The closed outlines of some cells. @param {Cell[]} cells @returns {Loop[]} */
export function outlines(cells) {
  const inside = new Set(cells.map(String));
  const edges = cells.flatMap(([y, x]) => {
    /** @type {Loop} */
    const corners = [
      [x, y],
      [x + 1, y],
      [x + 1, y + 1],
      [x, y + 1],
      [x, y],
    ];
    return around([y, x]).flatMap((other, side) =>
      inside.has(String(other)) ? [] : [corners.slice(side, side + 2)],
    );
  });
  const loops = [];
  while (edges.length) {
    /** @type {Loop} */
    const loop = [];
    for (let index = 0; index >= 0; ) {
      const [[from, to]] = edges.splice(index, 1);
      loop.push(from);
      index = edges.findIndex(([[x, y]]) => x === to[0] && y === to[1]);
    }
    loops.push(loop);
  }
  return loops;
}
