"""The gallery: every distribution's presets, then seasons, scales and close-ups."""

from collections.abc import Callable, Sequence

from PIL import Image

import voxolith_engine as vx
from voxolith_genkit import SEASONS
from voxolith_genkit.preview import contact_sheet

from .lineup import draw_lineup
from .packages import Package
from .page import NOTICE
from .shots import SEED, row, shoot, stack

_SCALES = (1, 2, 3.5, 10, 16, 32, 100)
# A preset, its scale, the zoom, and the point to aim at.
_CLOSE_UPS = (
    ("oak", 50, 2.8, (0.5, 0.24, 0.5)),
    ("spruce", 100, 11.0, (0.5, 0.78, 0.5)),
    ("bramble", 500, 4.0, (0.55, 0.5, 0.65)),
    ("meadow", 500, 2.4, (0.5, 0.68, 0.5)),
    ("outcrop", 100, 1.9, (0.5, 0.5, 0.5)),
    ("fly agaric", 1000, 1.45, (0.5, 0.68, 0.5)),
)
_SHOWCASES = """## Seasons

One seed is one individual: `look.season` changes the leaves and leaves the wood alone.

![An oak, a maple and a spruce in the four seasons](images/seasons.webp)

## Life stages

Every tree has seven, as `shape.stage`.

![An oak and a birch, from sapling to log](images/stages.webp)

## Close-ups

![Bark, needles, berries, flowers, strata and spots](images/close-ups.webp)
"""


def gallery_page(packages: Sequence[Package]) -> str:
    """Write the gallery as Markdown."""
    parts = [
        f"{NOTICE}\n# Gallery",
        f"Every model here has seed {SEED}, at a scale that suits its picture. A ground square is a metre.\n"
        "[Previews](previews.md) shows how to make such sheets.",
        "## Side by side",
        "Every preset at life size, in rows by height. Each row has its own scale, which its bar shows.",
        "![Every preset, side by side at life size](images/life-size.webp)",
    ]
    for package in packages:
        parts.append(f"## {package.name.capitalize()}")
        parts.append(f"{package.description} [Parameters, presets and roles](generators/{package.name}.md).".lstrip())
        parts.append(f"![The {package.name} presets](images/generators/{package.name}-presets.webp)")
    return "\n\n".join([*parts, _SHOWCASES])


def _draw_seasons() -> Image.Image:
    cells = [
        (shoot(name, (280, 270), {"look.season": season}), f"{name}, {season}")
        for name in ("oak", "maple", "spruce")
        for season in SEASONS
    ]
    return contact_sheet(cells, columns=len(SEASONS))


def _draw_stages() -> Image.Image:
    stages = vx.generators()["voxolith/tree.broadleaf"].param("shape.stage").options
    cells = [(shoot(name, (196, 210), {"shape.stage": stage}), stage) for name in ("oak", "birch") for stage in stages]
    return contact_sheet(cells, columns=len(stages))


def _draw_scales() -> Image.Image:
    return stack(
        [
            row([(shoot(name, size, values, scale), f"{scale} per metre") for scale in _SCALES])
            for name, size, values in (("birch", (196, 230), {"shape.height": 120}), ("boulder", (196, 230), None))
        ]
    )


def _draw_close_ups() -> Image.Image:
    cells = [
        (shoot(name, (440, 330), scale=scale, zoom=zoom, aim=aim), f"{name}, {scale} voxels per metre")
        for name, scale, zoom, aim in _CLOSE_UPS
    ]
    return contact_sheet(cells, columns=3)


PICTURES: dict[str, Callable[[], Image.Image]] = {
    "seasons": _draw_seasons,
    "stages": _draw_stages,
    "life-size": draw_lineup,
    "scales": _draw_scales,
    "close-ups": _draw_close_ups,
}
