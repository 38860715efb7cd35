// The map in the panel. It marks where one stands, and a click or an arrow key goes elsewhere.

import { MathUtils } from "three";

import { byId, capitalized, element } from "../dom.js";

const { clamp, radToDeg } = MathUtils;

const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [STEP, LONG_STEP] = [0.02, 0.1]; // shares of the map's side
const [RISE, LEAST_RISE] = [0.3, 30]; // over the highest ground: a share of the map's side; metres

const [map, marker] = [byId("map"), byId("marker")];

export class LandMap {
  #go;
  #land;
  #view = {};

  /** `go(view)` is called with the `at`, and any `look` and `fly`, that the user asks for. */
  constructor(go) {
    this.#go = go;
    map.addEventListener("click", ({ clientX, clientY }) => {
      const { left, top, width, height } = map.getBoundingClientRect();
      this.#standAt([(clientX - left) / width, (clientY - top) / height]);
      byId("site").focus(); // so that the keys walk on from there
    });
    map.addEventListener("keydown", (event) => this.#step(event));
  }

  /** Show a chart and the number of things that were placed on it, or with null nothing. */
  show(chart, placed) {
    byId("whereabouts").hidden = !chart;
    if (!chart) return;
    this.#land = chart.land;
    const labels = Object.entries(chart.sites).map(([name, { position }]) => this.#put(element("span", {}, name), position));
    map.replaceChildren(chart.picture, ...labels, marker);
    byId("extent").textContent = `${chart.land.facts.area.join(" × ")} m, with ${placed.toLocaleString("en")} plants and rocks.`;
    const button = ([name, view]) => element("button", { onclick: () => this.#go(view) }, capitalized(name));
    byId("places").replaceChildren(...this.#placesOf(chart).map(button), byId("alone"));
  }

  /** Mark a view's place and heading. */
  mark(view) {
    this.#view = view;
    marker.hidden = !view.at;
    if (view.at) this.#put(marker, view.at).style.rotate = `${-(view.look?.[0] ?? 0)}deg`;
  }

  #placesOf({ sites, paths }) {
    const facingMiddle = ([x, , z]) => ({ at: [x, z], look: undefined });
    return [
      ...Object.entries(sites).map(([name, { position }]) => [name, facingMiddle(position)]),
      ...Object.entries(paths).map(([name, { points }]) => [`${name}’s end`, facingMiddle(points.at(-1))]),
      ["from above", this.#fromAbove()],
    ];
  }

  #fromAbove() {
    const { area, highest } = this.#land.facts;
    const [[x, z], middle] = [[0.5, 1], [0.5, 0.5]].map((shares) => this.#placeAt(shares));
    const y = highest + Math.max(RISE * area[0], LEAST_RISE);
    return { at: [x, y, z], look: [0, radToDeg(Math.atan2(this.#land.heightAt(...middle) - y, z - middle[1]))], fly: true };
  }

  #step(event) {
    const way = KEY_STEPS[event.key];
    if (event.key === "Enter") byId("site").focus();
    if (!way || event.altKey || event.metaKey) return;
    event.preventDefault();
    const from = this.#view.at ? this.#sharesOf(this.#view.at) : [0.5, 0.5];
    this.#standAt(from.map((share, axis) => share + way[axis] * (event.shiftKey ? LONG_STEP : STEP)));
  }

  #standAt(shares) {
    this.#go({ at: this.#placeAt(shares), look: [this.#view.look?.[0] ?? 0, 0] });
  }

  #put(mark, place) {
    [mark.style.left, mark.style.top] = this.#sharesOf(place).map((share) => `${100 * share}%`);
    return mark;
  }

  #placeAt(shares) {
    const { origin, area } = this.#land.facts;
    return shares.map((share, axis) => origin[axis] + clamp(share, 0, 1) * area[axis]);
  }

  /** A place is x and z, with or without a y between them. */
  #sharesOf(place) {
    const { origin, area } = this.#land.facts;
    return [place[0], place.at(-1)].map((at, axis) => clamp((at - origin[axis]) / area[axis], 0, 1));
  }
}
