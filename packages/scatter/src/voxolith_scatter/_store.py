"""Results that are kept between runs. Each is a file, named after all that went into it, and any may be deleted."""

import gzip
import hashlib
import os
import pickle
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import platformdirs

MOST_BYTES = 2 << 30

_SUFFIX = ".voxolith"
_LIBRARIES = ("voxolith_engine", "voxolith_genkit", "voxolith_formats", "voxolith_scatter")
_SOURCES = (".py", ".toml")


class Store:
    """A folder of pickles. It only ever saves time: what cannot be read or written is made again."""

    def __init__(self) -> None:
        self.folder = Path(
            os.environ.get("VOXOLITH_STORE") or platformdirs.user_cache_path("voxolith", False) / "store"
        )

    def has(self, key: str) -> bool:
        """Tell whether a result is likely to be there."""
        return os.access(self.folder / (key + _SUFFIX), os.R_OK)

    def get(self, key: str) -> Any:
        """Give a result, or `None`."""
        path = self.folder / (key + _SUFFIX)
        try:
            with gzip.open(path) as file:
                result = pickle.load(file)
                file.read()  # the checksum is at the end
        except Exception:  # a damaged pickle can fail in any way
            return None
        with suppress(OSError):
            os.utime(path)
        return result

    def put(self, key: str, result: Any) -> Any:
        """Keep a result, and give it back."""
        draft = self.folder / f"{key}-{os.urandom(4).hex()}{_SUFFIX}"  # if a kill leaves it, `trim` will find it
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with gzip.open(draft, "wb", compresslevel=1) as file:
                pickle.dump(result, file, pickle.HIGHEST_PROTOCOL)
            draft.replace(self.folder / (key + _SUFFIX))
        with suppress(OSError):
            draft.unlink()
        return result

    def trim(self) -> None:
        """Delete what was used longest ago, until the rest is within the limit."""
        with suppress(OSError):  # another run may be doing the same
            files, total = {path: path.stat() for path in self.folder.glob(f"*{_SUFFIX}")}, 0
            for path in sorted(files, key=lambda path: -files[path].st_mtime):
                total += files[path].st_size
                if total > MOST_BYTES:
                    path.unlink()


def key_of(*ingredients: object) -> str:
    """Hash plain data, dataclasses and arrays, together with the code of the libraries."""
    libraries = [np.__version__, *map(digest_of_sources, _LIBRARIES)]
    return hashlib.sha256(msgspec.msgpack.encode([libraries, ingredients], enc_hook=_array_digest)).hexdigest()[:32]


@cache
def digest_of_sources(package: str) -> str:
    """Hash the code and the data of a package or a module."""
    spec = find_spec(package) if package != "__main__" else None
    if spec is None or spec.origin is None:
        return os.urandom(8).hex()
    folders = spec.submodule_search_locations
    files = [file for folder in folders for file in Path(folder).rglob("*")] if folders else [Path(spec.origin)]
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files) if file.suffix in _SOURCES)).hexdigest()


def _array_digest(array: Any) -> object:
    return str(array.dtype), array.shape, hashlib.sha256(np.ascontiguousarray(array).data).digest()
