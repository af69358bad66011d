/** Decides what a new link does to each mode. */

import { notice } from "../core/notice.js";

/** @typedef {import("../core/mode.js").Mode} Mode */
/** @typedef {import("./link.js").Link} Link */

/** Give a mode the position in a link to it, or throw if that is broken. @param {Link} link @param {Mode} mode */
export function offer(link, mode) {
  const value = mode.read?.(link);
  if (link.isForOldLesson) {
    if (value?.pieces) {
      mode.work?.addEarlier(value);
      notice("lessonRewritten");
    }
    return;
  }
  if (value && mode.offer) mode.offer(value);
  else if (value) mode.work?.offer(value);
  mode.load?.(link);
}

/**
 * Keep what a link holds for a mode that it does not open in. Earlier releases wrote every mode
 * into a link, and a bookmark may be the only copy of that work. It never displaces anything.
 * @param {Link} link @param {Mode} mode
 */
export function keepExtra(link, mode) {
  try {
    const value = mode.read?.(link);
    if (mode.work?.isUntouched ?? mode.isUntouched) {
      offer(link, mode);
      mode.work?.claim();
    } else if (value) mode.work?.addEarlier(value);
  } catch (error) {
    // The link's own mode opens all the same.
    if (!(error instanceof RangeError)) throw error;
  }
}
