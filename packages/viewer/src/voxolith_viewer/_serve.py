"""Running the viewer, from checking what it is asked to show until it stops."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import voxolith_engine as vx

from ._address import read_generated
from ._api import Api
from ._app import make_app
from ._design import Design, Generated, Opened
from ._individual import individual_in
from ._jobs import Jobs
from ._notes import noting_warnings, taking_notes
from ._server import listen
from ._uploads import Uploads

Subject = str | os.PathLike[str] | vx.State | vx.Entity
Colors = Mapping[str, vx.Color | str]


@contextmanager
def serve(
    subject: Subject | None = None,
    *,
    voxels_per_metre: float | None = None,
    colors: Colors | None = None,
    port: int | None = None,
    memory_budget: float = vx.DEFAULT_MEMORY_BUDGET,
) -> Iterator[str]:
    """Serve the viewer on loopback inside the `with` block, and give its address.

    It opens on `subject`: a preset, a generator's id, a species file, a share code, a `State`, or an entity to
    show as it is. The default is the gallery or, with a scale or colours, the first installed generator.
    `voxels_per_metre`, `colors` (by role id) and `memory_budget` are as for generating. `port` 0 takes any free
    port, and no port the first free one from 8080.
    """
    uploads = Uploads(memory_budget)
    with noting_warnings():
        with taking_notes() as remarks, vx.limit_memory(memory_budget):
            first = _first_design(subject, voxels_per_metre, {} if colors is None else colors, uploads)
        with closing(Jobs()) as jobs, listen(make_app(Api(uploads, jobs, memory_budget, remarks), first), port) as url:
            yield url


def _first_design(subject: Subject | None, scale: float | None, colors: Colors, uploads: Uploads) -> Design | None:
    """Check what the viewer is to open on."""
    generators = vx.generators()
    if isinstance(subject, vx.Entity):
        if scale not in (None, subject.model.voxels_per_metre):
            raise vx.VoxolithError(f"{subject.id!r} is a finished model, so its scale cannot be chosen.")
        return Opened(uploads.keep(subject), subject, _hex_colors(subject.model.roles, colors))
    if subject is None and not generators:
        raise vx.VoxolithError("No generator is installed, so there is only a model file to view. Name one.")
    if subject is None and scale is None and not colors:
        return None
    state = vx.resolve(next(iter(generators)) if subject is None else subject)
    individual = _individual_of(subject)
    design = read_generated({"code": vx.encode(state), **individual}) if individual else Generated(state)
    generator = design.generator
    scale = design.scale if scale is None else vx.check_scale(generator, scale, state)
    return replace(design, scale=scale, colors=_hex_colors(generator.roles, colors))


def _individual_of(subject: Subject | None) -> dict[str, str]:
    name = os.fspath(subject).strip() if isinstance(subject, (str, os.PathLike)) else ""
    return individual_in(Path(name).read_bytes()) if name.lower().endswith(".toml") else {}


def _hex_colors(roles: Sequence[vx.Role], colors: Colors) -> dict[str, str]:
    return {role.id: vx.hex_color(role.color) for role in vx.recolor(roles, colors) if role.id in colors}
