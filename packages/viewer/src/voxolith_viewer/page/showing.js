// Putting a design's model on the stage, with its facts and the buttons that change only how it is seen.

import { showBusy } from "./busy.js";
import { byId, element } from "./dom.js";
import { askWithFile } from "./files.js";
import { Latest } from "./latest.js";
import { showError, showNotes } from "./messages.js";
import { Stage } from "./stage/stage.js";

const OPTIONS = ["person", "wind", "walk"];
const PERSON_FROM = 2.5; // metres. Beside anything lower, the figure would take the stage, so it waits to be asked for.
const STEERING = {
  orbit: "Drag to turn · scroll to zoom · right-drag to pan",
  walk: "Drag to look · W A S D or arrows to walk · Shift to run",
  pictures: "Too large to mesh for a browser, so this is a rendered picture. It follows the camera.",
};

const sameJson = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Showing {
  /** Those of the model on the stage, or null. */
  facts = null;
  stage = new Stage(byId("canvas"), byId("picture"), showError);
  #onFacts;
  #work = new Latest();
  #wanted = null;
  #scene = null;
  #choices = {};

  constructor(onFacts) {
    this.#onFacts = onFacts;
    byId("fit").onclick = () => this.stage.fit();
    for (const name of OPTIONS) byId(name).onclick = () => this.#toggle(name);
    this.#present(null, null);
  }

  /** Show a design's model when it is ready, or with null nothing. */
  show(design) {
    if (sameJson(design?.address, this.#wanted?.address)) return;
    const isOther = !sameJson(design?.subject, this.#wanted?.subject);
    this.#wanted = design;
    if (isOther) {
      this.#work.stop();
      this.#choices.walk = false;
      this.#present(null, null);
    }
    showBusy(design ? "Generating" : "");
    if (design) this.#work.run((signal, isOutdated) => this.#fetch(design, signal, isOutdated));
  }

  async #fetch(design, signal, isOutdated) {
    try {
      const answer = await askWithFile("scene", design.address, { signal, onProgress: (text) => signal.aborted || showBusy(text) });
      const scene = await this.stage.read(design, answer);
      if (signal.aborted) return;
      this.#present(scene, answer.facts);
      showNotes(answer.facts.notes);
    } catch (error) {
      if (isOutdated()) return;
      this.#present(null, null); // or the last model would pass for this design's
      showError(error);
    }
    if (!isOutdated()) showBusy("");
  }

  #present(scene, facts) {
    [this.#scene, this.facts] = [scene, facts];
    const square = scene?.model && scene.floor.square;
    const lines = [...(facts?.lines ?? []), ...(square ? [`Squares of ${square < 1 ? `${square * 100} cm` : `${square} m`}`] : [])];
    byId("facts").replaceChildren(...lines.map((line) => element("li", {}, line)));
    this.#apply();
    this.#onFacts();
  }

  #toggle(name) {
    this.#choices[name] = byId(name).ariaPressed !== "true";
    this.#apply();
    if (name === "walk" && this.#choices.walk) byId("canvas").focus();
  }

  #apply() {
    const scene = this.#scene;
    const isMeshed = Boolean(scene?.model);
    const possible = { person: isMeshed, walk: isMeshed, wind: isMeshed && scene.model.sways };
    const usual = { person: isMeshed && scene.floor.box.max.y >= PERSON_FROM };
    const options = {};
    for (const name of OPTIONS) {
      options[name] = Boolean(possible[name] && (this.#choices[name] ?? usual[name]));
      Object.assign(byId(name), { disabled: !possible[name], ariaPressed: options[name] });
    }
    const steering = options.walk ? "walk" : isMeshed ? "orbit" : "pictures";
    Object.assign(byId("steering"), { className: steering, textContent: scene ? STEERING[steering] : "" });
    this.stage.show(scene, options);
  }
}
