/** Saves a figure as SVG or PNG, always in the light theme, for paper. */

import { facts } from "../core/facts.js";
import { saveFile } from "../core/files.js";
import { context, paint } from "./canvas.js";
import { shapeLayer } from "./layer.js";

/** @typedef {import("./figure.js").Figure} Figure */

const PAPER = {
  empty: facts.colours.EMPTY,
  grid: facts.colours.GRID_LINE,
  text: facts.colours.INK,
};
const SVG = "http://www.w3.org/2000/svg";
const { outlineWidth, baseline } = facts.look;
const UNIT = 40;
const PNG_PIXELS = 1600;

/**
 * @param {string} name @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svgElement(name, attributes, ...children) {
  const node = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

/** @param {Figure} figure @param {string} description */
export function saveSvg(figure, description) {
  const [width, height] = [figure.cols * UNIT, figure.rows * UNIT];
  const margin = Math.max(width, height) / 70 + 4;
  const viewBox = `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`;
  const svg = svgElement("svg", {
    viewBox,
    role: "img",
    "font-family": "Helvetica, Arial, sans-serif",
  });
  svg.append(svgElement("title", {}, "tromino"), svgElement("desc", {}, description));

  /** @param {string} d @param {string} fill @param {string} stroke @param {number} thickness */
  const add = (d, fill, stroke, thickness) =>
    svg.append(svgElement("path", { d, fill, stroke, "stroke-width": thickness * UNIT }));
  /** @param {import("./figure.js").Loop} points */
  const path = (points, dx = 0, dy = 0) =>
    `M${points.map(([x, y]) => `${(x + dx) * UNIT},${(y + dy) * UNIT}`).join(" ")}`;

  let grid = `M0,0H${width}V${height}H0Z`;
  for (let y = UNIT; y < height; y += UNIT) grid += `M0,${y}H${width}`;
  for (let x = UNIT; x < width; x += UNIT) grid += `M${x},0V${height}`;
  if (figure.ruled) add(grid, PAPER.empty, PAPER.grid, outlineWidth);
  for (const { loops, x, y, fill } of figure.shapes) {
    add(loops.map((loop) => `${path(loop, x, y)}Z`).join(""), fill, PAPER.text, outlineWidth);
  }
  for (const line of figure.lines)
    add(path(line.points), line.fill ?? "none", line.colour, line.width);
  for (const { x, y, text, size } of figure.labels) {
    const place = { x: x * UNIT, y: (y + baseline * size) * UNIT, "text-anchor": "middle" };
    svg.append(svgElement("text", { ...place, "font-size": size * UNIT, fill: PAPER.text }, text));
  }
  const text = new XMLSerializer().serializeToString(svg);
  saveFile(new Blob([text], { type: "image/svg+xml" }), "tromino.svg");
}

/** @param {Figure} figure */
export function savePng(figure) {
  const cell = Math.min(Math.floor(PNG_PIXELS / Math.max(figure.rows, figure.cols)), 96);
  const margin = Math.max(16, Math.ceil((figure.rows * cell) / 70)); // for the frame round a hole
  const canvas = document.createElement("canvas");
  canvas.width = figure.cols * cell + 2 * margin;
  canvas.height = figure.rows * cell + 2 * margin;
  const pen = context(canvas);
  pen.fillStyle = facts.colours.PAPER;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.translate(margin, margin);
  paint(pen, figure, shapeLayer(figure, PAPER, cell), cell);
  canvas.toBlob((blob) => blob && saveFile(blob, "tromino.png"));
}
