/** Wraps the browser's stores. Either may be full or forbidden, and the page must work without them. */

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

/** Return false if the store refused, and so still has its old value. @param {Store} store @param {string} name @param {string} value */
export function remember(store, name, value) {
  try {
    window[store].setItem(key(name), value);
    return true;
  } catch {
    return false;
  }
}

/** @param {Store} store @param {string} name */
export function forget(store, name) {
  try {
    window[store].removeItem(key(name));
  } catch {
    // Then it holds nothing.
  }
}
