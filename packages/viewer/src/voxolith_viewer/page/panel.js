// The panel of controls. It is laid out again only when the controls themselves change, so focus and drags last.

import { isChanged, makeRow, resetOf } from "./controls.js";
import { byId, element } from "./dom.js";

const HINT = "Point at a control, or tab to it, to read what it does.";

const layoutOf = (sections) =>
  JSON.stringify(sections.map(({ title, controls }) => [title, controls.map((c) => [c.key, c.label, c.help, c.min, c.max])]));

export class Panel {
  #edit;
  #layout = "";
  #rows = new Map();
  #counts = new Map();
  #isOpen = new Map();
  #changed = [];

  constructor(edit) {
    this.#edit = edit;
    byId("reset").onclick = () => {
      byId("title").focus(); // the button is about to go
      edit(Object.assign({}, ...this.#changed.map(resetOf)));
    };
    const hint = ({ target }) => (byId("hint").textContent = target.closest("[data-help]")?.dataset.help || HINT);
    for (const event of ["pointerover", "focusin"]) byId("controls").addEventListener(event, hint);
    this.startAfresh();
  }

  /** Leave nothing of the last screen. */
  startAfresh() {
    byId("hint").textContent = HINT;
    document.querySelector(".sheet").scrollTop = 0;
  }

  /** Show a design's sections. `facts` are those of its model, if there is one yet. */
  show(sections, facts) {
    if (layoutOf(sections) !== this.#layout) this.#layOut(sections);
    const isHeld = (role) => facts?.roles?.includes(role);
    for (const { title, controls } of sections) {
      for (const control of controls) {
        const row = this.#rows.get(control.key);
        row.show(control, facts?.actual?.[control.key]);
        // A colour of which the model has no voxel would seem to be broken.
        row.element.hidden = "roles" in control && !isChanged(control) && !control.roles.some(isHeld);
      }
      const count = controls.filter(isChanged).length;
      this.#counts.get(title).textContent = count ? `${count} changed` : "";
    }
    this.#changed = sections.flatMap(({ controls }) => controls.filter(isChanged));
    byId("reset").hidden = !this.#changed.length;
  }

  #layOut(sections) {
    const focused = document.activeElement.id;
    byId("hint").textContent = HINT;
    this.#layout = layoutOf(sections);
    this.#rows = new Map(sections.flatMap(({ controls }) => controls.map((one) => [one.key, makeRow(one, this.#edit)])));
    this.#counts = new Map(sections.map(({ title }) => [title, element("small")]));
    byId("controls").replaceChildren(...sections.map((section) => this.#section(section)));
    if (focused.startsWith("control-")) byId(focused)?.focus();
  }

  #section({ title, controls, isClosed }) {
    const rows = element("div", { className: "rows" }, ...controls.map(({ key }) => this.#rows.get(key).element));
    if (!title) return rows;
    const summary = element("summary", {}, title, this.#counts.get(title));
    const group = element("details", { open: this.#isOpen.get(title) ?? !isClosed }, summary, rows);
    group.ontoggle = () => this.#isOpen.set(title, group.open);
    return group;
  }
}
