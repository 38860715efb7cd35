// Starts the page, and shows the gallery or a design as the address says.

import { ask } from "./api.js";
import { byId, icon } from "./dom.js";
import { Editor } from "./editor.js";
import { Gallery } from "./gallery.js";
import * as journey from "./journey.js";
import { clearMessages, showError, showNotes } from "./messages.js";
import { acceptCodes, acceptFiles } from "./opening.js";
import { acceptShortcuts } from "./shortcuts.js";
import { Studio } from "./studio.js";

for (const button of document.querySelectorAll("[data-icon]")) button.prepend(icon(button.dataset.icon));

const isAtDesign = () => location.pathname === "/view";
const gallery = new Gallery();
const editor = new Editor(() => {
  if (!isAtDesign()) return;
  gallery.hide();
  studio.show();
  showSteps();
});
const studio = new Studio(editor);

function showSteps() {
  // Not `disabled`, which would drop the focus at the last step.
  byId("undo").ariaDisabled = !journey.canGoBack();
  byId("redo").ariaDisabled = !journey.canGoOn();
}

function arrive() {
  showSteps();
  studio.closeDialog();
  if (isAtDesign()) return editor.arrive();
  editor.leave();
  clearMessages();
  studio.hide();
  gallery.show();
}

// A plain click on a link stays in this document. With a modifier it opens a tab, as usual.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (link.href !== location.href) journey.push(link.href);
  arrive();
});

for (const [id, direction] of [["undo", -1], ["redo", 1]]) {
  byId(id).onclick = () => editor.settled().then(() => journey.travel(direction));
}
acceptCodes(editor);
acceptFiles(editor);
acceptShortcuts(editor);
journey.follow(arrive);

try {
  const { facts } = await ask("gallery");
  gallery.fill(facts.cards);
  studio.know(facts.cards);
  byId("file").accept = facts.suffixes.join();
  await editor.settled();
  showNotes(facts.notes);
} catch (error) {
  showError(error);
}
