// One row of the panel for each kind of control. A row is made once, and then shown newer descriptions of itself.

import { capitalized, element, icon } from "./dom.js";

const SLIDER_STEPS = 200; // for a parameter that declares no step
const NEW_SEEDS = 999_999; // short enough to read out
const CUSTOM = "custom";

export const isChanged = (control) => "base" in control && control.value !== control.base;

/** Give the edit that puts a control back. A colour may stand for several roles. */
export const resetOf = ({ key, base, roles }) =>
  roles ? Object.fromEntries(roles.map((role) => [`color.${role}`, null])) : { [key]: base };

export const newSeed = () => 1 + Math.floor(Math.random() * NEW_SEEDS);

/**
 * Make a control's row, and give its `element` and `show(control, actual)`. `edit(changes, gesture)` is called with
 * what the user sets, and `actual` is what a choice such as "life size" came to.
 */
export function makeRow(first, edit) {
  let control = first;
  const id = `control-${control.key}`;
  const { inputs, show } = KINDS[control.kind](control, (value, gesture) => edit({ [control.key]: value }, gesture));
  inputs[0].id = id;
  inputs[0].ariaDescription = control.help;
  const reset = element("button", { className: "reset", ariaLabel: `Reset ${control.label}` }, icon("reset"));
  reset.onclick = () => {
    inputs[0].focus(); // the button is about to go
    edit(resetOf(control));
  };
  const name = element("span", { className: "name" }, element("label", { htmlFor: id }, control.label), reset);
  const row = element("div", { className: `control ${control.kind}` }, name, ...inputs);
  row.dataset.help = control.help;
  return {
    element: row,
    show(newer, actual) {
      control = newer;
      row.classList.toggle("changed", isChanged(control));
      reset.hidden = !isChanged(control);
      reset.title = `Reset to ${control.options?.find(([value]) => value === control.base)?.[1] ?? control.base}`;
      show(control, actual);
    },
  };
}

/** Have an input set its value while it moves. All from one press to its release is one gesture. */
function whileMoving(input, set) {
  let gesture = {};
  let isKeyDown = false;
  input.addEventListener("input", () => set(input.value, gesture));
  input.addEventListener("keydown", () => (isKeyDown = input.type === "range"));
  input.addEventListener("change", () => isKeyDown || (gesture = {}));
  for (const end of ["keyup", "blur"]) input.addEventListener(end, () => ([gesture, isKeyDown] = [{}, false]));
}

/** Make a field for a number. It sets its value on Enter or on leaving, and is not overwritten before that. */
function numberField(properties, set) {
  const field = element("input", { type: "number", step: "any", ...properties });
  let shown = "";
  field.addEventListener("input", () => (field.dataset.typing = ""));
  field.addEventListener("change", () => {
    delete field.dataset.typing;
    if (field.value === "") field.value = shown;
    else set(field.value);
  });
  field.addEventListener("blur", () => delete field.dataset.typing);
  const showValue = (value) => {
    shown = value;
    if (!("typing" in field.dataset)) field.value = value;
  };
  return [field, showValue];
}

function showOptions(select, options, value) {
  if (select.dataset.options !== JSON.stringify(options)) {
    select.dataset.options = JSON.stringify(options);
    select.replaceChildren(...options.map(([key, text]) => element("option", { value: key }, capitalized(text))));
  }
  select.value = value;
}

function slider({ label, kind, min, max, step, isSlow }, set) {
  const rounded = (text) => String(Number(Number(text).toPrecision(12)));
  step ??= kind === "int" ? 1 : 10 ** Math.floor(Math.log10((max - min) / SLIDER_STEPS || 1));
  const range = element("input", { type: "range", min, max, step });
  const [field, showValue] = numberField({ min, max, step, ariaLabel: `${label}, as a number` }, set);
  const fill = () => range.style.setProperty("--filled", (range.value - min) / (max - min || 1));
  range.addEventListener("input", () => (fill(), showValue(range.value)));
  if (isSlow) range.addEventListener("change", () => set(range.value));
  else whileMoving(range, (value, gesture) => set(rounded(value), gesture));
  return {
    inputs: [range, field],
    show({ value }) {
      if (!range.matches(":active")) range.value = value;
      fill();
      showValue(value);
    },
  };
}

function menu(_, set) {
  const select = element("select", { onchange: () => set(select.value) });
  return { inputs: [select], show: ({ options, value }) => showOptions(select, options, value) };
}

function toggle(_, set) {
  const box = element("input", { type: "checkbox", onchange: () => set(box.checked) });
  return { inputs: [box], show: ({ value }) => (box.checked = value) };
}

function seed({ max }, set) {
  const [field, showValue] = numberField({ min: 1, max, step: 1 }, set);
  const button = element("button", { title: "New seed (N)", onclick: () => set(newSeed()) }, icon("dice"), "New seed");
  return { inputs: [field, button], show: ({ value }) => showValue(value) };
}

/** A menu of the usual amounts, beside a field for any other. */
function amount({ unit }, set) {
  const [field, showValue] = numberField({ min: 0, ariaLabel: unit, title: unit }, set);
  const select = element("select", { onchange: () => (select.value === CUSTOM ? field.focus() : set(select.value)) });
  return {
    inputs: [select, field],
    show({ options, value }, actual) {
      const isUsual = options.some(([key]) => key === value);
      showOptions(select, [...options, [CUSTOM, isUsual ? "Other…" : unit]], isUsual ? value : CUSTOM);
      showValue(Number.isNaN(Number(value)) ? "" : value);
      field.placeholder = actual ?? "";
    },
  };
}

function color(_, set) {
  const picker = element("input", { type: "color" });
  whileMoving(picker, set);
  return { inputs: [picker], show: ({ value }) => picker.value === value || (picker.value = value) };
}

const KINDS = { int: slider, number: slider, enum: menu, bool: toggle, seed, amount, color };
