/** Moves the texts that earlier releases stored into the versions of their mode. */

import { forget, recall, remember } from "./storage.js";
import { newId, sameValue } from "./versions.js";

/** @typedef {import("./storage.js").Store} Store */
/** @typedef {import("./versions.js").Value} Value */
/** @typedef {import("./versions.js").Version} Version */

/** @type {Record<string, {name: string, store: Store} | undefined>} where each mode had its texts */
const OLD_PLACES = {
  check: { name: "answer", store: "sessionStorage" },
  debug: { name: "code", store: "localStorage" },
};

/** Return true, once, if an earlier release had this tab. It kept a game only in the address. */
export function takeOverOldTab() {
  const isOld = recall("sessionStorage", "address") !== null;
  forget("sessionStorage", "address");
  return isOld;
}

/** @param {string} mode @param {import("./versions.js").Versions} versions @param {(value: Value) => boolean} isStock */
export function migrate(mode, versions, isStock) {
  const place = OLD_PLACES[mode];
  if (!place) return;
  const { name, store } = place;
  /** @type {[Store, string, string][]} */
  const taken = [];
  // The old keys go first, since the store may have no room for two copies.
  const take = (/** @type {Store} */ from, /** @type {string} */ key) => {
    const text = recall(from, key);
    if (text !== null) taken.push([from, key, text]);
    forget(from, key);
    return text ?? "";
  };
  /** @type {{text: string, note?: string, time?: number}[]} */
  const texts = [
    { text: take("sessionStorage", name), note: take("sessionStorage", `${name}-note`) },
    { text: take(store, name) },
    ...JSON.parse(take(store, `${name}-earlier`) || "[]"),
    { text: take(store, `${name}-aside`) },
  ];
  const starter = mode === "debug" ? take(store, "starter") : "";
  /** @type {Version[]} */
  const moved = texts
    .filter(({ text }) => text)
    .map(({ text, note, time }) => {
      const value = { [name]: text, ...(note && { "answer-hole": note }) };
      const author = isStock(value) || text === starter ? "page" : "reader";
      return { id: newId(), value, author, time };
    });
  if (moved.length === 0) return;
  const all = [...moved, ...versions.read()];
  const unique = all.filter((one) => one === all.find(({ value }) => sameValue(value, one.value)));
  if (!versions.write(unique)) for (const entry of taken) remember(...entry);
}
