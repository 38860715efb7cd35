"""The bushes that come ready made, and their colours through the year."""

from dataclasses import replace

from voxolith_genkit import Habit, Level

from .params import BushFoliage, BushForm, BushLook, BushParams, BushShape

_SHRUB = BushForm(
    species="shrub",
    habit=Habit(steps=8, lift=0.1, wobble=0.15, kink=0.12),
    levels=(
        Level(
            count=(11, 13),
            forks=(3, 3),
            span=(0.0, 0.9),
            angle=(74, 48),
            outward=0.55,
            scatter=0.2,
            length=0.8,
            profile=(1, 0.55),
            reach=0.86,
            share=0.2,
            habit=Habit(steps=4, droop=0.6, lift=0.35, wobble=0.18),
        ),
        Level(
            count=(3, 4),
            forks=(1, 1),
            span=(0.5, 0.92),
            angle=(62, 48),
            length=0.45,
            profile=(1, 0.8),
            share=0.35,
            habit=Habit(steps=2, wobble=0.2),
        ),
    ),
)
_CANE = Habit(steps=14, droop=3.5, steepest=0.92, wobble=0.08, narrowing=0.75)
_BRAMBLE = BushForm(
    species="bramble",
    stems=(8, 9),
    arching=True,
    habit=_CANE,
    levels=(
        Level(
            count=(8, 9),
            span=(0.0, 0.3),
            angle=(22, 30),
            outward=0.2,
            scatter=0.2,
            length=0.95,
            profile=(1, 0.62, 1, 0.78),
            share=0.7,
            habit=replace(_CANE, steps=11, droop=3.0),
        ),
        Level(
            spacing=11,
            span=(0.15, 0.9),
            angle=(70, 60),
            length=0.085,
            profile=(1, 1),
            share=0.4,
            habit=Habit(steps=2, lift=0.5),
        ),
    ),
    clump_size=1.6,
    blossom=0.2,
)

PRESETS = {
    "bush": BushParams(_SHRUB),
    "thicket": BushParams(
        replace(_SHRUB, stems=(5, 7), clump_size=1.35),
        BushShape(height=56, lean_deg=28, clumps=4),
        BushFoliage(cluster_radius=3.2),
    ),
    "bramble": BushParams(
        _BRAMBLE,
        BushShape(lean_deg=34, length_ratio=1.05, radius_ratio=0.013),
        BushFoliage(cluster_radius=2.6, density=0.62, macro_threshold=0.3),
        BushLook(thorns=0.22, berry_fraction=0.12),
    ),
    "flowering": BushParams(
        replace(_SHRUB, species="flowering", clump_size=1.38, blossom=0.3),
        BushShape(lean_deg=18),
        BushFoliage(cluster_radius=3.4),
        BushLook(season="spring"),
    ),
    "hedge": BushParams(
        replace(_SHRUB, species="hedge", clipped=True, clump_size=1.85, blossom=0.04),
        BushShape(height=48, lean_deg=12, clumps=2),
        BushFoliage(cluster_radius=3.8, macro_threshold=0.08),
    ),
}


def _leaves(colors: str) -> dict[str, str]:
    return dict(zip(("leaf.lo", "leaf.mid", "leaf.hi", "leaf.edge", "leaf.accent"), colors.split(), strict=True))


# By species, all year round.
SKINS: dict[str, dict[str, str]] = {
    "flowering": {"blossom": "f0a3c4"},
    "bramble": _leaves("2c5222 41712c 5c9038 7cab4a 6b8a38")
    | {"stem.dark": "4a2a2c", "stem.mid": "6b3c38", "stem.light": "86513f", "twig": "74483a", "twig.dark": "553432"}
    | {"thorn": "96684c", "berry": "3a1c42", "blossom": "f6e4e8"},
    "hedge": _leaves("2c561f 3c6e28 508634 689c42 5a8f36"),
}

# Over those, by season. A hedge is evergreen, and keeps its own.
SEASON_SKINS: dict[str, dict[str, str]] = {
    "spring": _leaves("45762a 629c38 82ba4a a4d268 94c650"),
    "autumn": _leaves("74381c a35524 c97c2c e0a640 a8382a") | {"leaf.dead": "6a4a2a"},
}
