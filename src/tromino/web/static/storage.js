/** The browser's stores. Either may be full or forbidden, and the page must work without them. */

/** @typedef {"sessionStorage" | "localStorage"} Store this tab's, or the whole browser's */

/** Pages on one host, and all files on one computer, share a store. @param {string} name */
const key = (name) => `tromino ${location.pathname} ${name}`;

/** @param {Store} store @param {string} name */
export function recall(store, name) {
  try {
    return window[store].getItem(key(name));
  } catch {
    return null;
  }
}

/** @param {Store} store @param {string} name @param {string} value */
export function remember(store, name, value) {
  try {
    window[store].removeItem(key(name)); // if the new value does not fit, the old would mislead
    window[store].setItem(key(name), value);
  } catch {
    // The address still holds the position.
  }
}
