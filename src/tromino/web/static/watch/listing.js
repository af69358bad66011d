/** What Watch shows beside its board: the Python source, or the proof in its place. */

import { cellList, say } from "../core/facts.js";

/** @typedef {import("../steps/trace.js").Call} Call */
/**
 * @typedef {object} Listing
 * @property {string} name
 * @property {string[]} lines
 * @property {boolean} [isProse]
 * @property {Record<string, number>} lineOf where each kind of step happens
 * @property {(call: Call, number: number) => string} valuesOf given the next free number
 * @property {(side: number) => string} valuesOfLevel
 */

const PROOF = ["proofBase", "proofCut", "proofPlace", "proofSolve", "proofDone"];

/** @param {NonNullable<import("../core/facts.js").Facts["source"]>} source @returns {Listing} */
export const sourceListing = (source) => ({
  ...source,
  name: say("source"),
  valuesOf: ({ row, col, side, taken }, number) =>
    `top=${row}, left=${col}, side=${side}, taken=${cellList(taken)}, number=${number}`,
  valuesOfLevel: (side) => `side=${side}`,
});

/** @returns {Listing} */
export const proofListing = () => ({
  name: say("proof"),
  lines: PROOF.map((key) => say(key)),
  isProse: true,
  lineOf: { enter: 1, place: 2, solve: 3, leave: 4 },
  valuesOf: ({ row, col, side, taken }) =>
    say("proofSquare", { side, at: cellList([row, col]), taken: cellList(taken) }),
  valuesOfLevel: (side) => `${side}×${side}`,
});
