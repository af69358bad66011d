/** What each of the four modes offers to main.js. This module holds only types. */

/** @typedef {import("./facts.js").Cell} Cell */
/** @typedef {{text: string, detail?: string, tone?: "good" | "bad", hushed?: boolean}} Story */
/**
 * @typedef {object} Mode
 * @property {() => import("./figure.js").Figure} figure what the board shows
 * @property {() => Story} story what is said beside it
 * @property {() => void} showControls
 * @property {string} keys the key of the words that explain the keyboard
 * @property {(link: URLSearchParams) => void} save
 * @property {(link: import("./link.js").Link) => void} load throws on a broken link
 * @property {() => void} [enter] on becoming the mode, and when the language changes
 * @property {() => void} [leave]
 * @property {(event: KeyboardEvent) => boolean} [key] whether it used the key
 * @property {(cell: Cell, event: PointerEvent) => void} [press]
 * @property {(cell: Cell | null, pressed: boolean) => void} [point]
 */

export {};
