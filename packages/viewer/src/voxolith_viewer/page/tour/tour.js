// Showing a world or a biome: its site on the stage, and its map in the panel. The tab's address holds the view.

import { addressOf, readAddress } from "/web/page/address.js";
import { ask } from "../api.js";
import { showBusy } from "../busy.js";
import { byId } from "../dom.js";
import * as journey from "../journey.js";
import { showError, showNotes } from "../messages.js";
import { readChart } from "./chart.js";
import { SiteFrame } from "./frame.js";
import { LandMap } from "./map.js";

const groundOf = (design) => JSON.stringify([design?.subject, design?.seed]);

export class Tour {
  #map = new LandMap((view) => this.#go(addressOf({ ...readAddress(this.#view), fly: false, ...view })));
  #design = null;
  #url = null;
  /** The part of the address from its #, as the site has it. */
  #view = "";
  #frame = null;
  #controller = null;

  /** Show a design's land when it is ready, or with null nothing. */
  show(design) {
    const url = design && journey.urlOf(design.address);
    const view = design ? location.hash || this.#viewKeptFor(design) : "";
    if (url !== this.#url) this.#turnTo(design, url);
    if (!design) return;
    if (view !== this.#view) this.#frame?.go(view);
    this.#record(view);
  }

  /** In another season one stays where one stands. On other ground, only the light and the lens stay. */
  #viewKeptFor(design) {
    if (!this.#design) return "";
    if (groundOf(design) === groundOf(this.#design)) return this.#view;
    return addressOf({ ...readAddress(this.#view), at: undefined, look: undefined, fly: false });
  }

  #turnTo(design, url) {
    this.#controller?.abort();
    this.#frame?.remove();
    this.#map.show(null);
    [this.#design, this.#url, this.#frame, this.#controller] = [design, url, null, new AbortController()];
    byId("stage").classList.toggle("touring", Boolean(design));
    byId("patience").hidden = design?.kind !== "world";
    byId("alone").removeAttribute("href");
    showBusy(design ? "Making the land" : "");
    if (design) this.#load(design, this.#controller.signal);
  }

  async #load(design, signal) {
    try {
      const { facts } = await ask("site", design.address, { signal, onProgress: (text) => signal.aborted || showBusy(text) });
      const chart = await readChart(facts.folder);
      if (signal.aborted) return;
      this.#map.show(chart, facts.placed);
      this.#frame = new SiteFrame(facts.folder, this.#view, (view) => this.#follow(view));
      byId("stage").prepend(this.#frame.element);
      if (document.activeElement === byId("title")) this.#frame.element.focus(); // or the keys would not walk
      this.#mark();
      showNotes(facts.notes);
    } catch (error) {
      if (signal.aborted) return;
      showError(error);
    }
    byId("patience").hidden = true;
    showBusy("");
  }

  #go(view) {
    this.#frame.go(view);
    this.#follow(view);
  }

  /** The tab may just have moved to another address, which is about to be shown and must not be written over. */
  #follow(view) {
    if (location.pathname + location.search + location.hash === this.#url + this.#view) this.#record(view);
  }

  #record(view) {
    this.#view = view;
    journey.replace(this.#url + view);
    if (this.#frame) this.#mark();
  }

  #mark() {
    this.#map.mark(readAddress(this.#view));
    byId("alone").href = this.#frame.addressWith(this.#view);
  }
}
