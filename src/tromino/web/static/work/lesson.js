/** A lesson's file may be written anew for another board, while a tab's address holds the old one. */

import { facts } from "../core/facts.js";
import { fingerprint } from "./link.js";

const NAME = facts.isLesson ? fingerprint([facts.start, facts.language]) : null;
const GAME = ["play-side", "play-hole", "pieces"];

/** @param {URLSearchParams} link */
export function markLesson(link) {
  if (NAME) link.set("lesson", NAME);
}

/** Of an earlier lesson's position, only the mode and a begun game remain. @param {string} fragment */
export function withoutOldLesson(fragment) {
  const values = new URLSearchParams(fragment.slice(1));
  if (!NAME || (values.get("lesson") ?? NAME) === NAME) return fragment;
  const kept = ["v", "mode", ...(values.has("pieces") ? GAME : [])];
  return `#${new URLSearchParams([...values].filter(([name]) => kept.includes(name)))}`;
}
