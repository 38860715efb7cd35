"""The manual's village, made just as its page says."""

import subprocess
import sys
from pathlib import Path

from tools.docs import ROOT, manual


def follow_walkthrough(folder: Path, *options: str) -> None:
    """Make the prop, write the scene, and run the command, all in one folder."""
    program, scene, script = list(manual.blocks((ROOT / "docs/levels.md").read_text("utf-8")))[:3]
    (folder / "village.toml").write_text(scene.text, "utf-8")
    (command,) = manual.voxolith_commands(script.text)
    for arguments in (["-c", program.text], ["-m", "voxolith_cli", *command, *options]):
        subprocess.run([sys.executable, *arguments], cwd=folder, check=True)
