// The tab's history. It is also the list of undos, so Undo and Back agree, and both outlast a reload.

const LAST_STEP = "last-step";

const recordedStep = () => history.state?.step ?? 0;
let step = recordedStep();

export const urlOf = (address) => `/view?${new URLSearchParams(address)}`;
export const currentQuery = () => Object.fromEntries(new URLSearchParams(location.search));
export const canGoBack = () => step > 0;
export const canGoOn = () => step < Number(sessionStorage.getItem(LAST_STEP));

export function push(url) {
  step = recordedStep() + 1;
  history.pushState({ step }, "", url);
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
  if (!history.state) {
    replace(location.href);
    sessionStorage.setItem(LAST_STEP, 0);
  }
  addEventListener("popstate", () => {
    step = recordedStep();
    arrive();
  });
  arrive();
}
