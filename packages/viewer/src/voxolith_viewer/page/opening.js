// Ways in from outside: a share code that is pasted or typed, and a file that is picked or dropped.

import { ask } from "./api.js";
import { byId, takesText } from "./dom.js";
import { openFile } from "./files.js";
import { clearMessages, showError } from "./messages.js";

// A failure is not worth a message here: Enter would report it.
const isWholeCode = (code) => ask("whole", { code }).then(({ facts }) => facts.isWhole, () => false);

export function acceptCodes(editor) {
  const field = byId("paste");
  const typed = () => field.value.replace(/\s/g, "");
  const open = (text) => {
    const address = /^http:\/\/[^/]+\/view\?(.+)/.exec(text);
    if (address) editor.open(Object.fromEntries(new URLSearchParams(address[1])));
    else if (text) editor.edit({ paste: text });
  };
  let opened = "";
  const submit = async () => {
    delete field.dataset.typing;
    opened = typed();
    await editor.settled();
    // Enter often follows a code that has opened by itself. Opening it again would wipe out the notes on it.
    if (editor.design?.address.code !== opened) open(opened);
  };
  field.addEventListener("keydown", ({ key }) => key === "Enter" && submit());
  field.addEventListener("focus", () => field.select());
  field.addEventListener("blur", () => typed() === opened && opened === editor.design?.code && (field.value = ""));
  field.addEventListener("input", async ({ inputType }) => {
    field.dataset.typing = "";
    if (inputType === "insertFromPaste" || inputType === "insertFromDrop") return submit();
    const text = typed();
    if ((await isWholeCode(text)) && typed() === text) submit();
  });
  document.addEventListener("paste", async ({ target, clipboardData }) => {
    const text = clipboardData.getData("text").replace(/\s/g, "");
    if (!takesText(target)) open(text);
    // The gallery's search has the focus from the start, and no search is a code.
    else if (target === byId("search") && (await isWholeCode(text))) {
      target.value = "";
      target.dispatchEvent(new Event("input"));
      open(text);
    }
  });
}

export function acceptFiles(editor) {
  const [picker, veil] = [byId("file"), byId("drop")];
  const open = async ([file, ...others]) => {
    if (!file) return;
    clearMessages();
    try {
      const { address, notes } = await openFile(file);
      editor.open(address, others.length ? [...notes, `Of those files, only ${file.name} was opened.`] : notes);
    } catch (error) {
      showError(error);
    }
  };
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    open([...picker.files]);
    picker.value = ""; // so that the same file can be picked again
  };
  const onFiles = (name, act) =>
    addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      act(event);
    });
  onFiles("dragover", () => (veil.hidden = false));
  onFiles("dragleave", ({ target }) => target === veil && (veil.hidden = true));
  onFiles("drop", ({ dataTransfer }) => {
    veil.hidden = true;
    open([...dataTransfer.files]);
  });
}
