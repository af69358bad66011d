/** The language and the theme. The browser remembers a choice of either. */

import { recall, remember } from "../work/storage.js";
import { all, element, facts, onClicks, say } from "./facts.js";
import { showNotice } from "./notice.js";

const root = document.documentElement;
const darkness = matchMedia("(prefers-color-scheme: dark)");

/** @param {string | null} language one that the page lacks changes nothing */
export function setLanguage(language) {
  if (language === null || !Object.hasOwn(facts.words, language)) return;
  root.lang = language;
  for (const node of all("[data-text]")) node.textContent = say(node.dataset.text ?? "");
  for (const node of all("[data-placeholder]"))
    node.setAttribute("placeholder", say(node.dataset.placeholder ?? ""));
  for (const node of all("[data-label]")) {
    node.setAttribute("aria-label", say(node.dataset.label ?? ""));
    if (node instanceof HTMLButtonElement) node.title = say(node.dataset.label ?? "");
  }
  const other =
    language === "ko"
      ? { lang: "en", textContent: "English" }
      : { lang: "ko", textContent: "한국어" };
  Object.assign(element("language"), other);
  showNotice();
}

/** @param {() => void} onLanguage @param {() => void} onTheme */
export function startSettings(onLanguage, onTheme) {
  function followSystem() {
    root.dataset.theme = recall("localStorage", "theme") ?? (darkness.matches ? "dark" : "light");
    onTheme();
  }
  onClicks({
    theme: () => {
      root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
      remember("localStorage", "theme", root.dataset.theme);
      onTheme();
    },
    language: () => {
      setLanguage(element("language").lang);
      remember("localStorage", "language", root.lang);
      onLanguage();
    },
  });
  darkness.addEventListener("change", followSystem);
  followSystem();
  setLanguage(navigator.language.startsWith("ko") ? "ko" : facts.language);
  setLanguage(recall("localStorage", "language"));
}
