from ._cut import cut_away
from ._frame import frame_size
from ._render import render
from ._sheet import contact_sheet
from ._sprites import SpriteFrame, SpriteSheet, sprite_sheet

__all__ = ["SpriteFrame", "SpriteSheet", "contact_sheet", "cut_away", "frame_size", "render", "sprite_sheet"]
