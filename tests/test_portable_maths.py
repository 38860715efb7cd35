"""Nothing that decides a voxel may call a routine whose last bit depends on the CPU or the C library."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TRANSCENDENTAL = "sin cos tan sinh cosh tanh exp exp2 expm1 log log2 log10 log1p hypot cbrt pow"
BANNED = {
    # The later ones multiply and add in compiled code, which some CPUs fuse into one rounding.
    "np": f"{TRANSCENDENTAL} arcsin arccos arctan arctan2 power float_power logspace geomspace interp linspace dot vdot"
    " inner matmul tensordot einsum cross linalg convolve correlate polyval polyfit percentile quantile std var random",
    "math": f"{TRANSCENDENTAL} asin acos atan atan2 dist sumprod erf gamma",
}
# Pictures and colours are not voxels.
EXEMPT = ("voxolith_genkit/preview/", "voxolith_engine/_palette.py")
LANDSCAPES = [f"packages/scatter/src/voxolith_scatter/{part}" for part in ("_land", "_placing", "_works")]
SOURCES = sorted(
    file.relative_to(ROOT).as_posix()
    for folder in ("packages/engine/src", "packages/genkit/src", "generators/*/src", *LANDSCAPES)
    for file in ROOT.glob(f"{folder}/**/*.py")
    if not any(part in file.as_posix() for part in EXEMPT)
)


def faults(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(ast.Name(module), name) if name in BANNED.get(module, "").split():
                yield f"line {node.lineno}: {module}.{name}"
            case ast.ImportFrom("numpy" | "math" | "random" | "scipy"):
                yield f"line {node.lineno}: names from {node.module} cannot be checked"
            case ast.BinOp(op=ast.MatMult()):
                yield f"line {node.lineno}: @"
            case ast.BinOp(op=ast.Pow(), right=ast.Constant(float())):
                yield f"line {node.lineno}: a fractional power"
            case ast.Call(ast.Attribute(attr="argsort"), keywords=keywords) if "kind" not in [k.arg for k in keywords]:
                yield f"line {node.lineno}: an unstable sort"


def test_the_engine_the_toolkit_the_generators_and_the_land_use_only_portable_maths():
    assert len(SOURCES) > 100
    assert [f"{file}, {fault}" for file in SOURCES for fault in faults((ROOT / file).read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    "line", ["np.interp(x, a, b)", "math.sin(x)", "a @ b", "x ** 0.3", "np.argsort(a)", "from numpy import interp"]
)
def test_the_check_finds_each_kind(line):
    assert len(list(faults(line))) == 1
