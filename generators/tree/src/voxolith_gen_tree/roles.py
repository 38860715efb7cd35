"""What a tree's voxels can be, in the summer oak's colours."""

from voxolith_engine import Role, rgb

ROLES = (
    Role("wood.heart", "Heartwood", rgb("c9a86f"), "wood"),
    Role("bark.dark", "Bark dark", rgb("3c2f22"), "wood"),
    Role("bark.mid", "Bark mid", rgb("5b4632"), "wood"),
    Role("bark.light", "Bark light", rgb("7d6448"), "wood"),
    Role("bark.moss", "Moss", rgb("5c7a3f"), "wood"),
    Role("bark.crevice", "Crevice", rgb("2a2018"), "wood"),
    Role("twig", "Twig", rgb("6b5236"), "wood"),
    Role("twig.dark", "Twig dark", rgb("4a3826"), "wood"),
    Role("leaf.hi", "Leaf light", rgb("7cb342"), "leaf", loose=True),
    Role("leaf.mid", "Leaf mid", rgb("5a9130"), "leaf", loose=True),
    Role("leaf.lo", "Leaf dark", rgb("3d6b22"), "leaf", loose=True),
    Role("leaf.edge", "Leaf edge", rgb("9ccc55"), "leaf", loose=True),
    Role("leaf.accent", "Leaf accent", rgb("8bc34a"), "leaf", loose=True),
    Role("leaf.dead", "Dead leaf", rgb("8a7a3a"), "leaf", loose=True),
    Role("blossom", "Blossom", rgb("f5e6c8"), "flower", loose=True),
    Role("snow", "Snow", rgb("eef3f7"), "snow", loose=True),
    Role("cone", "Cone", rgb("4a3826"), "fruit", loose=True),
    Role("wood.bare", "Dead wood", rgb("a59d8e"), "wood"),
    Role("wood.bare.dark", "Dead wood dark", rgb("7b7366"), "wood"),
    Role("wood.ring", "Sawn wood", rgb("d2b07a"), "wood"),
    Role("wood.ring.dark", "Growth ring", rgb("a8814f"), "wood"),
    Role("wood.hollow", "Hollow", rgb("1c140e"), "wood"),
    Role("fungus", "Shelf fungus", rgb("c27a38"), "fungus", loose=True),
    Role("fungus.rim", "Fungus rim", rgb("ecd9ae"), "fungus", loose=True),
    Role("blossom.deep", "Blossom deep", rgb("e2d2a4"), "flower", loose=True),
    Role("fruit", "Fruit", rgb("c5302b"), "fruit", loose=True),
)

HEART, BARK_DARK, BARK_MID, BARK_LIGHT, MOSS, CREVICE, TWIG, TWIG_DARK = range(1, 9)
LEAF_LIGHT, LEAF_MID, LEAF_DARK, LEAF_EDGE, LEAF_ACCENT, LEAF_DEAD, BLOSSOM, SNOW, CONE = range(9, 18)
BARE, BARE_DARK, RING, RING_DARK, HOLLOW, FUNGUS, FUNGUS_RIM, BLOSSOM_DEEP, FRUIT = range(18, len(ROLES) + 1)
