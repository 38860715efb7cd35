"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_cactus import CACTUS, PRESETS

VERSION = "0.1.0"
DIGESTS = {
    "saguaro": ("0b14cf3184e95faa", "476a9e646bd1e9c0"),
    "prickly pear": ("a2a8e94a0fbd8e2d", "9be1100c17dede4d"),
    "barrel cactus": ("14544da2326425cc", "189151cd1a2716e6"),
    "agave": ("2a7f32fa23fb30fc", "c8dea0840749b875"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (CACTUS.version, digests(preset)) == (VERSION, DIGESTS[preset])
