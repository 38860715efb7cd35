"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_tree import BROADLEAF, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "oak": ("245e7521c672f7eb", "e2b970439a9e026f"),
    "maple": ("91bfddc967dc30d6", "9954df8b58754a68"),
    "birch": ("8bd3ae10c2c48ba3", "8dd4ba065be802c8"),
    "willow": ("36e219899ab8ac0d", "70b72b72e63b349e"),
    "cherry": ("1878fe0b1f158552", "38b0df0fb769ae46"),
    "apple": ("113159438521c715", "08ce42deee2b4a7e"),
    "beech": ("fa0037edbd174192", "4cd2bb6c14dfa54d"),
    "poplar": ("37fb84bf8c767246", "c96ce13f7a56f7ec"),
    "acacia": ("6eaf1e24a9ec531d", "524cad98c8a293af"),
    "baobab": ("65e87f26623fb0ba", "955a227d144d9cb7"),
    "olive": ("b356ea2beca4452d", "ff95063f480b02fc"),
    "mangrove": ("f90638a3ed01e459", "cb3fa2f7027d348f"),
    "kapok": ("e793c982fdf8ada9", "36e09cff288956a8"),
    "spruce": ("9351bfd230165523", "8336b1d2f4870533"),
    "pine": ("6d84d4fdd711641c", "d063b07f16c3354d"),
    "fir": ("aec0cf96e3d9a1ed", "0c5144d15a1313c9"),
    "larch": ("fa45c34e9f304e80", "99a55d4beaef0890"),
    "cypress": ("38a7786d9a72dcf8", "919a0d436094833a"),
    "cedar": ("4cf77b238aee48fc", "19283f669c5de972"),
    "redwood": ("77fe9722113dd93c", "a3098d7f8d53fbd6"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BROADLEAF.version, digests(preset)) == (VERSION, DIGESTS[preset])
