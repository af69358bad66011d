/** The browser's stores. Either may be full or forbidden, and the page must work without them. */

/** @typedef {"sessionStorage" | "localStorage"} Store this tab's, or the whole browser's */

/** @type {Map<string, string>} what a store refused, for as long as the page is open */
const unsaved = new Map();

/** Pages on one host, and all files on one computer, share a store. @param {string} name */
const key = (name) => `tromino ${location.pathname} ${name}`;

/** @param {Store} store @param {string} name */
export function recall(store, name) {
  try {
    return unsaved.get(store + name) ?? window[store].getItem(key(name));
  } catch {
    return null;
  }
}

/** False if the store refused, and so still has its old value. @param {Store} store @param {string} name @param {string} value */
export function remember(store, name, value) {
  try {
    window[store].setItem(key(name), value);
    unsaved.delete(store + name);
    return true;
  } catch {
    unsaved.set(store + name, value);
    return false;
  }
}

/** @param {Store} store @param {string} name */
export function forget(store, name) {
  unsaved.delete(store + name);
  try {
    window[store].removeItem(key(name));
  } catch {
    // Then it holds nothing.
  }
}
