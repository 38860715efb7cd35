// The tab's history. It is also the list of undos, so Undo and Back agree, and both outlast a reload.

const LAST_STEP = "last-step";

const recordedStep = () => history.state?.step ?? 0;
let step = recordedStep();

export const urlOf = (address) => `/view?${new URLSearchParams(address)}`;
export const currentQuery = () => Object.fromEntries(new URLSearchParams(location.search));
export const canGoBack = () => step > 0;
export const canGoOn = () => step < Number(sessionStorage.getItem(LAST_STEP));

export const push = (url) => number("pushState", recordedStep() + 1, url);

/** Record the newest step. */
function number(method, newest, url) {
  step = newest;
  history[method]({ step }, "", url);
  sessionStorage.setItem(LAST_STEP, step);
}

export function replace(url) {
  history.replaceState({ step: recordedStep() }, "", url);
}

/** Go one step back or on. The count changes at once, so that a held key cannot run out of the viewer. */
export function travel(direction) {
  if (!(direction < 0 ? canGoBack() : canGoOn())) return;
  step += direction;
  history.go(direction);
}

/** Call `arrive` now, and after each move through the history. */
export function follow(arrive) {
  if (!history.state) number("replaceState", 0, location.href);
  addEventListener("popstate", () => {
    // Editing the part from the # by hand makes a step that has no number yet.
    if (history.state) step = recordedStep();
    else number("replaceState", step + 1, location.href);
    arrive();
  });
  arrive();
}
