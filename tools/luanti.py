"""Have a Luanti server generate land with a mod. `python -m tools.luanti` draws the manual's picture of it."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import voxolith_engine as vx
from voxolith_formats._minecraft._nodes import NODE_COLORS
from voxolith_genkit.preview import render
from voxolith_scatter import pack

_PICTURE = Path(__file__).parent.parent / "docs/images/luanti.webp"
_PATIENCE = 300  # seconds
# One climate everywhere, that of the deciduous forest, so that a small area is enough.
_SETTINGS = """bind_address = 127.0.0.1
ipv6_server = false
server_announce = false
mg_name = v7
fixed_map_seed = 7
mg_flags = nocaves,nodungeons,light,decorations,biomes,ores
mg_biome_np_heat = 60, 0, (1000, 1000, 1000), 1, 1, 0.5, 2.0
mg_biome_np_humidity = 68, 0, (1000, 1000, 1000), 1, 1, 0.5, 2.0
"""
_PROBE = """
local low, high = vector.new(-32, -16, -32), vector.new(127, 111, 127)
local found = {schematics = {}, placements = {}, names = {}}
local register, place, numbers = minetest.register_schematic, minetest.place_schematic, {}
function minetest.register_schematic(schematic)
    local names, handle = {}, register(schematic)
    for i, node in ipairs(schematic.data) do names[i] = node.name end
    table.insert(found.schematics, {size = schematic.size, names = names})
    numbers[handle] = #found.schematics - 1
    return handle
end
function minetest.place_schematic(corner, handle, ...)
    table.insert(found.placements, {numbers[handle], corner.x - low.x, corner.y - low.y, corner.z - low.z})
    return place(corner, handle, ...)
end
minetest.after(0, minetest.emerge_area, low, high, function(_, _, left)
    if left > 0 then return end
    for name in pairs(minetest.registered_nodes) do found.names[name] = minetest.get_content_id(name) end
    found.nodes = table.concat(VoxelManip(low, high):get_data(), " ")
    minetest.safe_file_write(minetest.get_worldpath() .. "/found.json", minetest.write_json(found))
    minetest.request_shutdown()
end)
"""
_SHAPE = (160, 128, 160)


class Land(NamedTuple):
    """What a server made. Arrays are `[x, y, z]` in Luanti's axes, and hold the numbers that `ids` gives."""

    nodes: NDArray[np.int64]
    ids: dict[str, int]
    placed: list[tuple[NDArray[np.int64], tuple[int, ...]]]
    """Each schematic as the server read it, before it was turned, and its lowest corner."""
    log: str


def find_server() -> str | None:
    """Give the server's path, if it is installed. Debian keeps it with the games."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    return shutil.which("luantiserver", path=path) or shutil.which("minetestserver", path=path)


def generate_land(mod: Path, folder: Path) -> Land:
    """Run a server on loopback, in an empty folder, until it has made 160 by 160 nodes of Minetest Game."""
    world = folder / "world"
    shutil.copytree(mod, world / "worldmods" / mod.name)
    (world / "worldmods/probe").mkdir()
    (world / "worldmods/probe/init.lua").write_text(_PROBE)
    (world / "worldmods/probe/mod.conf").write_text("name = probe\n")
    (world / "world.mt").write_text("gameid = minetest\nbackend = sqlite3\n")
    (folder / "settings.conf").write_text(_SETTINGS)
    with socket.socket(type=socket.SOCK_DGRAM) as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [str(find_server()), "--world", str(world), "--config", str(folder / "settings.conf")]
    command += ["--port", str(port), "--logfile", ""]
    home = os.environ | {"HOME": str(folder)}
    done = subprocess.run(command, capture_output=True, text=True, timeout=_PATIENCE, env=home)
    if done.returncode:
        raise RuntimeError(done.stderr)
    found = json.loads((world / "found.json").read_text())
    ids = {name: int(id_) for name, id_ in found["names"].items()}
    schematics = [
        np.array([ids[name] for name in one["names"]]).reshape([int(one["size"][axis]) for axis in "zyx"]).T
        for one in found["schematics"]
    ]
    placed = [(schematics[int(number)], tuple(map(int, corner))) for number, *corner in found["placements"] or ()]
    return Land(np.array(found["nodes"].split(), np.int64).reshape(_SHAPE).T, ids, placed, done.stdout + done.stderr)


def _draw(land: Land) -> None:
    """Draw each node as a cube of its colour. Small plants are left out, and ores are stone."""
    known = {name: color for name, color in NODE_COLORS.items() if name in land.ids and name != "air"}
    values = np.full(max(land.ids.values()) + 1, list(known).index("default:stone") + 1, np.uint8)
    values[[land.ids[name] for name in known]] = np.arange(1, len(known) + 1)
    small = ("air", "ignore", "flowers:", "butterflies:", "fireflies:", "default:grass", "default:fern")
    values[[id_ for name, id_ in land.ids.items() if name.startswith(small)]] = 0
    data = values[land.nodes[:, :, ::-1]]
    floor, top = int(np.nonzero(data == 0)[1].min()) - 4, int(np.nonzero(data)[1].max()) + 1
    roles = [vx.Role(name, name, color) for name, color in known.items()]
    model = vx.DenseModel(data[:, max(floor, 0) : top], roles, (80, 0, 80), 1)
    render(model, width=1200, height=700, pitch=28, zoom=1.15, ground=False).save(_PICTURE, quality=85)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        pack("temperate-forest", Path(scratch, "voxolith"), game="luanti", seed=7)
        _draw(generate_land(Path(scratch, "voxolith"), Path(scratch)))
