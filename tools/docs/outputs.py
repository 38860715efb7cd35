"""Every file that this tool makes, by its path."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PIL import Image

from . import ROOT, gallery
from .package_pictures import draw_parameters, draw_presets
from .packages import Package
from .page import package_page, role_swatches
from .sprites import draw_sprites

_PAGES, _IMAGES = ROOT / "docs/generators", ROOT / "docs/images"
_PACKAGE_IMAGES = _IMAGES / "generators"


def texts(packages: Sequence[Package]) -> dict[Path, str]:
    """Give the files that follow from the declarations alone."""
    files = {ROOT / "docs/gallery.md": gallery.gallery_page(packages)}
    for package in packages:
        files[_PAGES / f"{package.name}.md"] = package_page(package)
        files[_PACKAGE_IMAGES / f"{package.name}-roles.svg"] = role_swatches(package)
    return files


def pictures(packages: Sequence[Package]) -> dict[Path, Callable[[], Image.Image]]:
    """Give the function that draws each picture."""
    files = {_IMAGES / f"{name}.webp": draw for name, draw in gallery.PICTURES.items()}
    files[_IMAGES / "sprites.webp"] = draw_sprites
    for package in packages:
        files[_PACKAGE_IMAGES / f"{package.name}-presets.webp"] = partial(draw_presets, package)
        files[_PACKAGE_IMAGES / f"{package.name}-parameters.webp"] = partial(draw_parameters, package)
    return files


def stale_texts(packages: Sequence[Package]) -> dict[Path, str]:
    """Give the texts whose files are missing or differ."""
    return {
        path: text for path, text in texts(packages).items() if not path.exists() or path.read_text("utf-8") != text
    }


def leftovers(packages: Sequence[Package]) -> list[Path]:
    """List the pages and pictures of distributions that are gone."""
    found = [*_PAGES.glob("*.md"), *_PACKAGE_IMAGES.glob("*.svg"), *_PACKAGE_IMAGES.glob("*.webp")]
    return sorted(set(found) - {*texts(packages), *pictures(packages)})
