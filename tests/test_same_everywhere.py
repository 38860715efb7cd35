"""A seed gives the same voxels however, and wherever, it is run."""

import json
import multiprocessing
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import voxolith_engine as vx

REQUESTS = [
    {"name": name, "seed": 42, "values": values, "voxels_per_metre": scale}
    for name, values in [
        ("outcrop", {"shape.size": 40, "look.snow": 0.3}),
        ("basalt", {}),
        ("limestone", {}),
        ("fly agaric", {}),
        ("meadow", {}),
        ("fern", {}),
        ("bramble", {}),
        ("flowering", {}),
        ("oak", {"shape.height": 96}),
        ("birch", {"shape.height": 96, "look.season": "autumn"}),
        ("spruce", {"shape.height": 96, "look.season": "winter"}),
    ]
    for scale in (2, 10, 50)
]
SCRIPT = """
import json, sys, voxolith_engine as vx
print(*(vx.generate(**request).model.digest() for request in json.load(sys.stdin)))
"""
# A name that the machine or the library does not know is ignored.
AN_OLD_CPU = {
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NPY_DISABLE_CPU_FEATURES": "AVX2 FMA3 AVX512F AVX512_SKX AVX512_ICL AVX512_SPR X86_V3 X86_V4",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4,-AVX512F,-AVX2_Usable,-FMA_Usable",
}


def digest(request):
    return vx.generate(**request).model.digest()


@pytest.fixture(scope="module")
def expected():
    return [digest(request) for request in REQUESTS]


@pytest.mark.slow
@pytest.mark.parametrize(
    "environment",
    [
        pytest.param({"PYTHONHASHSEED": "1", "VOXOLITH_THREADS": "1"}, id="one thread"),
        pytest.param({"PYTHONHASHSEED": "2", "VOXOLITH_THREADS": "4"}, id="four threads"),
        pytest.param(AN_OLD_CPU, id="an old CPU"),
    ],
)
def test_in_a_fresh_process(expected, environment):
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT],
        input=json.dumps(REQUESTS[::-1]),
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == expected[::-1], done.stderr


def test_from_several_threads_at_once(expected):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(digest, REQUESTS)) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="forking is safe only on Linux")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")  # other tests may have left threads
def test_in_a_forked_child(expected):
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    child = context.Process(target=lambda: results.put([digest(request) for request in REQUESTS]), daemon=True)
    child.start()
    assert results.get(timeout=300) == expected
    child.join()


@pytest.mark.parametrize("scale", [10, 20])
def test_an_entity_survives_pickling(scale):
    entity = vx.generate("bramble", seed=1, voxels_per_metre=scale)
    copy = pickle.loads(pickle.dumps(entity))
    assert (copy.code, copy.stats, copy.meta) == (entity.code, entity.stats, entity.meta)
    assert (copy.model.digest(), copy.model.roles) == (entity.model.digest(), entity.model.roles)
