/** One sentence for a step, from the same catalogue as `tromino steps`. */

import { cellList, cellsOf, facts, say } from "../core/facts.js";
import { lastNumber } from "../steps/trace.js";

/** @typedef {import("../steps/trace.js").Step} Step */

/** @param {Step} step @param {boolean} assumed whether the whole call was just stepped over */
export function sentence({ kind, call }, assumed) {
  const smallest = call.side === 2;
  const values = {
    side: call.side,
    at: cellList([call.row, call.col]),
    taken: cellList(call.taken),
    quadrant: say(facts.corners[call.piece.gap]),
    cells: cellList(...cellsOf(call.piece)),
    number: call.number,
    first: call.number,
    last: lastNumber(call),
  };
  if (assumed) return say(smallest ? "assumed_last" : "assumed", values);
  return say(kind === "place" && smallest ? "last" : kind, values);
}
