"""What the page is told beside its answers: warnings, and why something failed."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import voxolith_engine as vx

_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)
_is_quiet = ContextVar("is_quiet", default=False)


@contextmanager
def taking_notes() -> Iterator[list[str]]:
    """Collect the notes of the work in the `with` block, and of no other thread's."""
    notes: list[str] = []
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)


@contextmanager
def quietly() -> Iterator[None]:
    """Keep the warnings of the `with` block from the page and from the terminal."""
    token = _is_quiet.set(True)
    try:
        yield
    finally:
        _is_quiet.reset(token)


def note(*texts: str) -> None:
    """Tell whoever is taking notes."""
    if (notes := _notes.get()) is not None:
        notes += [text for text in texts if text not in notes]


@contextmanager
def noting_warnings() -> Iterator[None]:
    """Make a note of every thread's `VoxolithWarning` too. Catching them call by call is not safe among threads."""
    show = warnings.showwarning

    def overhear(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if issubclass(category, vx.VoxolithWarning):
            if _is_quiet.get():
                return
            note(str(message))
        show(message, category, *place, **more)

    with warnings.catch_warnings():
        warnings.simplefilter("always", vx.VoxolithWarning)
        warnings.showwarning = overhear
        yield


def explain(error: Exception) -> str:
    """Say what went wrong. A fault, as against a request that cannot be met, is also logged with its traceback."""
    if isinstance(error, vx.VoxolithError):
        return str(error)
    if isinstance(error, MemoryError):
        return "The machine ran out of memory. Choose a coarser scale or a smaller size."
    logging.getLogger(__package__).error("A generator or the viewer has a fault.", exc_info=error)
    return f"A generator or the viewer has a fault. {type(error).__name__}: {error}"
