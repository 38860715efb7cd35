// Errors and notes, which lie over the page until the next action or until they are closed.

import { byId, element, icon } from "./dom.js";

const MOST = 4;
const list = byId("messages");

export const clearMessages = () => list.replaceChildren();
export const showError = (error) => show("error", "alert", error.message);

export function showNotes(notes) {
  for (const note of notes) show("note", "status", note);
}

function show(kind, role, text) {
  if ([...list.children].some((message) => message.textContent === text)) return;
  const close = element("button", { className: "quiet", ariaLabel: "Dismiss" }, icon("close"));
  const message = element("div", { className: `message ${kind}` }, element("p", { role }, text), close);
  close.onclick = () => message.remove();
  list.replaceChildren(...[...list.children, message].slice(-MOST));
}
