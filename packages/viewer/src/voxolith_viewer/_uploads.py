"""The files that were opened: models, which an address names by a digest, and species, which become share codes."""

import hashlib
import io
import re
import threading
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import voxolith_engine as vx
import voxolith_formats as formats

from ._individual import individual_in

_SPECIES = ".toml"
SUFFIXES = (*formats.READ_SUFFIXES, _SPECIES)

_MOST_FILES = 4  # the browser keeps its own copies, and sends one again if it is missing here
_KEY_DIGITS = 16
_LONGEST_NAME = 64


class MissingFileError(vx.VoxolithError):
    """An address names a file that this server does not hold."""


class Uploads:
    """Models by key."""

    def __init__(self, memory_budget: float) -> None:
        self._memory_budget = memory_budget
        self.given: dict[str, vx.Entity] = {}
        """What the viewer was started on, which is never forgotten."""
        self._dropped: dict[str, vx.Entity] = {}
        self._lock = threading.Lock()

    def keep(self, entity: vx.Entity) -> str:
        """Hold an entity for good, and give its key."""
        self.given[key := _key_of(entity)] = entity
        return key

    def find(self, key: str) -> vx.Entity:
        """Give the entity with a key."""
        if entity := self.given.get(key) or self._dropped.get(key):
            return entity
        raise MissingFileError("The file of this address is no longer open. Drop it on the page again.")

    def open(self, name: str, contents: bytes) -> dict[str, str]:
        """Read a file, and give the query of its address."""
        path = PurePosixPath(name)
        if path.suffix.lower() not in SUFFIXES:
            raise vx.VoxolithError(f"Cannot open {name}: its suffix must be one of {', '.join(SUFFIXES)}.")
        if path.suffix.lower() == _SPECIES:
            return {"code": _code_of_species(path.stem, contents), **individual_in(contents)}
        file = io.BytesIO(contents)
        file.name = path.name
        entity = formats.load(file, memory_budget=self._memory_budget)
        key = _key_of(entity)
        with self._lock:
            others = [pair for pair in self._dropped.items() if pair[0] != key]
            self._dropped = dict([*others, (key, entity)][-_MOST_FILES:])
        return {"file": key, "recall": ""}


def _key_of(entity: vx.Entity) -> str:
    """Give a key that is the same in every run, so that an address outlives the server."""
    model = entity.model
    facts = repr((entity.id, entity.code, model.digest(), model.voxels_per_metre, model.roles))
    return hashlib.sha256(facts.encode()).hexdigest()[:_KEY_DIGITS]


def _code_of_species(stem: str, contents: bytes) -> str:
    with TemporaryDirectory(prefix="voxolith-") as folder:
        # A species is named after its file, unless it says otherwise.
        path = Path(folder, re.sub(r"[^\w -]", "_", stem)[:_LONGEST_NAME] + _SPECIES)
        path.write_bytes(contents)
        try:
            _refuse_other_files(path)
            return vx.encode(path, seed=1)
        except vx.VoxolithError as error:
            raise vx.VoxolithError(str(error).replace(str(path), path.name)) from None


def _refuse_other_files(path: Path) -> None:
    """A dropped file has no folder, and must not make the server read its own disk."""
    for value in vx.read_toml(path, example='extends = "oak"').items():
        key, text = (str(part).strip().lower() for part in value)
        if "extends" in re.sub(r"[\W_]", "", key) and text.endswith(_SPECIES):
            raise vx.VoxolithError(f"{path.name} extends another file. Open it with: voxolith view {path.name}")
