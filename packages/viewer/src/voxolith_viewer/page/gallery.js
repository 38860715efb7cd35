// The gallery: a card for everything that there is to show, with search and tags. Its address holds the search.

import { byId, capitalized, element } from "./dom.js";
import * as journey from "./journey.js";
import { isNamed, searchAmong } from "./search.js";
import { thumbnail, watchThumbnails } from "./thumbnails.js";

const root = byId("gallery");
const search = byId("search");

const unique = (values) => [...new Set(values)];

export class Gallery {
  #cards = [];
  #find = searchAmong([]);
  #shelves = [];
  #chips = [];
  #chosen = { kind: "", tag: "" };
  #summary = "";
  #scrolled = 0;

  constructor() {
    search.addEventListener("input", () => this.#choose({}));
    search.addEventListener("keydown", (event) => {
      const shown = this.#shown();
      if (event.key === "Enter") (shown.find((card) => isNamed(card, search.value)) ?? shown[0])?.link.click();
      if (event.key !== "ArrowDown") return;
      event.preventDefault(); // or the page would scroll too
      shown[0]?.link.focus();
    });
    byId("shelves").addEventListener("keydown", (event) => this.#step(event));
    // Only the first compile is slow enough to need a word.
    watchThumbnails((text) => (byId("found").textContent = text.startsWith("Compiling") ? text : this.#summary));
  }

  /** Lay out the server's cards. */
  fill(cards) {
    this.#cards = cards.map((card) => ({ ...card, link: linkOf(card) }));
    this.#find = searchAmong(this.#cards);
    const kinds = unique(cards.map((card) => card.kind));
    this.#shelves = kinds.map((kind) => {
      const links = this.#cards.filter((card) => card.kind === kind).map((card) => card.link);
      const grid = element("div", { className: "cards" }, ...links);
      return element("section", {}, element("h2", {}, capitalized(kind)), grid);
    });
    byId("shelves").replaceChildren(...this.#shelves);
    const tags = unique(cards.flatMap((card) => card.tags)).sort();
    byId("kinds").replaceChildren(...["", ...kinds].map((kind) => this.#chip("kind", kind, capitalized(kind) || "All")));
    byId("tags").replaceChildren(...tags.map((tag) => this.#chip("tag", tag, tag)));
    if (!root.hidden) this.#filter();
  }

  show() {
    const { search: text = "", kind = "", tag = "" } = journey.currentQuery();
    [search.value, this.#chosen, root.hidden] = [text, { kind, tag }, false];
    document.title = "Voxolith";
    this.#filter();
    root.scrollTop = this.#scrolled;
    search.focus({ preventScroll: true });
  }

  hide() {
    if (!root.hidden) this.#scrolled = root.scrollTop;
    root.hidden = true;
  }

  #chip(key, value, label) {
    const onclick = () => this.#choose({ [key]: this.#chosen[key] === value ? "" : value });
    const button = element("button", { onclick }, label);
    this.#chips.push({ key, value, button });
    return button;
  }

  #choose(choice) {
    Object.assign(this.#chosen, choice);
    const query = new URLSearchParams(Object.entries({ search: search.value, ...this.#chosen }).filter(([, v]) => v));
    journey.replace(query.size ? `/gallery?${query}` : "/gallery");
    this.#filter();
  }

  #filter() {
    const found = this.#find(search.value);
    const suits = (card, { kind, tag }) => (!kind || card.kind === kind) && (!tag || card.tags.includes(tag)) && found.has(card);
    for (const card of this.#cards) card.link.hidden = !suits(card, this.#chosen);
    for (const shelf of this.#shelves) shelf.hidden = !shelf.querySelector(".card:not([hidden])");
    for (const { key, value, button } of this.#chips) {
      button.ariaPressed = this.#chosen[key] === value;
      button.classList.toggle("empty", !this.#cards.some((card) => suits(card, { ...this.#chosen, [key]: value })));
    }
    const [count, all] = [this.#shown().length, this.#cards.length];
    this.#summary = count === all ? "" : count ? `${count} of ${all}` : "Nothing matches. Try fewer words, or no tag.";
    byId("found").textContent = this.#summary;
  }

  #shown() {
    return this.#cards.filter((card) => !card.link.hidden);
  }

  /** Move among the cards with the arrow keys. */
  #step(event) {
    const direction = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    const links = [...root.querySelectorAll(".card:not([hidden])")];
    if (direction < 0) links.reverse();
    let ahead = links.slice(links.indexOf(event.target) + 1);
    if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      const { offsetTop, offsetLeft } = event.target;
      const nextRow = ahead.find((link) => link.offsetTop !== offsetTop)?.offsetTop;
      const aside = (link) => Math.abs(link.offsetLeft - offsetLeft);
      ahead = ahead.filter((link) => link.offsetTop === nextRow).sort((a, b) => aside(a) - aside(b));
    }
    (ahead[0] ?? (direction < 0 ? search : event.target)).focus();
  }
}

function linkOf({ name, about, address, kind, pictures, colors }) {
  const picture = element("span", { className: colors ? `picture land ${kind}` : "picture" }, ...pictures.map(thumbnail));
  for (const [part, color] of Object.entries(colors ?? {})) picture.style.setProperty(`--${part}`, color);
  const words = [element("strong", {}, capitalized(name)), element("small", {}, about)];
  return element("a", { className: "card", href: journey.urlOf(address), title: about }, picture, ...words);
}
