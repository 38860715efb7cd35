"""What a palm's voxels can be, in the coconut palm's colours."""

from voxolith_engine import Role, rgb

ROLES = (
    Role("wood.heart", "Pith", rgb("c9ae7c"), "wood"),
    Role("bark.dark", "Bark dark", rgb("655340"), "wood"),
    Role("bark.mid", "Bark mid", rgb("8f7a5e"), "wood"),
    Role("bark.light", "Bark light", rgb("ab987a"), "wood"),
    Role("bark.accent", "Bark accent", rgb("857662"), "wood"),
    Role("fibre", "Fibre", rgb("7a5630"), "wood"),
    Role("wood.bare", "Dead wood", rgb("a59d8e"), "wood"),
    Role("wood.bare.dark", "Dead wood dark", rgb("776f62"), "wood"),
    Role("bark.moss", "Moss", rgb("5c7a3f"), "wood"),
    Role("midrib", "Midrib", rgb("b5b94e"), "leaf", loose=True),
    Role("leaf.lo", "Leaf dark", rgb("2c5c2e"), "leaf", loose=True),
    Role("leaf.mid", "Leaf mid", rgb("427e32"), "leaf", loose=True),
    Role("leaf.hi", "Leaf light", rgb("649c3a"), "leaf", loose=True),
    Role("leaf.edge", "Leaf edge", rgb("93b84a"), "leaf", loose=True),
    Role("leaf.accent", "Yellowing leaf", rgb("b3a640"), "leaf", loose=True),
    Role("leaf.dead", "Dead leaf", rgb("b08c54"), "leaf", loose=True),
    Role("leaf.dead.dark", "Dead leaf dark", rgb("86643a"), "leaf", loose=True),
    Role("fruit", "Fruit", rgb("7d5028"), "fruit", loose=True),
    Role("fruit.unripe", "Unripe fruit", rgb("a39a34"), "fruit", loose=True),
    Role("fruit.stalk", "Fruit stalk", rgb("b89a48"), "fruit", loose=True),
    Role("blossom", "Blossom", rgb("ecd98e"), "flower", loose=True),
    Role("snow", "Snow", rgb("eef3f7"), "snow", loose=True),
)

HEART, BARK_DARK, BARK_MID, BARK_LIGHT, BARK_ACCENT, FIBRE, BARE, BARE_DARK, MOSS = range(1, 10)
MIDRIB, LEAF_DARK, LEAF_MID, LEAF_LIGHT, LEAF_EDGE, LEAF_ACCENT, LEAF_DEAD, LEAF_DEAD_DARK = range(10, 18)
FRUIT, FRUIT_UNRIPE, FRUIT_STALK, BLOSSOM, SNOW = range(18, len(ROLES) + 1)
