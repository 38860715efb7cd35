"""Controls made from a generator's declarations: one for each parameter, and one for each role's colour."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import viser

import voxolith_engine as vx

from ._server import in_order

_DEFAULT_STEPS = 1000  # of a number that declares no step, as in share codes


def on_edit(control: Any, action: Callable[[Any], None]) -> None:
    """Call `action` with each value that a user gives a control. viser also reports those that the page sets."""
    control.on_update(in_order(lambda event: action(event.target.value) if event.client else None))


def set_value(control: Any, value: object) -> None:
    """Have a control display a value. To mypy, viser's `value` looks read-only."""
    control.value = value


def add_parameters(
    gui: viser.GuiApi,
    specs: Sequence[vx.ParamSpec],
    values: Mapping[str, vx.Value],
    on_change: Callable[[str, vx.Value], None],
) -> None:
    """Add a folder of controls for each group, in the order in which the groups first appear."""
    for group in dict.fromkeys(spec.group for spec in specs):
        with gui.add_folder(group):
            for spec in specs:
                if spec.group == group:
                    on_edit(_add_parameter(gui, spec, values[spec.path]), partial(on_change, spec.path))


def _add_parameter(gui: viser.GuiApi, spec: vx.ParamSpec, value: Any) -> Any:
    hint = f"{spec.help} ({spec.path})" if spec.help else spec.path
    if spec.kind == "bool":
        return gui.add_checkbox(spec.label, value, hint=hint)
    if spec.kind == "enum":
        return gui.add_dropdown(spec.label, spec.options, initial_value=value, hint=hint)
    low, high = spec.min or 0, spec.max or 0
    step = 1 if spec.kind == "int" else spec.step or (high - low) / _DEFAULT_STEPS or 1
    return gui.add_slider(spec.label, low, high, step, value, hint=hint)


class Swatches:
    """A colour picker for each role that the model holds."""

    def __init__(self, gui: viser.GuiApi, folder: viser.GuiFolderHandle, on_change: Callable[[str, str], None]) -> None:
        self._gui, self._folder, self._on_change = gui, folder, on_change
        self._pickers: dict[tuple[str, str], viser.GuiRgbHandle] = {}

    def show(self, roles: Sequence[vx.Role], counts: Mapping[str, int]) -> None:
        """Match the pickers to a model. Those that stay are not made again, as one may be in use."""
        wanted = {(role.id, role.name): (place, role) for place, role in enumerate(roles) if counts[role.id]}
        for key in self._pickers.keys() - wanted.keys():
            self._pickers.pop(key).remove()
        for key, (place, role) in wanted.items():
            red, green, blue = (round(255 * part) for part in role.color)
            if key not in self._pickers:
                with self._folder:
                    self._pickers[key] = self._gui.add_rgb(role.name, (red, green, blue), hint=role.id)
                on_edit(self._pickers[key], partial(self._pick, role.id))
            self._pickers[key].order = place
            set_value(self._pickers[key], (red, green, blue))

    def _pick(self, role_id: str, color: tuple[int, int, int]) -> None:
        self._on_change(role_id, "#" + "".join(f"{part:02x}" for part in color))
