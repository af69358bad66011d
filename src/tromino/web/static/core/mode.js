/** What each mode offers to main.js. This module holds only types. */

/** @typedef {import("./facts.js").Cell} Cell */
/** @typedef {import("../work/link.js").Link} Link */
/** @typedef {import("../work/versions.js").Value} Value */
/** @typedef {{text: string, detail?: string, tone?: "good" | "bad" | "unsure", hushed?: boolean}} Story */
/**
 * @typedef {object} Mode
 * @property {() => import("../board/figure.js").Figure} figure what the board shows
 * @property {() => import("../board/figure.js").Figure | null} [beside] a second board, to compare
 * @property {() => Story} story what is said beside it
 * @property {() => void} showControls
 * @property {string} keys the key of the words that explain the keyboard
 * @property {import("../work/work.js").Work} [work] what the reader makes in it
 * @property {(link: Link) => Value | null} [read] the work in a link, if any; throws on a broken link
 * @property {(value: Value) => void} [offer] takes that work, if `work.offer` is not enough
 * @property {(link: URLSearchParams) => void} [save] adds its view: all of its position that is not work
 * @property {(link: Link) => void} [load] takes the view in a link; throws on a broken link
 * @property {boolean} [isUntouched] for a mode with no work, whether its view is still the first one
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
