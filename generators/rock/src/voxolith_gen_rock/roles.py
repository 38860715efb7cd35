"""What a rock's voxels can be, in granite's colours."""

from voxolith_engine import Role, rgb

ROLES = (
    Role("rock.light", "Rock light", rgb("a8a8a0"), "stone"),
    Role("rock.mid", "Rock mid", rgb("7f7f7a"), "stone"),
    Role("rock.dark", "Rock dark", rgb("55554f"), "stone"),
    Role("strata", "Strata", rgb("6b6560"), "stone"),
    Role("crack", "Crack", rgb("2c2c29"), "stone"),
    Role("moss", "Moss", rgb("5f8a3a"), "moss"),
    Role("moss.dark", "Moss dark", rgb("3f6428"), "moss"),
    Role("lichen", "Lichen", rgb("b9c48a"), "moss"),
    Role("wet", "Wet base", rgb("3c3c3b"), "stone"),
    Role("snow", "Snow", rgb("eef3f7"), "snow"),
)

LIGHT, MID, DARK, STRATA, CRACK, MOSS, MOSS_DARK, LICHEN, WET, SNOW = range(1, len(ROLES) + 1)
