"""Numba's disk cache, changed so that one that is damaged, full or read-only costs time and nothing else.

Numba has no setting for any of this, so these classes extend its private ones. Should a release of numba rename one,
this module fails to import, and `kernels` does without it.
"""

import os
import pickle
import stat
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core import caching, serialize
from numba.core.runtime import rtsys


class _ProbingOnce:
    """Numba tries a folder with `tempfile`, which on Windows retries a read-only one for hours (numba/numba#8755)."""

    get_cache_path: Callable[[], str]

    def ensure_cache_path(self) -> None:
        probe = Path(self.get_cache_path(), f"probe-{os.urandom(6).hex()}")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.touch(exist_ok=False)
        probe.unlink()


class _TemporaryLocator(caching._SourceFileBackedLocatorMixin, caching._CacheLocator):  # type: ignore[misc]
    """The last place to cache in, for an install and a home folder that are both read-only, as in a container."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        self._py_file, self._lineno = file, function.__code__.co_firstlineno

    def get_cache_path(self) -> str:
        return str(_private_temporary_folder() / self.get_suitable_cache_subpath(self._py_file))


def _private_temporary_folder() -> Path:
    """What is cached gets run, so nobody else may be able to write there. On Windows each user has their own."""
    user = os.getuid() if hasattr(os, "getuid") else None
    folder = Path(tempfile.gettempdir(), f"voxolith-kernels-{user or 0}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if user is not None and (found.st_uid != user or found.st_mode & (stat.S_IWGRP | stat.S_IWOTH)):
        raise PermissionError(f"Others can write in {folder}.")
    return folder


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = tuple(
        type(locator.__name__, (_ProbingOnce, locator), {})
        for locator in (*caching.CompileResultCacheImpl._locator_classes, _TemporaryLocator)
    )


class _CheckedFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """Each entry holds its key and a checksum: machine code with a wrong bit in it would load, and then be run."""

    def save(self, key: object, data: object) -> None:
        contents = serialize.dumps((key, data))
        super().save(key, (zlib.crc32(contents), contents))

    def load(self, key: object) -> object:
        checksum, contents = super().load(key) or (None, b"")
        if checksum != zlib.crc32(contents):
            return None
        its_key, data = pickle.loads(contents)
        return data if its_key == key else None

    def _load_index(self) -> Any:
        """Saving reads the index first, so a damaged one must count as empty to be replaced."""
        try:
            return super()._load_index()
        except Exception:  # unpickling can fail in any way
            return {}


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """One function's cache. It raises `RuntimeError` if nowhere is writable, or if the function has no file."""

    _impl_class = _Storage

    def __init__(self, function: Callable[..., Any], *, makes_arrays: bool) -> None:
        super().__init__(function)
        self._makes_arrays = makes_arrays
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: object, context: object) -> object:
        """Give what was compiled for a signature, or `None` to have it compiled again."""
        with suppress(Exception):  # unpickling can fail in any way
            # Numba's own method first loads every part of its compiler, which takes as long as importing it.
            if self._makes_arrays:
                rtsys.initialize(context)  # this compiles it, in 25 ms
            return self._load_overload(signature, context)
        return None

    def save_overload(self, signature: object, compiled: object) -> None:
        """Keep what was compiled, if the disk will take it."""
        with suppress(Exception):  # a full disk, a damaged index, or a numba that has changed
            super().save_overload(signature, compiled)
