"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_palm import PALM, PRESETS

VERSION = "0.2.0"
DIGESTS = {
    "coconut palm": ("d6124b3533942076", "c7f3bd31b0f74256"),
    "date palm": ("75e1d378453f352c", "df9e8e735fd1c35c"),
    "fan palm": ("23d37a9452b7a6e2", "04f7368f391ae46b"),
    "banana": ("0c2d5eb09e271b03", "12eebb499269d94b"),
    "bamboo": ("906f1dd5ed538129", "7d091368fe72a19b"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (PALM.version, digests(preset)) == (VERSION, DIGESTS[preset])
