// The keys that work anywhere on the page.

import { newSeed } from "./controls.js";
import { byId, takesText } from "./dom.js";

export function acceptShortcuts(editor) {
  const inStudio = {
    n: () => editor.design?.seed !== undefined && editor.edit({ seed: newSeed() }),
    f: () => byId("fit").click(),
    "/": () => document.querySelector(".brand").click(),
  };
  const inGallery = { "/": () => byId("search").focus() };
  addEventListener("keydown", (event) => {
    if (event.altKey || byId("downloads").open) return;
    const [key, { target }] = [event.key?.toLowerCase(), event];
    let act;
    if (event.ctrlKey || event.metaKey) {
      // Text that is being typed has the browser's own undo.
      const isTyping = target === byId("search") ? target.value !== "" : "typing" in (target.dataset ?? {});
      const button = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key];
      if (button && !isTyping) act = () => byId(button).click();
    } else if (!takesText(target) && !target.matches?.("select")) {
      act = (byId("studio").hidden ? inGallery : inStudio)[key];
    }
    if (!act) return;
    event.preventDefault();
    act();
  });
}
