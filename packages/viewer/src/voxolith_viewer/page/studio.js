// The page of one design: a model's stage or a land's tour, the panel, the strip of seeds and the downloads.

import { byId, capitalized, copyOnClick, element } from "./dom.js";
import { Downloads } from "./downloads.js";
import * as journey from "./journey.js";
import { Panel } from "./panel.js";
import { Seeds } from "./seeds.js";
import { Showing } from "./showing.js";
import { Tour } from "./tour/tour.js";

const isLand = (design) => ["world", "biome"].includes(design?.kind);

export class Studio {
  #editor;
  #panel;
  #seeds;
  #showing;
  #tour = new Tour();
  #downloads = new Downloads();
  #cards = [];
  #subject;

  constructor(editor) {
    const edit = (changes, gesture) => editor.edit(changes, gesture);
    this.#editor = editor;
    this.#panel = new Panel(edit);
    this.#seeds = new Seeds(edit);
    this.#showing = new Showing(() => editor.design && this.#showControls());
    byId("tune").onclick = () => edit({ tune: "" });
    byId("download").onclick = async () => {
      await editor.settled();
      if (editor.design) this.#downloads.open(editor.design, () => this.#showing.stage.view);
    };
    copyOnClick(byId("copy-code"), byId("code"));
  }

  /** Learn of the gallery's cards, to link a preset with the lands where it grows. */
  know(cards) {
    this.#cards = cards;
    this.#showRelated(this.#editor.design);
  }

  /** Follow the editor. */
  show() {
    const { design } = this.#editor;
    const isArriving = byId("studio").hidden;
    byId("studio").hidden = false;
    if (isArriving || JSON.stringify(design?.subject) !== this.#subject) this.#panel.startAfresh();
    this.#subject = JSON.stringify(design?.subject);
    this.#showHeading(design);
    this.#showRelated(design);
    this.#showSubject(design);
    this.#seeds.show(design);
    this.#showControls();
    byId("download").disabled = !design;
    this.#downloads.closeUnless(design);
    if (isArriving && document.activeElement !== byId("paste")) byId("title").focus();
  }

  closeDialog() {
    this.#downloads.closeUnless(null);
  }

  hide() {
    byId("studio").hidden = true;
    this.#showSubject(null);
    this.#seeds.show(null);
  }

  #showSubject(design) {
    const [idle, busy] = isLand(design) ? [this.#showing, this.#tour] : [this.#tour, this.#showing];
    idle.show(null); // first, since they share the stage
    busy.show(design);
  }

  #showControls() {
    // While edits wait, the controls are ahead of the design, and must not be pulled back to it.
    if (!this.#editor.isBehind) this.#panel.show(this.#editor.design?.sections ?? [], this.#showing.facts);
  }

  #showHeading(design) {
    const title = design ? (design.kind === "file" ? design.title : capitalized(design.title)) : "Nothing to show";
    document.title = `${title}${design?.seed ? ` ${design.seed}` : ""} · Voxolith`;
    byId("title").textContent = title;
    byId("about").textContent = design?.about ?? "Pick a model from the gallery, paste a share code, or drop a file here.";
    byId("code").textContent = design?.code ?? "";
    byId("sharing").hidden = !design?.code;
    byId("tune").hidden = !(design?.kind === "file" && design.code);
  }

  #showRelated(design) {
    const grown = isLand(design) && this.#cards.find((card) => card.kind === design.kind && card.name === design.title)?.species;
    const related = this.#cards.filter((card) =>
      grown ? !card.species && grown.includes(card.name) : card.species?.includes(design?.preset),
    );
    const [heading, list] = byId("related").children;
    byId("related").hidden = !related.length;
    heading.textContent = grown ? "What grows here" : "See it in a landscape";
    const link = (card) => element("a", { className: "button", href: journey.urlOf(card.address) }, card.name);
    list.replaceChildren(...related.map(link));
  }
}
