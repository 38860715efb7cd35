"""Build the copy of three.js that ships with us: one minified module, with the add-ons that the viewer uses."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

_ROOT = Path(__file__).parent.parent
_TARGET = _ROOT / "packages/formats/src/voxolith_formats/runtimes/web/three"
_ENTRY = """
export * from "three";
export { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
export { OrbitControls } from "three/addons/controls/OrbitControls.js";
"""


def main() -> None:
    """Fetch the version that the tests of the formats use, and bundle it."""
    tested = json.loads((_ROOT / "packages/formats/tests/package.json").read_text("utf-8"))
    version = tested["devDependencies"]["three"]
    _TARGET.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["npm", "install", "--no-audit", "--prefix", scratch, f"three@{version}", "esbuild"], check=True)
        bundling = ["npx", "esbuild", "--bundle", "--minify", "--format=esm", f"--outfile={_TARGET / 'three.min.js'}"]
        subprocess.run(bundling, input=_ENTRY, text=True, cwd=scratch, check=True)
        shutil.copy(Path(scratch, "node_modules/three/LICENSE"), _TARGET / "LICENSE.txt")


if __name__ == "__main__":
    main()
