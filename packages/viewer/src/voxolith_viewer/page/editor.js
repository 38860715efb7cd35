// The design that the tab is on. The server checks each edit and gives the new address, which the history records.

import { askWithFile } from "./files.js";
import * as journey from "./journey.js";
import { pause } from "./latest.js";
import { clearMessages, showError, showNotes } from "./messages.js";

// Milliseconds between the steps of a drag. Safari allows only 100 changes of address in 10 seconds.
const DRAG_PACE = 110;

export class Editor {
  /** The server's description of the design, or null. */
  design = null;
  #onChange;
  #queue = [];
  #working = null;
  #visit = 0;
  #lastGesture = null;

  /** `onChange` is called when there is a new design, or an edit was refused. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Whether edits are still waiting their turn. */
  get isBehind() {
    return this.#queue.length > 0;
  }

  /** Forget the design and any waiting edits, as the tab has moved to another address. */
  leave() {
    this.#visit++;
    [this.design, this.#queue, this.#lastGesture] = [null, [], null];
  }

  /** Open the design that the tab's address holds. */
  arrive() {
    this.leave();
    this.#enqueue({ query: journey.currentQuery, isArrival: true });
  }

  /** Turn to another address. `notes` are said with it, and `view` is its part from the #. */
  open(address, { notes = [], view = "" } = {}) {
    this.#enqueue({ query: () => address, notes, view });
  }

  /** Change some keys of the address; null removes one. Edits of one `gesture`, such as a drag, make one undo. */
  edit(changes, gesture = null) {
    if (gesture && this.#queue.at(-1)?.gesture === gesture) this.#queue.pop();
    this.#enqueue({ query: () => this.queryWith(changes), gesture });
  }

  queryWith(changes) {
    const { scale, ...rest } = this.design?.address ?? {};
    const query = { ...rest, "kept-scale": scale, ...changes };
    return Object.fromEntries(Object.entries(query).filter(([, value]) => value != null));
  }

  /** Wait until every edit has been made. */
  async settled() {
    await this.#working;
  }

  #enqueue(edit) {
    this.#queue.push(edit);
    this.#working ??= this.#work();
  }

  async #work() {
    while (this.#queue.length) {
      const edit = this.#queue.shift();
      await Promise.all([this.#apply(edit), edit.gesture && pause(DRAG_PACE)]).catch(reportError);
    }
    this.#working = null;
  }

  async #apply(edit) {
    const visit = this.#visit;
    const answer = await askWithFile("design", edit.query()).catch((error) => ({ error }));
    if (visit !== this.#visit) return;
    clearMessages();
    if (answer.error) showError(answer.error);
    else {
      this.design = answer.facts;
      this.#record(journey.urlOf(this.design.address), edit);
      showNotes([...(edit.notes ?? []), ...this.design.notes]);
    }
    this.#onChange();
  }

  #record(url, { gesture, isArrival, view = "" }) {
    if (url === location.pathname + location.search && (!view || view === location.hash)) return;
    if (isArrival) journey.replace(url + location.hash);
    else if (gesture && gesture === this.#lastGesture) journey.replace(url);
    else journey.push(url + view);
    this.#lastGesture = gesture;
  }
}
