"""The rocks that come ready made, and the colours of each stone."""

from .params import RockForm, RockLook, RockParams, RockShape

PRESETS = {
    "boulder": RockParams(),
    "sandstone": RockParams(
        RockShape(aspect=0.55, exponent=4, roughness=0.06, detail=2.4, facets=6, grit=0.25),
        "sandstone",
        RockLook(strata=5, strata_tilt_deg=8, cracks=0.15, moss=0.05, lichen=0.1),
        RockForm(ledges=5, ledge_tilt_deg=8),
    ),
    "basalt": RockParams(
        RockShape(aspect=0.9, exponent=3, roughness=0.04, detail=3, facets=14, facet_depth=0.38, grit=0.15),
        "basalt",
        RockLook(mottle=0.3, cracks=0.4, moss=0.08, lichen=0.15),
        RockForm(prism_width=0.21),
    ),
    "limestone": RockParams(
        RockShape(exponent=2.2, roughness=0.14, detail=2.8, facets=8, grit=0.6),
        "limestone",
        RockLook(mottle=0.35, cracks=0.55, moss=0.2, lichen=0.35),
        RockForm(pits=130),
    ),
    "mossy": RockParams(
        RockShape(aspect=0.7, roughness=0.1, facets=5, facet_depth=0.22),
        "granite",
        RockLook(moss=0.85, lichen=0.3, wet=0.25),
    ),
    "outcrop": RockParams(
        RockShape(size=64, aspect=0.6, elongation=0.7, exponent=3.2, facets=11, cluster=5, cluster_scale=0.42),
        "slate",
        RockLook(strata=7, strata_tilt_deg=22, moss=0.3),
        RockForm(ledges=7, ledge_tilt_deg=22),
    ),
    "pebbles": RockParams(
        RockShape(size=22, aspect=0.65, roughness=0.1, facets=0, grit=0.5, cluster=7, cluster_scale=0.7, sink=0.2),
        "granite",
        RockLook(cracks=0.1, moss=0.15, lichen=0.1),
        RockForm(centre_height=0.9, nestle=0.0),
    ),
}

_STONE_ROLES = ("rock.light", "rock.mid", "rock.dark", "strata", "crack", "lichen", "wet")

SKINS: dict[str, dict[str, str]] = {
    "granite": {},
    "sandstone": dict(
        zip(_STONE_ROLES, ("e3bf8c", "d2a26c", "b27f52", "a6653f", "5e3a24", "cbb98a", "8a613f"), strict=True)
    ),
    "basalt": dict(
        zip(_STONE_ROLES, ("777980", "5f6169", "484a52", "3b3c43", "222328", "747c72", "3a3b42"), strict=True)
    ),
    "limestone": dict(
        zip(_STONE_ROLES, ("e0dbca", "c9c3af", "9d9783", "aaa188", "655f50", "b4b5a0", "858070"), strict=True)
    ),
    "slate": dict(
        zip(_STONE_ROLES, ("939eab", "75808e", "58626f", "444c59", "262b33", "98a59a", "3d444e"), strict=True)
    ),
}
