"""What a bush's voxels can be, in summer colours."""

from voxolith_engine import Role, rgb

ROLES = (
    Role("stem.dark", "Stem dark", rgb("3a2c20"), "wood"),
    Role("stem.mid", "Stem mid", rgb("56412e"), "wood"),
    Role("stem.light", "Stem light", rgb("72583f"), "wood"),
    Role("twig", "Twig", rgb("6b5236"), "wood"),
    Role("twig.dark", "Twig dark", rgb("473524"), "wood"),
    Role("thorn", "Thorn", rgb("8a7052"), "wood", loose=True),
    Role("leaf.hi", "Leaf light", rgb("6fa83a"), "leaf", loose=True),
    Role("leaf.mid", "Leaf mid", rgb("4f8429"), "leaf", loose=True),
    Role("leaf.lo", "Leaf dark", rgb("35601c"), "leaf", loose=True),
    Role("leaf.edge", "Leaf edge", rgb("8dc352"), "leaf", loose=True),
    Role("leaf.accent", "Leaf accent", rgb("7ab846"), "leaf", loose=True),
    Role("leaf.dead", "Dead leaf", rgb("7d6c34"), "leaf", loose=True),
    Role("blossom", "Blossom", rgb("f2e8d0"), "flower", loose=True),
    Role("berry", "Berry", rgb("9c2b3a"), "fruit", loose=True),
    Role("snow", "Snow", rgb("eef3f7"), "snow", loose=True),
    Role("blossom.deep", "Blossom deep", rgb("e6cfb4"), "flower", loose=True),
    Role("berry.unripe", "Unripe berry", rgb("c8452f"), "fruit", loose=True),
    Role("leaf.warm.mid", "Warm leaf mid", rgb("557f30"), "leaf", loose=True),
    Role("leaf.warm.hi", "Warm leaf light", rgb("86ab38"), "leaf", loose=True),
    Role("leaf.warm.edge", "Warm leaf edge", rgb("c4d25c"), "leaf", loose=True),
    Role("leaf.cool.mid", "Cool leaf mid", rgb("2f6448"), "leaf", loose=True),
    Role("leaf.cool.hi", "Cool leaf light", rgb("4a8560"), "leaf", loose=True),
    Role("leaf.cool.edge", "Cool leaf edge", rgb("80ad80"), "leaf", loose=True),
)

STEM_DARK, STEM_MID, STEM_LIGHT, TWIG, TWIG_DARK, THORN = range(1, 7)
LEAF_LIGHT, LEAF_MID, LEAF_DARK, LEAF_EDGE, LEAF_ACCENT, LEAF_DEAD, BLOSSOM, BERRY, SNOW = range(7, 16)
BLOSSOM_DEEP, BERRY_UNRIPE = range(16, 18)
WARM_MID, WARM_LIGHT, WARM_EDGE, COOL_MID, COOL_LIGHT, COOL_EDGE = range(18, len(ROLES) + 1)
