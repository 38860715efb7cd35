"""The patches that come ready made, and their colours through the year."""

from .params import GrassForm, GrassLook, GrassParams, GrassShape

PRESETS = {
    "grass": GrassParams(),
    "meadow": GrassParams(
        GrassShape(height=30, footprint=15, fan_deg=16, arc=0.014),
        GrassLook(dry=0.08, flowers=0.14),
        GrassForm(area_per_tuft=25, shortest=0.16),
    ),
    "reeds": GrassParams(
        GrassShape(height=56, footprint=14, fan_deg=7, arc=0.004, radius=0.65),
        GrassLook(dry=0.18, seed_heads=0.3),
        GrassForm(species="reeds", area_per_tuft=48, blades=(4, 6), shortest=0.3, head_length=0.12, head_radius=0.85),
    ),
    "fern": GrassParams(
        GrassShape(height=34, footprint=12, fan_deg=30, arc=0.01, radius=0.7),
        GrassLook(),
        GrassForm(species="fern", area_per_tuft=480, blades=(10, 12), shortest=0.75, fronds=True),
    ),
    "dry": GrassParams(
        GrassShape(height=22, fan_deg=22, arc=0.032),
        GrassLook(dry=0.75, seed_heads=0.2),
        GrassForm(species="dry", area_per_tuft=35, shortest=0.4),
    ),
}


def _blades(colors: str) -> dict[str, str]:
    return dict(zip(("blade.lo", "blade.mid", "blade.hi", "stalk"), colors.split(), strict=True))


# By species, all year round.
SKINS: dict[str, dict[str, str]] = {
    "reeds": _blades("35582c 55853e 80ac58 7a9448") | {"seed": "6b4226"},
    "fern": _blades("2a5a24 3f8030 66a840 4a5c26") | {"blade.dry": "9c8a40"},
    "dry": _blades("5c5c2c 7f8440 a4a656 8f7440") | {"blade.dry": "c4aa62", "seed": "e6d49a"},
}

# Over those, by season.
SEASON_SKINS: dict[str, dict[str, str]] = {
    "spring": _blades("3f6e22 64a232 96cc4c 78a03e"),
    "autumn": _blades("55541f 85822f b5a646 8a7a3a") | {"blade.dry": "b88a48"},
    "winter": _blades("44482e 6a6e48 929268 77704c") | {"blade.dry": "a89a74"},
}
