"""The mushrooms that come ready made, and the colours of each species."""

from .params import MushroomForm, MushroomLook, MushroomParams, MushroomShape

PRESETS = {
    "fly agaric": MushroomParams(),
    "penny bun": MushroomParams(
        MushroomShape(height=10, stem_radius=3.5, cap_radius=10, cap_height=5, exponent=2.2, roughness=0.08),
        "penny bun",
        MushroomLook(spots=0, mottle=0.4),
        MushroomForm(swell=0.42, swell_height=0.25, swell_length=0.8, ring=False, gill_spacing=0.7),
    ),
}

SKINS: dict[str, dict[str, str]] = {
    "fly agaric": {},
    "penny bun": {
        "stem": "e6d8b8",
        "stem.dark": "c6ac80",
        "gill": "eee0b0",
        "cap": "9c6436",
        "cap.dark": "80502c",
        "cap.light": "ba8650",
    },
}
