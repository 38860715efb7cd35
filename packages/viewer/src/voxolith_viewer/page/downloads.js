// The download dialog. Choosing a format writes its file, so that its size and triangles show before it is saved.

import { byId, copyOnClick, element } from "./dom.js";
import { askWithFile } from "./files.js";

const dialog = byId("downloads");
const save = byId("save");

export class Downloads {
  #design;
  #view;
  #chosen = "";
  #controller = null;
  #file = null;
  /** Whether Enter was pressed before the file was ready. */
  #isWanted = false;

  constructor() {
    byId("close-downloads").onclick = () => dialog.close();
    byId("solid").onchange = () => this.#prepare();
    dialog.addEventListener("close", () => dialog.open || this.#discard());
    dialog.addEventListener("pointerdown", ({ target, offsetX, offsetY }) => {
      const isOutside = offsetX < 0 || offsetY < 0 || offsetX > dialog.offsetWidth || offsetY > dialog.offsetHeight;
      if (target === dialog && isOutside) dialog.close();
    });
    dialog.addEventListener("keydown", ({ key, target }) => key === "Enter" && !target.matches("button") && this.#save());
    save.onclick = () => this.#save();
    copyOnClick(byId("copy-command"), byId("command"));
  }

  /** Offer a design's formats. `view()` gives the camera's, for a picture. */
  open(design, view) {
    [this.#design, this.#view] = [design, view];
    if (!design.formats.some(({ id }) => id === this.#chosen)) this.#chosen = design.formats[0].id;
    byId("formats").replaceChildren(...design.formats.map((format) => this.#choice(format)));
    dialog.showModal();
    dialog.querySelector(":checked").focus();
    this.#prepare();
  }

  /** Close, if it offers another design than this. */
  closeUnless(design) {
    if (design !== this.#design) dialog.close();
  }

  /** Save the file: at once, when it is written, or after another try. */
  #save() {
    if (this.#file) return element("a", { href: this.#file.url, download: this.#file.name }).click();
    if (!save.disabled) this.#prepare();
    this.#isWanted = true;
    save.lastChild.textContent = "Saving when it is written";
  }

  #choice({ id, label, suffix }) {
    const radio = element("input", { type: "radio", name: "format", checked: id === this.#chosen });
    radio.onchange = () => {
      this.#chosen = id;
      this.#prepare();
    };
    return element("label", {}, radio, element("span", {}, label), " ", element("small", {}, id === "game" ? ".zip" : suffix));
  }

  #discard() {
    this.#controller?.abort();
    if (this.#file) URL.revokeObjectURL(this.#file.url);
    [this.#file, this.#isWanted] = [null, false];
    if (document.activeElement === save) dialog.querySelector(":checked").focus(); // a disabled button hears no keys
    save.disabled = byId("recipe").hidden = true;
    save.lastChild.textContent = "Save";
  }

  async #prepare() {
    this.#discard();
    const { signal } = (this.#controller = new AbortController());
    const format = this.#design.formats.find(({ id }) => id === this.#chosen);
    byId("format-name").textContent = format.label;
    byId("format-help").textContent = format.help;
    byId("solid-choice").hidden = !format.may_be_solid;
    const solid = format.may_be_solid && byId("solid").checked ? { solid: "" } : {};
    const query = { ...this.#design.address, ...this.#view(), ...solid, format: format.id };
    const onProgress = (text) => byId("contents").replaceChildren(element("p", { className: "working" }, text));
    onProgress("Writing");
    const answer = await askWithFile("download", query, { signal, onProgress }).catch((error) => ({ error }));
    if (signal.aborted) return;
    save.disabled = false;
    if (answer.error) this.#fail(answer.error);
    else this.#offer(answer);
  }

  #fail({ message }) {
    byId("contents").replaceChildren(element("p", { className: "error", role: "alert" }, message));
    save.lastChild.textContent = "Try again";
  }

  #offer({ facts, file }) {
    this.#file = { name: facts.name, url: URL.createObjectURL(file) };
    const notes = facts.notes.map((note) => element("p", { className: "note" }, note));
    byId("contents").replaceChildren(...(facts.size ? [element("strong", {}, facts.size)] : []), tableOf(facts.files), ...notes);
    byId("command").textContent = facts.command ?? "";
    byId("recipe").hidden = !facts.command;
    save.lastChild.textContent = `Save ${facts.name} (${sizeText(file.size)})`;
    if (this.#isWanted) this.#save();
  }
}

function tableOf(files) {
  const hasTriangles = files.some((file) => file.triangles !== null);
  const row = (tag, name, triangles, size) =>
    element("tr", {}, ...[name, ...(hasTriangles ? [triangles] : []), size].map((text) => element(tag, {}, text)));
  const rows = files.map((file) => row("td", file.name, file.triangles?.toLocaleString("en") ?? "", sizeText(file.bytes)));
  return element("table", {}, row("th", "File", "Triangles", "Size"), ...rows);
}

function sizeText(bytes) {
  if (bytes < 1000) return `${bytes} bytes`;
  return bytes < 999_500 ? `${Number((bytes / 1e3).toPrecision(3))} kB` : `${Number((bytes / 1e6).toPrecision(3))} MB`;
}
