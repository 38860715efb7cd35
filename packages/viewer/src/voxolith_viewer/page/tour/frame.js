// A site's own page, in a frame. It is steered by the part of its address from the #, which is called a view.

import { element } from "../dom.js";

export class SiteFrame {
  #page;

  /** `onView(view)` is called whenever one has moved. */
  constructor(folder, view, onView) {
    this.#page = new URL(`${folder}index.html`, location.href);
    this.element = element("iframe", { id: "site", title: "The land, to walk in", src: this.addressWith(view) });
    this.element.addEventListener("load", () => {
      const site = this.element.contentWindow;
      site.addEventListener("viewchange", () => onView(site.location.hash));
      if (site.location.hash) onView(site.location.hash);
      // What works anywhere on the page must work here too.
      for (const name of ["paste", "dragover"]) site.addEventListener(name, passOn);
      site.addEventListener("keydown", (event) => (event.ctrlKey || event.metaKey) && passOn(event));
    });
  }

  addressWith(view) {
    return this.#page + (view || "#"); // without a #, going there would load the page again
  }

  /** Go to a view, which is no step in the tab's history. */
  go(view) {
    this.element.contentWindow.location.replace(this.addressWith(view));
  }

  remove() {
    this.element.remove();
  }
}

function passOn(event) {
  if (!document.body.dispatchEvent(new window[event.constructor.name](event.type, event))) event.preventDefault();
}
