"""The trees that come ready made, and the colours of each species through the year."""

from . import _forms
from .params import TreeFoliage, TreeLook, TreeParams, TreeShape, Trunk

PRESETS = {
    "oak": TreeParams(_forms.OAK),
    "maple": TreeParams(
        _forms.MAPLE,
        TreeShape(trunk=Trunk(radius_ratio=0.028, taper_exp=0.7), crown_start_ratio=0.34),
        TreeFoliage(cluster_radius=5.6, shell_depth=12),
        TreeLook(furrow_wavelength=4),
    ),
    "birch": TreeParams(
        _forms.BIRCH,
        TreeShape(
            trunk=Trunk(radius_ratio=0.024, taper_exp=0.8, lean_deg=5, sweep_deg=10, flare_gain=0.4),
            crown_start_ratio=0.42,
        ),
        TreeFoliage(cluster_radius=4.4, shell_depth=9, macro_threshold=0.22),
        TreeLook(furrow_wavelength=3, moss=0.05),
    ),
    "spruce": TreeParams(
        _forms.SPRUCE,
        TreeShape(
            trunk=Trunk(radius_ratio=0.021, taper_exp=1, lean_deg=1.5, sweep_deg=3, flare_gain=0.55),
            crown_start_ratio=0.09,
            pipe_exp=2.8,
        ),
        TreeFoliage(shell_depth=0, macro_threshold=0.22),
        TreeLook(furrow_wavelength=4),
    ),
    "pine": TreeParams(
        _forms.PINE,
        TreeShape(
            trunk=Trunk(radius_ratio=0.03, taper_exp=0.8, lean_deg=4, sweep_deg=8, flare_gain=0.55),
            crown_start_ratio=0.55,
            pipe_exp=2.8,
        ),
        TreeFoliage(shell_depth=0, macro_threshold=0.22),
        TreeLook(furrow_wavelength=6),
    ),
}


def _bark(colors: str) -> dict[str, str]:
    return dict(
        zip(("bark.dark", "bark.mid", "bark.light", "bark.crevice", "twig", "twig.dark"), colors.split(), strict=True)
    )


def _leaves(colors: str) -> dict[str, str]:
    return dict(zip(("leaf.lo", "leaf.mid", "leaf.hi", "leaf.edge", "leaf.accent"), colors.split(), strict=True))


# By species, all year round.
SKINS: dict[str, dict[str, str]] = {
    "oak": {},
    "maple": _bark("4a4036 675a4b 847663 332b24 6d5540 4f3c2c")
    | _leaves("33682a 4a8c35 68aa45 8cc55c 7ab648")
    | {"blossom": "e9d987"},
    "birch": _bark("6b665e dedbd2 f4f2ea 2e2b29 6a5347 4d3b33")
    | _leaves("4f7f2c 6fa23a 92c04e b4d56a a6c950")
    | {"blossom": "d9cf8a"},
    "spruce": _bark("3a2b22 574032 735644 281d17 5a4330 40301f")
    | _leaves("1f4430 2c5c3c 3f7849 5a9456 3a7355")
    | {"cone": "7d5434", "leaf.dead": "6f6238"},
    "pine": _bark("523a2c 7d5238 b4733f 33241c 8a5c38 5e4028")
    | _leaves("27492c 376338 4f8046 6f9c58 477a52")
    | {"cone": "6b4a2e", "leaf.dead": "85693a"},
}

# Over those, by species and season.
SEASON_SKINS: dict[tuple[str, str], dict[str, str]] = {
    ("oak", "spring"): _leaves("568a2a 78ad3a 9cc850 bcdb6c b0cc4c"),
    ("oak", "autumn"): _leaves("7a4a1e a86a24 cc9233 e2b54c 8f8a30") | {"leaf.dead": "6b4526"},
    ("maple", "spring"): _leaves("4f8a32 6fae40 93c858 b6dc78 b3b84e"),
    ("maple", "autumn"): _leaves("86231a b8341e dc5526 ee8434 e8a032") | {"leaf.dead": "74402a"},
    ("birch", "spring"): _leaves("679a34 88b944 a9d05c c8e27c c0d85c"),
    ("birch", "autumn"): _leaves("a87c1e d2a426 ecc63c f6de66 b4b83c") | {"leaf.dead": "8f642c"},
    ("spruce", "spring"): {"leaf.edge": "8fbf5a", "leaf.accent": "5f9c4c"},
    ("spruce", "autumn"): {"leaf.accent": "4a6f44"},
    ("spruce", "winter"): _leaves("1c3b2e 27503b 376848 4c8056 33624f"),
    ("pine", "spring"): {"leaf.edge": "98b85c", "leaf.accent": "649648"},
    ("pine", "autumn"): {"leaf.accent": "5f7c40"},
    ("pine", "winter"): _leaves("23402d 315638 466f46 608858 406a50"),
}
