"""The control panel. It displays a request, and turns what a user does into an edit of it."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Protocol

import viser

import voxolith_engine as vx

from ._controls import Swatches, add_parameters, on_edit, set_value
from ._downloads import SUFFIXES
from ._readout import about_html, code_html
from ._request import Request, generator_of, scales_of
from ._server import in_order

Edit = Callable[[Request], Request]
_Source = vx.Generator[Any] | vx.Entity | vx.State
"""What the first dropdown offers: a generator, or the file or the species that the viewer opened on."""

# The places of the panel's parts, since two of them are made again for each preset.
_CHOICES, _BUTTONS, _SHARE, _PARAMETERS, _COLORS = range(1_000_000, 1_000_005)
_OWN_SPECIES = "(your species)"


class Owner(Protocol):
    """Whoever holds the request."""

    def tune(self, edit: Edit) -> None:
        """Change a setting of the model that is shown."""

    def open(self, edit: Edit) -> None:
        """Turn to another model."""

    def frame(self) -> None:
        """Bring the whole model into view."""

    def download(self, client: viser.ClientHandle, suffix: str, *, solid: bool) -> None:
        """Send a browser a file."""


class Panel:
    """The controls. It is used on the server's thread."""

    def __init__(
        self, gui: viser.GuiApi, owner: Owner, generators: Mapping[str, vx.Generator[Any]], first: Request
    ) -> None:
        self._gui, self._owner = gui, owner
        self._sources = _label_sources(generators, first.subject)
        self._remade: list[viser.GuiFolderHandle] = []
        self._seed: viser.GuiNumberHandle[int] | None = None
        fit = gui.add_button("Fit to view", icon=viser.Icon.FOCUS_CENTERED, color="gray", order=_BUTTONS)
        fit.on_click(in_order(lambda _: owner.frame()))
        with gui.add_folder("Share code and files", order=_SHARE):
            self._code = gui.add_html("")
            self._paste = gui.add_text("Paste a code", "", hint="Open the model that a share code holds.")
            on_edit(self._paste, self._open_code)
            self._add_downloads()
        with gui.add_folder("Colours", order=_COLORS) as folder:
            reset = gui.add_button("Reset colours", color="gray", order=vx.MAX_ROLES)
        reset.on_click(in_order(lambda _: owner.tune(lambda request: replace(request, colors={}))))
        self.swatches = Swatches(gui, folder, self._set_color)

    def rebuild(self, request: Request) -> None:
        """Make the controls for a request's generator and preset."""
        gui, subject = self._gui, request.subject
        for folder in self._remade:
            folder.remove()
        set_value(self._paste, "")
        self._seed = None
        self._remade = [gui.add_folder(None, order=_CHOICES), gui.add_folder(None, order=_PARAMETERS)]
        with self._remade[0]:
            self._add_source(subject)
            if isinstance(subject, vx.State):
                self._add_choices(subject, request.scale)
            elif code := subject.code:
                again = gui.add_button("Tune from its share code", icon=viser.Icon.ADJUSTMENTS)
                again.on_click(in_order(lambda _: self._open_code(code)))
        if isinstance(subject, vx.State):
            with self._remade[1]:
                add_parameters(gui, generator_of(subject).params, subject.values, self._set_value)

    def show_code(self, request: Request) -> None:
        """Display a request's share code."""
        self._code.content = code_html(request.code)

    def _add_source(self, subject: vx.State | vx.Entity) -> None:
        label, source = next(pair for pair in self._sources.items() if _is_source_of(pair[1], subject))
        on_edit(self._gui.add_dropdown("Generator", list(self._sources), initial_value=label), self._open_source)
        if isinstance(source, vx.Generator):
            self._gui.add_html(about_html(source.description))
        if isinstance(subject, vx.State) and (remark := _species_and_height(subject)):
            self._gui.add_html(about_html(remark))

    def _add_choices(self, state: vx.State, scale: float | None) -> None:
        gui, tune = self._gui, self._owner.tune
        names = [*([_OWN_SPECIES] if state.species else []), *generator_of(state).presets]
        presets = gui.add_dropdown("Preset", names, initial_value=_OWN_SPECIES if state.species else state.preset)
        on_edit(presets, lambda name: None if name == _OWN_SPECIES else self._open_preset(state.generator, name))
        scales = {_scale_label(other, state): other for other in (*scales_of(state, scale), None)}
        chosen = gui.add_dropdown("Scale", list(scales), initial_value=_scale_label(scale, state))
        on_edit(chosen, lambda label: tune(lambda request: replace(request, scale=scales[label])))
        self._seed = gui.add_number("Seed", state.seed, step=1, hint=f"Which individual, from 1 to {vx.MAX_SEED}.")
        on_edit(self._seed, self._set_seed)
        gui.add_button("New seed", icon=viser.Icon.DICE_5).on_click(in_order(lambda _: self._draw_seed(state)))

    def _add_downloads(self) -> None:
        buttons = self._gui.add_button_group("Download", SUFFIXES)
        hint = "Fill the file's model, which at a fine scale is otherwise a hollow shell."
        solid = self._gui.add_checkbox("Solid", False, hint=hint)
        buttons.on_click(in_order(lambda event: self._owner.download(event.client, buttons.value, solid=solid.value)))

    def _open_source(self, label: str) -> None:
        source = self._sources[label]
        if isinstance(source, vx.Entity):
            self._owner.open(lambda _: Request(source, source.model.voxels_per_metre))
        elif isinstance(source, vx.State):
            self._owner.open(lambda _: Request(source))
        else:
            self._open_preset(source.id, source.default_preset, keep_scale=False)

    def _open_preset(self, generator_id: str, preset: str, *, keep_scale: bool = True) -> None:
        def edit(request: Request) -> Request:
            seed = request.subject.seed if isinstance(request.subject, vx.State) else 1
            state = vx.resolve(vx.State(generator_id, preset, seed, {}))
            # A scale that suits a pebble could make a tree that takes a long while.
            return request.turned_to(state) if keep_scale else Request(state)

        self._owner.open(edit)

    def _open_code(self, code: str) -> None:
        if code.strip():
            self._owner.open(lambda request: request.turned_to(vx.decode(code)))
        else:
            self._owner.tune(lambda request: request)  # which takes away the complaint about what stood there

    def _draw_seed(self, state: vx.State) -> None:
        seed = vx.resolve(f"{state.generator}:{state.preset}").seed
        if self._seed:
            set_value(self._seed, seed)
        self._set_seed(seed)

    def _set_seed(self, seed: int) -> None:
        self._owner.tune(lambda request: request.changed(seed=seed))

    def _set_value(self, path: str, value: vx.Value) -> None:
        self._owner.tune(lambda request: request.changed(values={path: value}))

    def _set_color(self, role_id: str, color: str) -> None:
        self._owner.tune(lambda request: replace(request, colors={**request.colors, role_id: vx.rgb(color)}))


def _label_sources(generators: Mapping[str, vx.Generator[Any]], first: vx.State | vx.Entity) -> dict[str, _Source]:
    """Give what can be picked, by labels that differ: what the viewer opened on, and the generators."""
    sources: dict[str, _Source] = {}
    if isinstance(first, vx.Entity):
        sources[f"File: {first.id}"] = first
    elif first.species:
        sources[f"Species: {first.species.get('name', first.preset)}"] = first
    uses = Counter([*sources, *(generator.name for generator in generators.values())])
    for generator in sorted(generators.values(), key=lambda generator: generator.name):
        sources[generator.name if uses[generator.name] == 1 else f"{generator.name} ({generator.id})"] = generator
    return sources


def _is_source_of(source: _Source, subject: vx.State | vx.Entity) -> bool:
    if isinstance(subject, vx.Entity):
        return source is subject
    if isinstance(source, vx.State):
        return (source.generator, source.species) == (subject.generator, subject.species)
    return source is generator_of(subject)


def _species_and_height(state: vx.State) -> str:
    """Say what a state holds that no control shows."""
    facts = [f"Species: {state.species.get('name', state.preset)}."] if state.species else []
    if state.height:
        facts.append("Life size." if state.height == "life" else f"{state.height:g} m tall.")
    return " ".join(facts)


def _scale_label(scale: float | None, state: vx.State) -> str:
    if scale is None:
        return "Native grid" if state.height else _scale_label(vx.NATIVE_SCALE, state)
    return f"{scale:g} voxel{'' if scale == 1 else 's'} per metre"
