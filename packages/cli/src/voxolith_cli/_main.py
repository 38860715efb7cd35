"""From the command line to a subcommand, and from whatever happens there to an exit status."""

import argparse
import gc
import importlib
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from ._commands import SUMMARIES
from ._console import Console

_FAILED, _MISTAKE, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141
_EXAMPLES = """examples:
  voxolith generate boulder --seed 42 -o boulder.png -o boulder.vox
  voxolith describe boulder
  voxolith sheet boulder --seeds 1-3 --vary look.moss=0,0.5,1 -o moss.png

Run voxolith COMMAND --help for a command's options."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, console: Console, **options: Any) -> None:
        self._console = console
        # An abbreviation in someone's script would break when a later option starts the same way.
        super().__init__(allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **options)

    def print_help(self, file: object = None) -> None:
        """Print through the console, since argparse hides a failure to write."""
        self._console.say(*self.format_help().splitlines())

    def error(self, message: str) -> NoReturn:
        self._console.note(f"voxolith: {message.rstrip('.')}. See {self.prog} --help.")
        self.exit(_MISTAKE)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, with the program's own arguments by default, and give its exit status."""
    if argv is not None:
        return _status_of(argv)
    # The process is ours alone, and short. Importing numba makes many objects and little garbage, so
    # collections find nothing, the last one included; and nothing here uses the threads of NumPy's BLAS.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    # Where colorama is installed, numba starts it for each overload that it tries in vain: 13,000 times for an oak.
    os.environ.setdefault("NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING", "1")
    status = _status_of(sys.argv[1:])
    gc.freeze()
    return status


def _status_of(argv: Sequence[str]) -> int:
    console = Console()
    status = _attempt(argv, console)
    if status or (error := console.output_error) is None:
        return status
    if isinstance(error, BrokenPipeError):  # its reader, such as head, has had enough
        return _PIPE_CLOSED
    console.note(f"voxolith: Cannot write to the standard output: {error.strerror or error}.")
    return _MISTAKE


def _attempt(argv: Sequence[str], console: Console) -> int:
    try:
        with console.in_charge():
            return _run(_parse(argv, console), console)
    except SystemExit as stop:  # argparse has printed the help, or a mistake
        return stop.code if isinstance(stop.code, int) else _FAILED
    except KeyboardInterrupt:
        console.note("voxolith: interrupted.")
        return _INTERRUPTED
    except MemoryError:
        console.note("voxolith: the machine ran out of memory. Choose a coarser scale or a smaller size.")
        return _FAILED


def _run(args: argparse.Namespace, console: Console) -> int:
    import voxolith_engine as vx

    try:
        with vx.watch_progress(console.show_progress), vx.protect_inputs():
            args.run(args, console)
    except vx.VoxolithError as error:
        console.check_interrupt()
        console.note(f"voxolith: {error}")
        return _MISTAKE
    return 0


def _parse(argv: Sequence[str], console: Console) -> argparse.Namespace:
    parser = _Parser(
        console, prog="voxolith", description="Generate voxel models from a name and a seed.", epilog=_EXAMPLES
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in SUMMARIES.items():
        command = commands.add_parser(name, console=console, help=summary, description=f"{summary.capitalize()}.")
        if argv and argv[0] == name:
            module = importlib.import_module(f"{__package__}._commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
            return command.parse_intermixed_args(_attach_negatives(argv[1:]))
    return _answer_without_a_command(parser, argv, console)


def _answer_without_a_command(parser: _Parser, argv: Sequence[str], console: Console) -> NoReturn:
    if parser.parse_args(argv).version:
        from importlib.metadata import version

        console.say(f"voxolith {version('voxolith-cli')}")
        parser.exit()
    console.note(*parser.format_help().splitlines())
    parser.exit(_MISTAKE)


def _attach_negatives(argv: Sequence[str]) -> list[str]:
    """Turn `--sun -1,2,0` into `--sun=-1,2,0`, or argparse would take the value for an option."""
    words: list[str] = []
    for word in argv:
        if words and re.fullmatch(r"--[a-z-]+", words[-1]) and re.match(r"-[0-9.]", word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words
