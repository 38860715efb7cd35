"""Put Godot 4 in a folder, for the tests, on a Debian whose own suite has only Godot 3. The system is not changed.

It comes from the unstable suite of the mirror that the machine already uses, with every library that it needs.
"""

import argparse
import json
import shlex
import subprocess
import tempfile
from pathlib import Path

# Mesa draws without a graphics card, with OpenGL for the Compatibility renderer and with Vulkan for Forward+.
_PACKAGES = ("godot", "libgl1", "libglx-mesa0", "libgl1-mesa-dri", "libvulkan1", "mesa-vulkan-drivers")
_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


def main() -> None:
    """Unpack it, and print the path of the program, for the variable GODOT."""
    parser = argparse.ArgumentParser(prog="python -m tools.godot", description=__doc__)
    parser.add_argument("folder", type=Path, help="where to put it; one that has it already is left as it is")
    folder = parser.parse_args().folder.resolve()
    launcher = folder / "godot"
    if not launcher.exists():
        if not (_KEYRING.exists() and (mirror := _mirror())):
            parser.error("this is not Debian: install Godot 4.3 or later, and put it on PATH or in GODOT")
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            for package in _download(mirror, Path(scratch)):
                subprocess.run(["dpkg-deb", "--extract", package, folder / "system"], check=True)
        launcher.write_text(_launcher(folder / "system"))
        launcher.chmod(0o755)
    print(launcher)


def _mirror() -> str | None:
    asking = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    sources = subprocess.check_output(asking, text=True).split()
    return next((source for source in sources if source.rstrip("/").endswith("/debian")), None)


def _download(mirror: str, root: Path) -> list[Path]:
    """Run apt on an empty system under `root`, so that it fetches all that the packages depend on."""
    for name in ("lists/partial", "archives/partial"):
        (root / name).mkdir(parents=True)
    (root / "status").touch()
    (root / "sources.list").write_text(f"deb [signed-by={_KEYRING}] {mirror} unstable main\n")
    settings = {
        "Dir::Etc::SourceList": root / "sources.list",
        "Dir::Etc::SourceParts": "-",
        "Dir::State": root,
        "Dir::State::Status": root / "status",
        "Dir::Cache": root,
        "Acquire::Languages": "none",
        "Debug::NoLocking": "true",
    }
    root.chmod(0o755)  # apt downloads as a user of its own
    apt = ["apt-get", "-qq", *(f"--option={name}={value}" for name, value in settings.items())]
    for action in (["update"], ["install", "--download-only", "--no-install-recommends", *_PACKAGES]):
        subprocess.run([*apt, *action], check=True, stdout=subprocess.DEVNULL)
    return sorted((root / "archives").glob("*.deb"))


def _launcher(system: Path) -> str:
    """Write a script that starts Godot through the newer C library's own loader."""
    (loader,) = system.glob("usr/lib/*-linux-gnu/ld-linux*")
    libraries = loader.parent
    command = [loader, "--library-path", f"{libraries}:{libraries / 'pulseaudio'}", system / "usr/bin/godot"]
    vulkan = {"library_path": str(libraries / "libvulkan_lvp.so"), "api_version": "1.3.0"}
    (system / "vulkan.json").write_text(json.dumps({"file_format_version": "1.0.0", "ICD": vulkan}))
    drivers = [f"LIBGL_DRIVERS_PATH={libraries / 'dri'}", f"VK_DRIVER_FILES={system / 'vulkan.json'}"]
    return f'#!/bin/sh\nexec env {shlex.join([*drivers, *map(str, command)])} "$@"\n'


if __name__ == "__main__":
    main()
