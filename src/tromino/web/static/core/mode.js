/** What each mode offers to main.js. This module holds only types. */

/** @typedef {import("./facts.js").Cell} Cell */
/** @typedef {{text: string, detail?: string, tone?: "good" | "bad" | "unsure", hushed?: boolean}} Story */
/**
 * @typedef {object} Mode
 * @property {() => import("../board/figure.js").Figure} figure what the board shows
 * @property {() => import("../board/figure.js").Figure | null} [beside] a second board, to compare
 * @property {() => Story} story what is said beside it
 * @property {() => void} showControls
 * @property {string} keys the key of the words that explain the keyboard
 * @property {(link: URLSearchParams) => void} save
 * @property {(link: URLSearchParams) => void} [keep] adds what a reload needs, but no link shows
 * @property {boolean} [isPersonal] whether other modes' links must leave its work out
 * @property {(link: import("../work/link.js").Link) => void} load throws on a broken link
 * @property {() => void} [enter] on becoming the mode, and when the language changes
 * @property {() => void} [leave]
 * @property {(event: KeyboardEvent) => boolean} [key] whether it used the key
 * @property {() => void} [focus] the keyboard has come to the board
 * @property {(cell: Cell) => void} [press]
 * @property {() => void} [rightClick]
 * @property {(cell: Cell, reach: number) => boolean} [grabs] whether a finger that comes down here,
 *   give or take so many cells, drags something; elsewhere a swipe scrolls the page
 * @property {(cell: Cell | null, pressed: boolean) => void} [point]
 */

export {};
