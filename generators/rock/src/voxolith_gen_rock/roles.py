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
    Role("rock.pale", "Worn edge", rgb("c2c0b6"), "stone"),
    Role("rock.deep", "Crevice", rgb("44443f"), "stone"),
    Role("rock.warm", "Warm mineral", rgb("8d8272"), "stone"),
    Role("rock.warm.light", "Warm mineral light", rgb("b0a491"), "stone"),
    Role("rock.cool", "Cool mineral", rgb("777d82"), "stone"),
    Role("rock.cool.dark", "Cool mineral dark", rgb("555b61"), "stone"),
    Role("moss.light", "Moss light", rgb("86a04a"), "moss"),
    Role("lichen.ochre", "Lichen ochre", rgb("c09a4a"), "moss"),
    Role("crystal.light", "Crystal light", rgb("c9b0ea"), "stone"),
    Role("crystal.mid", "Crystal mid", rgb("9568cf"), "stone"),
    Role("crystal.dark", "Crystal dark", rgb("66419f"), "stone"),
    Role("lichen.dark", "Lichen dark", rgb("8f9a70"), "moss"),
    Role("rock.warm.dark", "Warm mineral dark", rgb("665b50"), "stone"),
    Role("rock.cool.light", "Cool mineral light", rgb("9fa6ab"), "stone"),
    Role("tuft.dark", "Grass dark", rgb("456c2e"), "moss"),
    Role("tuft", "Grass", rgb("6b9638"), "moss"),
    Role("tuft.light", "Grass light", rgb("9dba50"), "moss"),
    Role("tuft.dry.dark", "Straw dark", rgb("94804a"), "moss"),
    Role("tuft.dry", "Straw", rgb("cdb872"), "moss"),
    Role("tuft.bloom", "Bloom", rgb("f6d84e"), "moss"),
)

LIGHT, MID, DARK, STRATA, CRACK, MOSS, MOSS_DARK, LICHEN, WET, SNOW = range(1, 11)
PALE, DEEP, WARM, WARM_LIGHT, COOL, COOL_DARK, MOSS_LIGHT, OCHRE = range(11, 19)
CRYSTAL_LIGHT, CRYSTAL, CRYSTAL_DARK, LICHEN_DARK, WARM_DARK, COOL_LIGHT = range(19, 25)
GRASS_DARK, GRASS, GRASS_LIGHT, STRAW_DARK, STRAW, BLOOM = range(25, len(ROLES) + 1)
