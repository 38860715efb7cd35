"""The gallery: every distribution's presets, then seasons, scales and close-ups."""

from collections.abc import Callable, Sequence

from PIL import Image

from voxolith_genkit import SEASONS
from voxolith_genkit.preview import contact_sheet

from .packages import Package
from .page import NOTICE
from .shots import SEED, row, shoot, stack

_SCALES = (1, 2, 5, 10, 20, 50, 100)
# A preset, its scale, the zoom, and the point to aim at.
_CLOSE_UPS = (
    ("oak", 50, 2.8, (0.5, 0.24, 0.5)),
    ("spruce", 100, 11.0, (0.5, 0.78, 0.5)),
    ("bramble", 100, 4.0, (0.55, 0.5, 0.65)),
    ("meadow", 100, 2.4, (0.5, 0.68, 0.5)),
    ("outcrop", 100, 1.9, (0.5, 0.5, 0.5)),
    ("fly agaric", 100, 1.45, (0.5, 0.68, 0.5)),
)
_SHOWCASES = """## Seasons

One seed is one individual: `look.season` changes the leaves and leaves the wood alone.

![An oak, a maple and a spruce in the four seasons](images/seasons.webp)

## Scales

One design, from 1 to 100 voxels per metre. Generators design at 10.

![A birch and a boulder at every scale](images/scales.webp)

## Close-ups

![Bark, needles, berries, flowers, strata and spots](images/close-ups.webp)

## Remaking the pictures

```sh
uv run python -m tools.docs                   # these pages, and any picture that is missing
uv run python -m tools.docs --pictures        # every picture too
uv run python -m tools.docs --pictures rock   # only those with "rock" in their name
```
"""


def gallery_page(packages: Sequence[Package]) -> str:
    """Write the gallery as Markdown."""
    parts = [
        f"{NOTICE}\n# Gallery",
        f"Every model here has seed {SEED}, at a scale that suits its picture. A ground square is a metre.\n"
        "[Previews](previews.md) shows how to make such sheets.",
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
    "scales": _draw_scales,
    "close-ups": _draw_close_ups,
}
