"""The example kit, against the generators that are really installed."""

import subprocess
import sys
from pathlib import Path

FOREST = Path(__file__).parents[3] / "examples" / "forest.toml"


def test_the_forest_kit_is_legal():
    script = "import sys; from voxolith_bake import list_files; print(len(list_files(sys.argv[1])))"
    result = subprocess.run([sys.executable, "-c", script, FOREST], capture_output=True, text=True, check=False)
    assert (result.stdout.strip(), result.stderr) == ("120", "")
