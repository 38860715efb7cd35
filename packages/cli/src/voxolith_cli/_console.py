"""The terminal: results on stdout; progress, warnings and errors on stderr; and Ctrl-C."""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from voxolith_engine import Progress

# In seconds. Short work shows no progress, and a log gets fewer lines than a terminal.
_QUIET_START = 1.0
_TERMINAL_INTERVAL = 0.1
_LOG_INTERVAL = 5.0
# A terminal that closes sends its signal twice, and the second must not cut the tidying short.
_REPEAT_INTERVAL = 0.5
# Each unwinds as Ctrl-C does, so that no draft of a file is left behind. No system has them all.
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Console:
    """All that one run of the command prints."""

    def __init__(self) -> None:
        self.heading = ""
        """What a command is busy with. It goes before the stage in a line of progress."""
        self.output_error: OSError | None = None
        """Why results could not be printed. The work goes on without them, as its files are still wanted."""
        self._lock = threading.RLock()
        self._next_progress = monotonic() + (_QUIET_START if _is_terminal() else _LOG_INTERVAL)
        self._progress_width = 0
        self._noted: set[tuple[str, ...]] = set()
        self._interrupted_at: float | None = None

    def say(self, *lines: str) -> None:
        """Print a result. Each argument stays one line of plain text, whatever a user has put in it."""
        self._print(lines, sys.stdout)

    def say_table(self, rows: Sequence[Sequence[object]], indent: str = "") -> None:
        """Print rows in aligned columns."""
        widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
        for row in rows:
            self.say(indent + "  ".join(map(str.ljust, map(str, row), widths)).rstrip())

    def say_json(self, value: object) -> None:
        """Print a result as JSON."""
        import json

        self.say(*json.dumps(value, indent=2, default=_plain).split("\n"))

    def note(self, *lines: str) -> None:
        """Print a remark, unless it has been printed already."""
        with self._lock:
            if lines not in self._noted:
                self._noted.add(lines)
                self._print(lines, sys.stderr)

    def show_progress(self, progress: "Progress") -> None:
        """Show how far long work has come. It may be called from any thread."""
        from voxolith_engine import COMPILING

        self.check_interrupt()
        if progress.stage == COMPILING:
            self.note(str(progress))
            return
        with self._lock:
            if monotonic() >= self._next_progress:
                self._draw_progress(": ".join(filter(None, [self.heading, str(progress)])))

    def check_interrupt(self) -> None:
        """Stop if Ctrl-C was pressed. Inside numba, the first `KeyboardInterrupt` can be swallowed."""
        if self._interrupted_at is not None:
            raise KeyboardInterrupt

    @contextmanager
    def in_charge(self) -> Iterator[None]:
        """Take over warnings and signals inside the `with` block."""
        with warnings.catch_warnings(), ExitStack() as undo:
            warnings.simplefilter("always", UserWarning)
            warnings.showwarning = lambda message, *_, **__: self.note(f"warning: {' '.join(str(message).split())}")
            for number in _STOP_SIGNALS:
                is_unclaimed = signal.getsignal(number) in (signal.default_int_handler, signal.SIG_DFL)
                if is_unclaimed and threading.current_thread() is threading.main_thread():
                    undo.callback(signal.signal, number, signal.signal(number, self._interrupt))
            undo.callback(setattr, sys, "unraisablehook", sys.unraisablehook)
            undo.callback(self._clear_progress)
            undo.callback(self._write, "", sys.stdout)  # what argparse has printed may still be in the buffer
            try:
                yield
            except Exception:
                self.check_interrupt()  # numba can also turn it into another error
                raise

    def _interrupt(self, *_: object) -> None:
        if self._interrupted_at is not None and monotonic() < self._interrupted_at + _REPEAT_INTERVAL:
            return
        self._interrupted_at = monotonic()
        sys.unraisablehook = lambda _: None  # if a callback from LLVM swallows it, Python would print a traceback
        raise KeyboardInterrupt

    def _draw_progress(self, text: str) -> None:
        if _is_terminal():
            text = _printable(text)
            self._write(f"\r{text.ljust(self._progress_width)}", sys.stderr)
            self._progress_width = len(text)
        else:
            self._print([text], sys.stderr)
        self._next_progress = monotonic() + (_TERMINAL_INTERVAL if _is_terminal() else _LOG_INTERVAL)

    def _clear_progress(self) -> None:
        if self._progress_width:
            self._write(f"\r{' ' * self._progress_width}\r", sys.stderr)
            self._progress_width = 0

    def _print(self, lines: Sequence[str], stream: TextIO | None) -> None:
        with self._lock:
            self._clear_progress()
            self._write("".join(f"{_printable(line)}\n" for line in lines), stream)

    def _write(self, text: str, stream: TextIO | None) -> None:
        if stream is None:  # it was closed before the command started
            return
        encoding = stream.encoding or "utf-8"  # a file's name need not be text in it
        try:
            stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
            stream.flush()
        except OSError as error:
            if stream is sys.stdout:
                self.output_error = error
            with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())  # or Python complains again as it exits


def _printable(text: str) -> str:
    if text.isprintable():  # as the help is, which need not wait for the engine
        return text
    from voxolith_engine import printable

    return printable(text)


def _is_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def _plain(value: Any) -> object:
    """Turn what a generator may put in its stats, such as NumPy's numbers, into what JSON holds."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return dict(value) if hasattr(value, "keys") else str(value)
