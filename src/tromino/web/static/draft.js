/** Something that the reader types. Whatever takes its place puts it aside, to be brought back. */

export class Draft {
  text = "";
  aside = "";

  /** @param {(text: string) => boolean} isStock whether a text is the page's own, and no loss */
  constructor(isStock) {
    this.isOwn = (/** @type {string} */ text) => text.trim() !== "" && !isStock(text);
  }

  /** @param {string} text */
  replace(text) {
    if (text !== this.text && this.isOwn(this.text)) this.aside = this.text;
    this.text = text;
  }

  bringBack() {
    const { aside } = this;
    this.aside = "";
    this.replace(aside);
  }

  /** @param {URLSearchParams} link @param {string} name */
  keep(link, name) {
    link.set(name, this.text);
    if (this.aside) link.set(`${name}-aside`, this.aside);
  }

  /** A link without a text leaves the reader's alone. @param {import("./link.js").Link} link @param {string} name */
  load(link, name) {
    this.replace(link.text(name)?.replaceAll("\r\n", "\n") ?? this.text);
    this.aside = link.text(`${name}-aside`) ?? this.aside;
  }
}
