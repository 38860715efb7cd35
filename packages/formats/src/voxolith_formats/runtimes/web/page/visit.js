// A visit to a world: the walker, the page's buttons, and the address that holds the view.

import * as THREE from "three";
import { DEFAULTS, readAddress, writeAddress } from "./address.js";
import { Controls } from "./controls.js";
import { Pace } from "./pace.js";
import { EYE_HEIGHT, Walker } from "./walker.js";

const { clamp, degToRad, radToDeg, euclideanModulo } = THREE.MathUtils;

const LONGEST_STEP = 0.25; // seconds
const ADDRESS_EVERY = 500; // milliseconds

const [flyButton, pictureButton, settings] = ["fly", "picture", "settings"].map((id) => document.getElementById(id));

export class Visit {
  pace = new Pace();

  #say;
  #controls;
  #view;
  #lastFrame;
  #isSaving = false;

  /** `say` shows a message. */
  constructor(stage, say) {
    [this.stage, this.walker, this.#say] = [stage, new Walker(stage.world), say];
    const commands = { KeyF: () => this.#fly(!this.walker.isFlying), KeyP: () => this.#frame(settings.hidden) };
    this.#controls = new Controls(stage.renderer.domElement, (...angles) => this.#turn(...angles), commands);
    for (const [button, command] of [[flyButton, commands.KeyF], [pictureButton, commands.KeyP]]) {
      button.addEventListener("click", (event) => {
        command();
        if (event.detail) stage.renderer.domElement.focus(); // or Space would press it again
      });
    }
    settings.addEventListener("input", ({ target }) => {
      if (target.name in DEFAULTS) this.#view[target.name] = target.valueAsNumber;
    });
    settings.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save();
    });
    // After a slow frame, the old view may have been noted over the new address by now.
    addEventListener("hashchange", ({ newURL }) => this.#goTo(readAddress(new URL(newURL).hash)));
    this.#goTo(readAddress());
    setInterval(() => this.#noteView(), ADDRESS_EVERY);
  }

  step(milliseconds) {
    const [seconds, { wish, isHurrying }] = [(milliseconds - (this.#lastFrame ?? milliseconds)) / 1000, this.#controls];
    this.#lastFrame = milliseconds;
    if (this.#isSaving) return;
    if (wish.length()) document.body.classList.add("has-moved");
    this.pace.note(seconds);
    // Until the bridge that it may stand on has come, it stays as it is.
    if (wish.length() || !this.stage.world.isLoading) this.walker.move(wish, isHurrying, Math.min(seconds, LONGEST_STEP));
    this.stage.draw(this.walker, { ...this.#view, quality: this.#view.quality ?? this.pace.quality }, this.#screenSize());
  }

  #screenSize() {
    const [width, height] = settings.hidden ? [innerWidth, innerHeight] : this.#pictureSize();
    const scale = Math.min(innerWidth / width, innerHeight / height) * (this.#view.quality ? 1 : this.pace.pixelRatio);
    return [width, height].map((side) => Math.max(Math.round(side * scale), 1));
  }

  #pictureSize() {
    return settings.elements.size.value.split("x").map(Number);
  }

  #goTo({ at, look, fly, ...view }) {
    const { world } = this.stage;
    const points = Object.values(world.paths)[0]?.points;
    const place = at ?? points?.[0] ?? Object.values(world.sites)[0]?.position ?? world.middle;
    this.walker.standAt(place[0], place.at(-1));
    if (at?.length === 3) this.walker.feet.y = at[1] - EYE_HEIGHT;
    const ahead = (!at && points?.[Math.min(20, points.length - 1)]) || world.middle;
    const toward = radToDeg(Math.atan2(place[0] - ahead[0], place.at(-1) - ahead.at(-1)));
    this.walker.look.set(0, 0, 0);
    this.#turn(...(look ?? [toward, 0]).map(degToRad));
    this.#fly(fly);
    this.#view = view;
    for (const key in DEFAULTS) settings.elements[key].value = view[key] ?? world.sky[key];
  }

  #noteView() {
    const { feet, look, isFlying } = this.walker;
    const angles = [euclideanModulo(radToDeg(look.y), 360), radToDeg(look.x)];
    writeAddress({ at: [feet.x, feet.y + EYE_HEIGHT, feet.z], look: angles, ...this.#view, fly: isFlying });
  }

  #turn(yaw, pitch) {
    const { look } = this.walker;
    if (!this.#isSaving) look.set(clamp(look.x + pitch, -1.55, 1.55), look.y + yaw, 0);
  }

  #fly(isFlying) {
    this.walker.isFlying = isFlying;
    flyButton.setAttribute("aria-pressed", isFlying);
  }

  // In picture mode the screen has the picture's shape, and the camera goes anywhere.
  #frame(isOn) {
    settings.hidden = this.#controls.takesMouse = !isOn;
    pictureButton.setAttribute("aria-pressed", isOn);
    if (!isOn) return;
    document.exitPointerLock?.();
    this.#fly(true);
  }

  async #save() {
    const { world } = this.stage;
    this.#isSaving = settings.elements.save.disabled = true;
    this.#say("Drawing the picture…");
    try {
      const href = URL.createObjectURL(await this.stage.picture(this.walker, this.#view, this.#pictureSize()));
      Object.assign(document.createElement("a"), { href, download: `${document.title}-${world.seed}.png` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      this.#say("");
    } catch (error) {
      this.#say(`The picture could not be drawn: ${error.message}`);
    }
    this.#isSaving = settings.elements.save.disabled = false;
  }
}
