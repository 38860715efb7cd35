"""Entities: a model together with what is known about it."""

import io
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ._assembly import Assembly, Part
from ._model import Model
from ._roles import Color
from ._shape import Limb

# Named, not imported: the renderer belongs to the toolkit, which the engine does not need.
_RENDERER = "voxolith_genkit.preview:render"
_NOTEBOOK_PIXELS = 400


@dataclass(frozen=True, eq=False)
class Entity:
    """What a generator makes and a file holds."""

    id: str
    """A short name: the preset's, or a loaded file's."""
    kind: str
    """What sort of thing it is: `rock`, `tree`, `groundcover`, ..."""
    model: Model
    meta: Mapping[str, Any] = field(default_factory=dict)
    """Where it came from: `generator`, `version`, `preset`, `seed`, and what its generator adds."""
    stats: Mapping[str, Any] = field(default_factory=dict)
    """Its generator's figures about the native design. Like `meta`, they can be written as JSON."""
    code: str | None = None
    """The share code that rebuilds it, or `None` when no code can."""
    limbs: tuple[Limb, ...] = field(default=(), kw_only=True, repr=False)
    """The trunk and main limbs of a woody plant, each stem from its base to its tip. Other things have none."""
    assembly: Assembly | None = field(default=None, kw_only=True, repr=False)
    """The objects and layers of the artist's file that it was read from. Read the objects through `parts`."""
    attachments: Mapping[str, bytes] = field(default_factory=dict, kw_only=True, repr=False)
    """What a file format keeps in order to write it back, by the format's name: the rest of a `.vox` palette."""

    @property
    def parts(self) -> tuple[Part, ...]:
        """The objects that make up the model, in its present colours and scale. Once its voxels change, none."""
        return self.assembly.parts_of(self.model) if self.assembly else ()

    def with_colors(self, colors: Mapping[str, Color | str]) -> "Entity":
        """Restyle roles, given as `{id: "#rrggbb"}`, without generating again."""
        return replace(self, model=self.model.with_colors(colors))

    def _repr_png_(self) -> bytes | None:
        """Give a notebook a picture, if the toolkit is installed to draw one."""
        try:
            render = pkgutil.resolve_name(_RENDERER)
        except ModuleNotFoundError:
            return None
        png = io.BytesIO()
        render(self, width=_NOTEBOOK_PIXELS, height=_NOTEBOOK_PIXELS).save(png, "PNG")
        return png.getvalue()
