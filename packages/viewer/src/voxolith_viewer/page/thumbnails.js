// Small pictures, which are asked for a few at a time as they come into sight.

import { ask } from "./api.js";
import { element } from "./dom.js";

// A browser opens six connections to a host, and the model's own requests must not wait for one.
const AT_ONCE = 2;

const queries = new WeakMap();
const inSight = new Set();
const loading = new Map();
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) inSight.add(target);
      else {
        inSight.delete(target);
        loading.get(target)?.abort();
      }
    }
    loadMore();
  },
  { scrollMargin: "200px" },
);
let onProgress = () => {};

/** Have `listener` told how far a slow picture has come, and with no text when one is done. */
export function watchThumbnails(listener) {
  onProgress = listener;
}

/** Make a frame that will hold a design's picture. */
export function thumbnail(query) {
  const frame = element("span", { className: "thumbnail waiting" });
  redraw(frame, query);
  return frame;
}

/** Give a frame another design. It keeps its old picture until the new one is there. */
export function redraw(frame, query) {
  forget(frame);
  queries.set(frame, query);
  frame.classList.add("waiting");
  observer.observe(frame);
}

export function forget(frame) {
  observer.unobserve(frame);
  inSight.delete(frame);
  loading.get(frame)?.abort();
}

function loadMore() {
  for (const frame of inSight) if (loading.size < AT_ONCE && !loading.has(frame)) load(frame);
}

async function load(frame) {
  const controller = new AbortController();
  loading.set(frame, controller);
  const answer = await ask("thumbnail", queries.get(frame), { signal: controller.signal, onProgress }).catch((error) => ({ error }));
  loading.delete(frame);
  if (!controller.signal.aborted) {
    forget(frame);
    hang(frame, answer);
  }
  onProgress("");
  loadMore();
}

function hang(frame, { file, error }) {
  frame.classList.remove("waiting");
  frame.title = error?.message ?? "";
  if (error) return frame.replaceChildren("No picture");
  const image = element("img", { alt: "", src: URL.createObjectURL(file), draggable: false });
  image.onload = () => URL.revokeObjectURL(image.src);
  frame.replaceChildren(image);
}
