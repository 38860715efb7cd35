// The strip of other seeds: the same design, as other individuals.

import { byId, element, icon } from "./dom.js";
import { forget, redraw, thumbnail } from "./thumbnails.js";

const COUNT = 8;
const SETTLING = 500; // milliseconds without an edit, before the pictures follow

const strip = byId("seeds");
const toggle = byId("more-seeds");

export class Seeds {
  #edit;
  #design = null;
  #tiles = [];
  #timer = 0;

  constructor(edit) {
    this.#edit = edit;
    toggle.onclick = () => {
      toggle.ariaExpanded = toggle.ariaExpanded !== "true";
      this.show(this.#design);
    };
  }

  show(design) {
    const last = this.#design;
    this.#design = design;
    toggle.hidden = design?.kind !== "generated";
    strip.hidden = toggle.hidden || toggle.ariaExpanded !== "true";
    if (strip.hidden) return this.#deal([]);
    const isNew = JSON.stringify(design.subject) !== JSON.stringify(last?.subject);
    if (isNew || !this.#tiles.some((tile) => tile.seed === design.seed)) this.#dealFrom(design.seed);
    else if (design.family !== last.family) {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#tiles.forEach(({ frame, seed }) => redraw(frame, this.#query(seed))), SETTLING);
    }
    for (const { button, seed } of this.#tiles) button.ariaPressed = seed === design.seed;
  }

  #query(seed) {
    return { ...this.#design.address, seed };
  }

  #dealFrom(first) {
    const { max } = this.#design.sections[0].controls.find((control) => control.key === "seed");
    this.#deal(Array.from({ length: COUNT }, (_, step) => ((first + step - 1) % max) + 1));
  }

  #deal(seeds) {
    clearTimeout(this.#timer);
    for (const { frame } of this.#tiles) forget(frame);
    this.#tiles = seeds.map((seed) => {
      const frame = thumbnail(this.#query(seed));
      const properties = { className: "tile", ariaLabel: `Seed ${seed}`, onclick: () => this.#edit({ seed }) };
      return { seed, frame, button: element("button", properties, frame, element("small", {}, String(seed))) };
    });
    const more = element("button", { className: "quiet", ariaLabel: "More seeds", title: "More seeds" }, icon("next"));
    more.onclick = () => {
      this.#dealFrom(seeds.at(-1) + 1);
      strip.lastChild.focus();
    };
    strip.replaceChildren(...this.#tiles.map((tile) => tile.button), more);
  }
}
