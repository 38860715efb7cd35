// The view, as the part of the page's address after the #.

// Without an hour, a world shows at its own.
export const DEFAULTS = { hour: undefined, haze: 1, fov: 65 };

const LIMITS = { hour: [5, 19], haze: [0, 5], fov: [15, 110], quality: [0.25, 2] };
const COUNTS = { at: [2, 3], look: [2] };

/** Reads `at` (x,z on the ground, or x,y,z of the eye), `look` (yaw,pitch), `fly`, and settings. It skips nonsense. */
export function readAddress(hash = location.hash) {
  const [given, view] = [new URLSearchParams(hash.slice(1)), { ...DEFAULTS }];
  const numbers = (key) => (given.get(key) ?? "").split(",").map(parseFloat);
  for (const [key, [least, most]] of Object.entries(LIMITS)) {
    const [value] = numbers(key);
    if (value >= least && value <= most) view[key] = value;
  }
  for (const [key, counts] of Object.entries(COUNTS)) {
    if (counts.includes(numbers(key).length) && numbers(key).every(Number.isFinite)) view[key] = numbers(key);
  }
  return { ...view, fly: given.has("fly") };
}

/** Gives the part of an address from its #, which is empty if a view has nothing to say. */
export function addressOf({ fly, ...view }) {
  const written = (value) => [value].flat().map((part) => Number(part.toFixed(2)));
  const changed = Object.entries(view).filter(([key, value]) => value !== undefined && value !== DEFAULTS[key]);
  const parts = [...changed.map(([key, value]) => `${key}=${written(value)}`), ...(fly ? ["fly"] : [])];
  return parts.length ? `#${parts.join("&")}` : "";
}

/** The window sends a `viewchange` event, for a page that has this one in a frame. */
export function writeAddress(view) {
  const hash = addressOf(view);
  if (hash === location.hash) return;
  history.replaceState(null, "", hash);
  dispatchEvent(new Event("viewchange"));
}
