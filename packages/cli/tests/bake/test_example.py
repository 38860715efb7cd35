"""The example kit, against the generators that are really installed."""

import subprocess
import sys
from pathlib import Path

FOREST = Path(__file__).parents[4] / "examples" / "forest.toml"


def test_the_forest_kit_is_legal():
    script = "import sys; from voxolith_cli._bake import read_kit; print(len(read_kit(sys.argv[1])))"
    result = subprocess.run([sys.executable, "-c", script, FOREST], capture_output=True, text=True, check=False)
    assert (result.stdout.strip(), result.stderr) == ("60", "")
