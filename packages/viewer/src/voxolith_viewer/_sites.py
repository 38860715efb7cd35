"""The sites that show biomes and worlds. Each is what `--web` writes, and is served from memory."""

from typing import NamedTuple

from voxolith_scatter import Landscape

from ._cache import Cache
from ._design import Land
from ._files import Files, stem_of, written
from ._workshop import Workshop

_KEPT_BYTES = 256 << 20


class Site(NamedTuple):
    """A page to walk in."""

    files: Files
    placed: int
    """The number of its plants and rocks."""


class Sites:
    """The last few sites that were made or read."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._kept = Cache[Site](_KEPT_BYTES, lambda site: sum(map(len, site.files.values())))

    def make(self, land: Land) -> Site:
        """Give a land's site. From then on, `read` knows it by the land's stem."""
        return self._kept.get(stem_of(land), lambda: _site_of(self._workshop.landscape(land)))

    def read(self, stem: str, name: str) -> bytes | None:
        """Give a file of a site, if that is still kept."""
        site = self._kept.find(stem)
        return None if site is None else site.files.get(name)


def _site_of(landscape: Landscape) -> Site:
    return Site(written(lambda folder: landscape.save(web=folder)), sum(landscape.counts().values()))
