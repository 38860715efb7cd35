"""Other voxels from the same seed need a new version. Change the version and the digests together."""

import pytest

from voxolith_gen_tree import BROADLEAF, PRESETS

VERSION = "0.3.0"
DIGESTS = {
    "oak": ("245e7521c672f7eb", "e2b970439a9e026f", "245e7521c672f7eb"),
    "maple": ("91bfddc967dc30d6", "9954df8b58754a68", "91bfddc967dc30d6"),
    "birch": ("9fc50b6acc66be4d", "6080ccd6fbd48571", "9fc50b6acc66be4d"),
    "willow": ("36e219899ab8ac0d", "70b72b72e63b349e", "36e219899ab8ac0d"),
    "cherry": ("b1faae15e0c0f168", "6d74eb1d6cb02de4", "d232e1e4fa7fcc91"),
    "apple": ("113159438521c715", "08ce42deee2b4a7e", "f92e53f6814b22d4"),
    "beech": ("fa0037edbd174192", "4cd2bb6c14dfa54d", "b27b7f8ba792d1fe"),
    "poplar": ("dad6469cfc055e0f", "5055e8095c67f6a2", "f0327ebd7dd244a1"),
    "acacia": ("6eaf1e24a9ec531d", "524cad98c8a293af", "3d2633ab52accdf1"),
    "baobab": ("c54388bcb19c3706", "adfab3d4fb2ddc02", "fe896426ace1c54f"),
    "olive": ("b356ea2beca4452d", "ff95063f480b02fc", "8ff60136bb0c8b55"),
    "mangrove": ("f90638a3ed01e459", "cb3fa2f7027d348f", "c07e414fb4308df5"),
    "kapok": ("f7663bf6a54555a4", "18c7d0ea18e24a7f", "4df4ff7500ae918a"),
    "spruce": ("8ca4e2a79747365a", "f0cd4f31f7a7b69b", "8ca4e2a79747365a"),
    "pine": ("6d84d4fdd711641c", "d063b07f16c3354d", "6d84d4fdd711641c"),
    "fir": ("8350beea54963cdc", "5e8abe792d2897c3", "ab5d5a5405a1a84b"),
    "larch": ("3f56a9aa9c81bf62", "f84ce8e4d2a5f42d", "4bff5d27208d95bc"),
    "cypress": ("0a47cc16654e46a5", "bd0020b91b28f459", "d7cb5d34ba44085b"),
    "cedar": ("4274b16f4e47d692", "c38a2b586cb6d5d9", "2aa638f7a84858e1"),
    "redwood": ("0b83fccab5ec2816", "e7ec689a98a41429", "0dd0ba7647e242bd"),
}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_digests_are_those_of_this_version(digests, preset):
    assert (BROADLEAF.version, digests(preset)) == (VERSION, DIGESTS[preset])
