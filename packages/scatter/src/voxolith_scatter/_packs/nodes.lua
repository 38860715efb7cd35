-- For a game other than Minetest Game. Packing again keeps this file as you leave it.
return {
    -- The node to place for each of Minetest Game's, as in ["default:tree"] = "mcl_core:tree".
    -- The log names those that your game lacks, which are left out.
    nodes = {},

    -- Your game's name for each biome in stands.json, as in deciduous_forest = "Forest".
    biomes = {},

    -- Whether the game's own trees and logs stay in those biomes.
    keep_trees = false,
}
