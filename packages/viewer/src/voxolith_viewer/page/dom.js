// Making elements. Every string becomes text and never markup, whichever file or generator it came from.

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  dice: "M6 4h12a2 2 0 012 2v12a2 2 0 01-2 2H6a2 2 0 01-2-2V6a2 2 0 012-2zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1M15.5 8.5h.1M8.5 15.5h.1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  folder: "M3 6h6l2 2h10v11H3z",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  heading: "M12 3l7 17-7-4-7 4z",
  next: "M9 6l6 6-6 6",
  person: "M12 3a2 2 0 100 4 2 2 0 000-4zM8 15v-5h8v5M10 14v7M14 14v7",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 000 10h3",
  reset: "M4 4v5h5M4.5 9A8 8 0 114 13",
  seeds: "M12 21v-9M12 14c-5 0-7-3-7-7 5 0 7 3 7 7zM12 11c0-4 2-7 7-7 0 4-2 7-7 7",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 010 10h-3",
  walk: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM12 9a3 3 0 100 6 3 3 0 000-6z",
  wind: "M3 9h10a2.5 2.5 0 10-2.5-2.5M3 13h15a3 3 0 11-3 3M3 17h7",
};

export const byId = (id) => document.getElementById(id);

/** Make an element with some of its properties. Children that are null are left out. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child != null));
  return made;
}

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  path.setAttribute("d", ICONS[name]);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = "true";
  svg.append(path);
  return svg;
}

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Tell whether keys that are pressed in an element are meant as text. */
export const takesText = (target) => target.matches?.("input:is([type=text], [type=search], [type=number])") ?? false;

/** Have a button copy an element's text. Where the browser refuses that, the text is selected instead. */
export function copyOnClick(button, source) {
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.classList.add("copied");
      setTimeout(() => button.classList.remove("copied"), 1500);
    } catch {
      getSelection().selectAllChildren(source);
    }
  });
}
