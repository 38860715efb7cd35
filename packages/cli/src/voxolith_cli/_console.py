"""The terminal: results on stdout; progress, warnings and errors on stderr; and Ctrl-C."""

import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from voxolith_engine import Progress

_COMPILING_NOTE = "Compiling for the first time. This takes a while, and later runs are quick."
# In seconds. Short work shows no progress, and a log gets fewer lines than a terminal.
_QUIET_START = 1.0
_TERMINAL_INTERVAL = 0.1
_LOG_INTERVAL = 5.0


class Console:
    """All that one run of the command prints."""

    def __init__(self) -> None:
        self.heading = ""
        """What a command is busy with. It goes before the stage in a line of progress."""
        self._lock = threading.RLock()
        self._next_progress = monotonic() + (_QUIET_START if sys.stderr.isatty() else _LOG_INTERVAL)
        self._progress_width = 0
        self._noted: set[str] = set()
        self._is_interrupted = False

    def say(self, text: str = "") -> None:
        """Print a result."""
        self._print(text, sys.stdout)

    def say_table(self, rows: Sequence[Sequence[object]], indent: str = "") -> None:
        """Print rows in aligned columns."""
        widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
        for row in rows:
            self.say(indent + "  ".join(map(str.ljust, map(str, row), widths)).rstrip())

    def say_json(self, value: object) -> None:
        """Print a result as JSON."""
        import json

        self.say(json.dumps(value, indent=2, default=_plain))

    def note(self, text: str) -> None:
        """Print a remark, unless it has been printed already."""
        with self._lock:
            if text not in self._noted:
                self._noted.add(text)
                self._print(text, sys.stderr)

    def show_progress(self, progress: "Progress") -> None:
        """Show how far long work has come. It may be called from any thread."""
        from voxolith_engine import COMPILING

        self.check_interrupt()
        if progress.stage == COMPILING:
            self.note(_COMPILING_NOTE)
            return
        share = f" {100 * progress.done // progress.total}%" if progress.total else ""
        with self._lock:
            if monotonic() >= self._next_progress:
                self._draw_progress(": ".join(filter(None, [self.heading, progress.stage + share])))

    def check_interrupt(self) -> None:
        """Stop if Ctrl-C was pressed. Inside numba, the first `KeyboardInterrupt` can be swallowed."""
        if self._is_interrupted:
            raise KeyboardInterrupt

    @contextmanager
    def in_charge(self) -> Iterator[None]:
        """Take over warnings and signals inside the `with` block."""
        with warnings.catch_warnings(), ExitStack() as undo:
            warnings.simplefilter("always", UserWarning)
            warnings.showwarning = lambda message, *_, **__: self.note(f"warning: {' '.join(str(message).split())}")
            # SIGTERM unwinds as Ctrl-C does, so that no draft of a file is left behind.
            for number in (signal.SIGINT, signal.SIGTERM):
                is_unclaimed = signal.getsignal(number) in (signal.default_int_handler, signal.SIG_DFL)
                if is_unclaimed and threading.current_thread() is threading.main_thread():
                    undo.callback(signal.signal, number, signal.signal(number, self._interrupt))
            undo.callback(setattr, sys, "unraisablehook", sys.unraisablehook)
            undo.callback(self._clear_progress)
            try:
                yield
            except Exception:
                self.check_interrupt()  # numba can also turn it into another error
                raise

    def _interrupt(self, *_: object) -> None:
        self._is_interrupted = True
        sys.unraisablehook = lambda _: None  # if a callback from LLVM swallows it, Python would print a traceback
        raise KeyboardInterrupt

    def _draw_progress(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text.ljust(self._progress_width)}", end="", file=sys.stderr, flush=True)
            self._progress_width = len(text)
        else:
            self._print(text, sys.stderr)
        self._next_progress = monotonic() + (_TERMINAL_INTERVAL if sys.stderr.isatty() else _LOG_INTERVAL)

    def _clear_progress(self) -> None:
        if self._progress_width:
            print(f"\r{' ' * self._progress_width}\r", end="", file=sys.stderr, flush=True)
            self._progress_width = 0

    def _print(self, text: str, stream: TextIO) -> None:
        encoding = stream.encoding or "utf-8"  # a file's name need not be text in it
        with self._lock:
            self._clear_progress()
            print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def _plain(value: Any) -> object:
    """Turn what a generator may put in its stats, such as NumPy's numbers, into what JSON holds."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return dict(value) if hasattr(value, "keys") else str(value)
