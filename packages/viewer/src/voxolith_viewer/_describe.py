"""All that the page says of a design without generating it."""

from typing import Any

import voxolith_engine as vx

from ._address import write_address
from ._controls import sections_of
from ._design import Design, Land, Opened
from ._formats import formats_of
from ._lands import land_table, land_title


def describe(design: Design) -> dict[str, Any]:
    """Give a design's address, heading, controls and downloads. The camera stays while its `subject` does."""
    return {
        **_heading(design),
        "address": write_address(design),
        "sections": sections_of(design),
        "formats": [one._asdict() for one in formats_of(design).values()],
    }


def _heading(design: Design) -> dict[str, Any]:
    if isinstance(design, Land):
        title, about = land_title(design.name), land_table(design.name)["description"]
        subject = [design.name, design.side]
        return {"kind": design.kind, "title": title, "about": about, "seed": design.seed, "subject": subject}
    if isinstance(design, Opened):
        entity, about = design.entity, "A file, shown as it is."
        return {"kind": "file", "title": entity.id, "about": about, "code": entity.code, "subject": [design.key]}
    state, species = design.state, vx.find_species(design.state)
    return {
        "kind": "generated",
        "title": species.name,
        "about": species.description or design.generator.description,
        "preset": state.preset,
        "seed": state.seed,
        "code": design.code,
        # What the strip of other seeds has in common.
        "family": repr((vx.encode(state, seed=1), design.colors)),
        "subject": [state.generator, state.preset, species.name],
    }
