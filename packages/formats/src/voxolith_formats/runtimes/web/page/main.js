// The page: a world to walk in.

import { Stage } from "./stage.js";
import { Visit } from "./visit.js";

const ERROR_SHOWN = 6000; // milliseconds

const [canvas, status] = ["view", "status"].map((id) => document.getElementById(id));

function say(text) {
  status.textContent = text;
}

async function start() {
  say("Loading the land…");
  const stage = await Stage.create(canvas);
  let clearing;
  stage.world.addEventListener("error", ({ error }) => {
    say(`Some of the world is missing, and will be tried again. ${error.message}`);
    clearTimeout(clearing);
    clearing = setTimeout(() => say(""), ERROR_SHOWN);
  });
  const started = new Visit(stage, say);
  stage.renderer.setAnimationLoop((milliseconds) => started.step(milliseconds));
  say("");
  return started;
}

/** For scripts, as in `(await import("./page/main.js")).visit.walker`. */
export const visit = await start().catch((error) => say(`The world cannot be shown. ${error.message}`));
