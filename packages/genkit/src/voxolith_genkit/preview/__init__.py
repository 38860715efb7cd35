"""Pictures of models, made on the CPU: single previews, contact sheets and cut-aways."""

from ._cut import cut_away
from ._frame import frame_size
from ._render import render
from ._sheet import contact_sheet

__all__ = ["contact_sheet", "cut_away", "frame_size", "render"]
