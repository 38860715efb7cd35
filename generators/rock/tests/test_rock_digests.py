"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_rock import PRESETS, ROCK

VERSION = "0.4.0"
DIGESTS = {
    "boulder": ("30e0b6fe0bab579b", "cbe9595185b0d95c"),
    "sandstone": ("a60018db76687f39", "b16f6e048952bffc"),
    "basalt": ("2953484f0562b122", "1093ed04a22fef7d"),
    "limestone": ("bf84eb0472ed3a60", "44fdddc3f7cb55f0"),
    "mossy": ("2a6e779743d07d4d", "7aea9e7ae0731041"),
    "outcrop": ("93645f56a2ccf6eb", "bdccb50259d724aa"),
    "pebbles": ("1c4f870b0ccb8c36", "4ff9d35e6e5d73f1"),
    "cliff": ("6972efefb1f4d6db", "05b87a67f5f55a5a"),
    "arch": ("6c0d22db6f00b94f", "82d548e741f5982d"),
    "hoodoo": ("e42971e223d034fa", "46e434fa72fae802"),
    "slab": ("55ee5f6b508b0b71", "9030503ee6e76e9a"),
    "stalagmite": ("5fcffb6c1e44df95", "2de29aae8589fd34"),
    "crystal": ("cfcba008e3341324", "4bbff7db3f9eb028"),
    "scree": ("062c1093c7b76a42", "38b5b02a7957693b"),
    "river stones": ("234ec5616c212b60", "775ff419f56dbfe6"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (ROCK.version, digests(preset)) == (VERSION, DIGESTS[preset])
