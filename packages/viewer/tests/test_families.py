"""Which roles are recoloured together, and what they become."""

import colorsys
import random
from itertools import pairwise

import voxolith_engine as vx
from voxolith_viewer._families import families_of


def test_roles_are_grouped_by_family_and_substance():
    ids = {"bark.dark": "wood", "bark.mid": "wood", "bark.light": "wood", "bark.moss": "wood", "snow": "snow"}
    roles = [vx.Role(key, key.upper(), (0.5, 0.4, 0.3), substance) for key, substance in ids.items()]
    roles += [vx.Role(f"color.{text}", f"#{text}", vx.rgb(text)) for text in ("ff0000", "0000ff", "800000", "c00000")]
    assert [(family.name, family.lead.id, len(family.roles)) for family in families_of(roles)] == [
        ("Bark", "bark.mid", 3),
        ("BARK.MOSS", "bark.moss", 1),
        ("SNOW", "snow", 1),
        ("Like #c00000", "color.c00000", 3),
        ("#0000ff", "color.0000ff", 1),
    ]


def test_the_lead_takes_the_pick_and_the_shades_keep_their_order():
    rng = random.Random(1)

    def any_color():
        return vx.rgb(rng.choice(["000000", "ffffff", "808080", *(rng.randbytes(3).hex() for _ in range(9))]))

    def lightness(color):
        return colorsys.rgb_to_hls(*color)[1]

    for _ in range(500):
        roles = sorted((vx.Role(f"leaf.{n}", "Leaf", any_color()) for n in range(4)), key=lambda r: lightness(r.color))
        (family,), picked = families_of(roles), any_color()
        shades = family.shades_of(picked)
        assert shades[family.lead.id] == vx.hex_color(picked)
        after = [lightness(vx.rgb(shades[role.id])) for role in roles]
        assert all(darker <= lighter + 1 / 255 for darker, lighter in pairwise(after))
