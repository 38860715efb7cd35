"""`voxolith view`: tune a model in the browser. The page itself is the distribution voxolith-viewer."""

import gc
import threading
import time
import webbrowser
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

import voxolith_engine as vx
import voxolith_formats as formats

from .. import _words
from .._console import Console
from .._installer import pip_command
from .._options import (
    MODEL,
    NAMES,
    add_common,
    is_species_file,
)

_NOT_INSTALLED = (
    "The viewer is not installed. In a clone of the Voxolith repository, run: {0} install ./packages/viewer "
    '(or, with the repository\'s URL: {0} install "git+URL#subdirectory=packages/viewer").'
)
_USUAL_GC_THRESHOLD = 700
_NAP = 0.2  # seconds between looks for an interrupt


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the subcommand's arguments."""
    parser.add_argument(
        "name",
        nargs="*",
        metavar="NAME | FILE",
        help=f"{NAMES}, or a model file ({', '.join(formats.READ_SUFFIXES)})",
    )
    add_common(parser, *MODEL)
    parser.add_argument(
        "--port", type=_words.whole, metavar="N", help="listen here; 0 is any (default: the first free one from 8080)"
    )
    parser.add_argument("--no-browser", action="store_true", help="print the address, and do not open it")


def run(args: Namespace, console: Console) -> None:
    """Check the request, then serve the page until Ctrl-C."""
    if find_spec("voxolith_viewer") is None:
        raise vx.VoxolithError(_NOT_INSTALLED.format(pip_command()))
    subject = _subject(args)
    from voxolith_viewer import serve

    gc.set_threshold(_USUAL_GC_THRESHOLD)  # unlike the other commands, this one lasts
    options = {"voxels_per_metre": args.scale, "colors": dict(args.colors), "memory_budget": args.memory_budget}
    with serve(subject, port=args.port, **options) as url:
        console.say(url)
        console.note("The viewer is running at that address. Press Ctrl-C to stop it.")
        if not args.no_browser:
            # Opening some browsers returns only when they close.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        while True:
            time.sleep(_NAP)
            console.check_interrupt()


def _subject(args: Namespace) -> str | vx.State | vx.Entity | None:
    name = " ".join(args.name)
    is_file = bool(Path(name).suffix) and not (vx.find_preset(name) or is_species_file(name))
    if args.seed is None and args.height is None and not args.values:
        return formats.load(name) if is_file else name or None
    if is_file or not name:
        raise vx.VoxolithError(f"--height, --seed and --set need {NAMES} to apply to.")
    return vx.resolve(name, seed=args.seed, values=dict(args.values), height=args.height)
