// The word on the stage that something is being made.

import { byId } from "./dom.js";

/** Say how far the work has come, or with no text that it is over. */
export function showBusy(text) {
  byId("busy").textContent = text;
  byId("stage").ariaBusy = Boolean(text);
}
