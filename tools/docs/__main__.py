"""Write the generators' pages and the gallery, and draw any picture that is missing."""

import argparse
from io import BytesIO
from pathlib import Path

from PIL import Image

import voxolith_engine as vx

from . import ROOT, outputs
from .packages import find_packages

_WEBP_QUALITY = 76


def main() -> None:
    """Bring docs/ up to date."""
    parser = argparse.ArgumentParser(prog="python -m tools.docs", description=__doc__)
    parser.add_argument(
        "--pictures", nargs="*", metavar="WORD", help="draw every picture again, or those with a WORD in their name"
    )
    words, packages = parser.parse_args().pictures, find_packages()
    # The page of a generator that does not load would be taken for a leftover.
    for name, reason in vx.discover().failures.items():
        parser.error(f"the generator {name} could not be loaded: {reason}")
    pictures = outputs.pictures(packages)
    for word in words or ():
        if not any(word in path.stem for path in pictures):
            parser.error(f"no picture has {word!r} in its name: {', '.join(path.stem for path in pictures)}")

    for path in outputs.leftovers(packages):
        path.unlink()
        print(f"removed {path.relative_to(ROOT)}")
    for path, text in outputs.stale_texts(packages).items():
        _write(path, text.encode())
    for path, draw in pictures.items():
        if not path.exists() or words == [] or any(word in path.stem for word in words or ()):
            _write(path, _as_webp(draw()))


def _as_webp(picture: Image.Image) -> bytes:
    data = BytesIO()
    picture.save(data, "WEBP", quality=_WEBP_QUALITY, method=6)
    return data.getvalue()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with vx.write_whole(path) as file:
        file.write(data)
    print(f"wrote {path.relative_to(ROOT)} ({len(data) / 1000:.0f} kB)", flush=True)


if __name__ == "__main__":
    main()
