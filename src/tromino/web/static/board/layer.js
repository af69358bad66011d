/**
 * Keeps the grid and the shapes painted between frames. Moving the hole or taking a step
 * changes a few pieces among thousands, and painting them all again takes most of a frame.
 */

import { context, extent, outlineWidth, paintShapes } from "./canvas.js";

/** @typedef {import("./figure.js").Shape} Shape */

const MOST_CHANGES = 200; // with more, clipping to each costs more than it saves

const layer = document.createElement("canvas");
/** @type {{look: string, shapes: Shape[]}} */
let painted = { look: "", shapes: [] };

/**
 * A canvas with what `paintShapes` paints. It is good until the next call.
 * @param {import("./figure.js").Figure} figure @param {import("./canvas.js").Theme} theme
 * @param {number} cell
 */
export function shapeLayer({ rows, cols, shapes, ruled }, theme, cell) {
  const look = JSON.stringify([rows, cols, ruled, cell, theme]);
  const line = outlineWidth(cell);
  const changes = differences(painted.shapes, shapes);
  const pen = context(layer);
  if (look !== painted.look || changes.length > MOST_CHANGES) {
    Object.assign(layer, { width: cols * cell + line, height: rows * cell + line });
    paintShapes(pen, { rows, cols, shapes, ruled }, theme, cell);
  } else if (changes.length) {
    pen.save();
    pen.beginPath();
    for (const { loops, x, y } of changes) {
      const [width, height] = extent(loops);
      pen.rect(x * cell, y * cell, width * cell + line, height * cell + line);
    }
    pen.clip();
    paintShapes(pen, { rows, cols, ruled, shapes: near(shapes, changes) }, theme, cell);
    pen.restore();
  }
  painted = { look, shapes };
  return layer;
}

/** The old and the new shape, wherever two lists differ. @param {Shape[]} old @param {Shape[]} shapes */
function differences(old, shapes) {
  const found = [];
  for (let i = 0; i < Math.max(old.length, shapes.length); i++) {
    const a = old[i];
    const b = shapes[i];
    const same = a && b && a.x === b.x && a.y === b.y && a.loops === b.loops && a.fill === b.fill;
    if (!same) found.push(a, b);
  }
  return found.filter(Boolean);
}

/** The shapes that may touch one of the changes. @param {Shape[]} shapes @param {Shape[]} changes */
function near(shapes, changes) {
  const kinds = new Set([...shapes, ...changes].map((shape) => shape.loops));
  const reach = Math.max(...[...kinds].flatMap(extent));
  return shapes.filter((shape) => {
    for (let i = 0; i < changes.length; i++) {
      const { x, y } = changes[i];
      if (Math.abs(shape.x - x) <= reach && Math.abs(shape.y - y) <= reach) return true;
    }
    return false;
  });
}
