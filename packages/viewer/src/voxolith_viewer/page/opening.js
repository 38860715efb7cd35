// Ways in from outside: a share code that is pasted or typed, and a file that is picked or dropped.

import { ask } from "./api.js";
import { byId, takesText } from "./dom.js";
import { openFile } from "./files.js";
import { clearMessages, showError } from "./messages.js";

const ADDRESS = /^[^?]*\/view\?([^#]+)(#.+)?/;

const unwrapped = (text) => text.replace(/\s/g, "");
// A failure is not worth a message here: Enter would report it.
const judge = (code) => ask("whole", { code }).then(({ facts }) => facts, () => ({}));

export function acceptCodes(editor) {
  const [field, search] = [byId("paste"), byId("search")];
  const typed = () => unwrapped(field.value);
  const open = (text) => {
    const address = ADDRESS.exec(text);
    if (address) editor.open(Object.fromEntries(new URLSearchParams(address[1])), { view: address[2] });
    else if (text) editor.edit({ paste: text });
  };
  const submit = async () => {
    const text = typed();
    delete field.dataset.typing;
    await editor.settled();
    // Enter often follows a code that has opened by itself. Opening it again would wipe out the notes on it.
    if (editor.design?.address.code !== text) open(text);
    await editor.settled();
    if (isOpen() && document.activeElement === field) field.select(); // so that the next code replaces it
  };
  const isOpen = () => typed() === editor.design?.code;
  const replaceWith = (event, text) => {
    event.preventDefault();
    field.value = text;
    submit();
  };
  field.addEventListener("keydown", ({ key }) => key === "Enter" && submit());
  field.addEventListener("focus", () => field.select());
  field.addEventListener("blur", () => isOpen() && (field.value = ""));
  field.addEventListener("drop", (event) => event.dataTransfer.files.length || replaceWith(event, event.dataTransfer.getData("text")));
  field.addEventListener("input", async () => {
    field.dataset.typing = "";
    const text = typed();
    if ((await judge(text)).isWhole && typed() === text) submit();
  });
  document.addEventListener("paste", async (event) => {
    const text = unwrapped(event.clipboardData.getData("text"));
    const target = document.activeElement;
    if (target === field) return replaceWith(event, text);
    if (target === search) {
      // It has the focus from the start, and no search is a code.
      if (!ADDRESS.test(text) && !(await judge(text)).isCode) return;
      search.value = "";
      search.dispatchEvent(new Event("input"));
    } else if (takesText(target) && !/[a-z].*[a-z]/i.test(text)) return; // a number, in a field for one
    event.preventDefault();
    open(text);
  });
}

export function acceptFiles(editor) {
  const [picker, veil] = [byId("file"), byId("drop")];
  const open = async ([file, ...others]) => {
    if (!file) return;
    clearMessages();
    try {
      const { address, notes } = await openFile(file);
      editor.open(address, { notes: others.length ? [...notes, `Of those files, only ${file.name} was opened.`] : notes });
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
