"""Carrying warnings from a worker to whoever started the work."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

import voxolith_engine as vx

_remarks: ContextVar[list[str] | None] = ContextVar("remarks", default=None)


def warn(message: str) -> None:
    """Warn whoever started the work."""
    warnings.warn(message, vx.VoxolithWarning, stacklevel=2)


@cache
def divert_warnings() -> None:
    """Let tasks overhear warnings in this process, from now on. `catch_warnings` is not safe among Dask's threads."""
    show = warnings.showwarning

    def divert(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if issubclass(category, vx.VoxolithWarning) and (remarks := _remarks.get()) is not None:
            remarks.append(str(message))
        else:
            show(message, category, *place, **more)

    warnings.simplefilter("always", vx.VoxolithWarning)
    warnings.showwarning = divert


@contextmanager
def overheard_warnings() -> Iterator[list[str]]:
    """Collect the `VoxolithWarning`s of the `with` block, in a process that diverts them."""
    remarks: list[str] = []
    token = _remarks.set(remarks)
    try:
        yield remarks
    finally:
        _remarks.reset(token)
