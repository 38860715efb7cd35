-- Plants the schematics of stands.json as the land is generated.
--
-- A schematic decoration is cut off 16 nodes beyond its chunk. So the decorations here only mark places,
-- and the schematics are placed once the chunk is complete.
local mod = minetest.get_current_modname()
local folder = minetest.get_modpath(mod)
local game = dofile(folder .. "/nodes.lua")
local file = assert(io.open(folder .. "/stands.json"))
local plan = minetest.parse_json(file:read("*a"))
file:close()

local GAP = 3 -- nodes between two pieces' middles, at the least
local TURNS = {"0", "90", "180", "270"}

local ours = {} -- the biomes that are planted
for _, stand in ipairs(plan.stands) do
    for place, name in ipairs(stand.biomes) do
        stand.biomes[place] = game.biomes[name] or name
        ours[stand.biomes[place]] = true
    end
end

local function without_our_biomes(decoration)
    local name, others = decoration.name or "", {}
    if type(decoration.biomes) ~= "table" or not (name:find("_tree$") or name:find("_log$")) then
        return decoration
    end
    for _, biome in ipairs(decoration.biomes) do
        if not ours[biome] then others[#others + 1] = biome end
    end
    if #others > 0 then
        decoration.biomes = others
    else -- an empty list would mean every biome
        decoration.noise_params, decoration.fill_ratio = nil, 0
    end
    return decoration
end

-- One decoration cannot be removed, so all are registered again. Other mods hold the ids of the named ones.
local function remove_the_games_trees()
    local by_id, unnamed, keys, last = {}, {}, {}, -1
    for key, decoration in pairs(minetest.registered_decorations) do
        local id = decoration.name and minetest.get_decoration_id(decoration.name)
        if id then
            by_id[id], last = decoration, math.max(last, id)
        else
            keys[#keys + 1] = key
        end
    end
    table.sort(keys, function(a, b) return tostring(a) < tostring(b) end) -- the order seeds them
    for place, key in ipairs(keys) do unnamed[place] = minetest.registered_decorations[key] end
    minetest.clear_registered_decorations()
    for id = 0, last do
        local filler = {deco_type = "simple", decoration = "air", fill_ratio = 0}
        minetest.register_decoration(without_our_biomes(by_id[id] or table.remove(unnamed) or filler))
    end
    for _, decoration in ipairs(unnamed) do minetest.register_decoration(decoration) end
end

local warned = {}
local function warn_of(kind, name)
    if not warned[name] then
        minetest.log("warning", ("[%s] This game has no %s %s. See nodes.lua."):format(mod, kind, name))
    end
    warned[name] = true
end

local function load_schematic(path)
    local schematic = minetest.read_schematic(folder .. "/" .. path, {})
    for _, node in ipairs(schematic.data) do
        node.name = game.nodes[node.name] or node.name
        if not minetest.registered_nodes[node.name] then
            warn_of("node", node.name)
            node.name, node.prob = "air", 0
        end
    end
    return minetest.register_schematic(schematic)
end

local function register_stand(stand, name)
    local biomes, grounds = {}, {}
    for _, biome in ipairs(stand.biomes) do
        local found = minetest.registered_biomes[biome]
        if found then
            biomes[#biomes + 1], grounds[#grounds + 1] = biome, found.node_top or found.node_stone or "mapgen_stone"
        else
            warn_of("biome", biome)
        end
    end
    if #biomes == 0 then return end
    minetest.register_decoration({
        name = name, deco_type = "simple", decoration = "air", biomes = biomes, place_on = grounds,
        sidelen = 80, fill_ratio = stand.density, y_min = tonumber(minetest.get_mapgen_setting("water_level")) or 1,
    })
    local id = minetest.get_decoration_id(name)
    minetest.set_gen_notify({decoration = true}, {id})
    stand.event = "decoration#" .. id
    for _, piece in ipairs(stand.pieces) do piece.schematic = load_schematic(piece.file) end
end

minetest.register_on_mods_loaded(function()
    if not game.keep_trees then remove_the_games_trees() end
    for number, stand in ipairs(plan.stands) do register_stand(stand, mod .. ":stand_" .. number) end
end)

-- A place must be dry, free, and not next to another that was taken.
local function has_room(ground, taken)
    for _, other in ipairs(taken) do
        if math.abs(other.x - ground.x) < GAP and math.abs(other.z - ground.z) < GAP then return false end
    end
    local above = minetest.registered_nodes[minetest.get_node(vector.offset(ground, 0, 1, 0)).name]
    return above and above.buildable_to and above.liquidtype == "none"
end

minetest.register_on_generated(function(_, _, seed)
    local marks, random, taken = minetest.get_mapgen_object("gennotify"), PcgRandom(seed), {}
    for _, stand in ipairs(plan.stands) do
        for _, ground in ipairs(stand.event and marks[stand.event] or {}) do
            local piece, turn = stand.pieces[random:next(1, #stand.pieces)], TURNS[random:next(1, #TURNS)]
            if has_room(ground, taken) then
                taken[#taken + 1] = ground
                local corner = vector.offset(ground, -piece.reach, 1 - plan.footing, -piece.reach)
                minetest.place_schematic(corner, piece.schematic, turn, nil, false)
            end
        end
    end
end)
