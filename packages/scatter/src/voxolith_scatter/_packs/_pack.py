"""From some scenes to a game's pack."""

import os
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import voxolith_engine as vx

from .._outputs._folder import Files, check_folder, making_folders, write_folder
from .._scenes import read_scene
from .._schema import Scene
from .._tables import Source
from .._workshop import Workshop
from . import _luanti, _minecraft
from ._pieces import Planting, grow_stands, plan_pieces, valid_name


class _Game(NamedTuple):
    widest: int
    check_biome: Callable[[str], str]
    files: Callable[[str, str, Sequence[Planting]], Files]


_GAMES = {
    "minecraft": _Game(_minecraft.WIDEST, _minecraft.check_biome, _minecraft.data_pack),
    "luanti": _Game(_luanti.WIDEST, _luanti.check_biome, _luanti.mod),
}
GAMES = tuple(_GAMES)
"""The games that `pack` writes for."""


class Pack(NamedTuple):
    """What `pack` wrote."""

    name: str
    """The data pack's namespace, or the mod's name."""
    seed: int
    biomes: dict[str, tuple[str, ...]]
    """The game's biomes, by scene."""
    models: int


def pack(
    scenes: Source | Sequence[Source],
    path: str | os.PathLike[str],
    *,
    game: str,
    seed: int | None = None,
    season: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Pack:
    """Write a data pack or a mod, with which a game grows the trees, bushes, rocks and logs of some biomes.

    Args:
        scenes: Names of biomes, scene files, or tables. The `[games]` of each says where it grows.
        path: For Minecraft a `.zip`, and otherwise a folder. It gives the pack its name.
        game: `"minecraft"` or `"luanti"`.
        seed: Which individuals. Without one, a random one is drawn.
        season: In place of the scenes' own.
        jobs: The processes to work in. By default one for each core, if there is enough to do.
        scheduler: The address of a Dask scheduler, whose workers then grow the models.
    """
    path, game, workshop = Path(path), _check_game(game), Workshop(jobs, scheduler)
    seed = random.SystemRandom().randint(1, vx.MAX_SEED) if seed is None else vx.Rng(seed).state
    sources = scenes if isinstance(scenes, Sequence) and not isinstance(scenes, str) else [scenes]
    with vx.protect_inputs():
        read = [read_scene(source, {"season": season} if season else {}) for source in sources]
        biomes, plans = _share_out_biomes(read, game), [plan_pieces(scene, seed) for scene in read]
        _check_path(path, game)
        plantings = list[Planting]()
        for scene, own, plan in zip(read, biomes, plans, strict=True):
            if not (stands := list(grow_stands(scene, plan, _GAMES[game].widest, workshop))):
                raise vx.VoxolithError(f"{scene.name} has no tree, bush, rock or log to pack.")
            plantings.append(Planting(valid_name(scene.name, [one.name for one in plantings]), own, stands))
        name = valid_name(path.stem if _is_zip(path) else path.resolve().name, ("minecraft", "default"))
        description = f"Voxolith's {', '.join(one.name for one in plantings)}, seed {seed}"
        _write(_GAMES[game].files(name, description, plantings), path)
    models = {(one.name, piece.name) for one in plantings for stand in one.stands for piece in stand.pieces}
    return Pack(name, seed, {one.name: one.biomes for one in plantings}, len(models))


def _check_game(game: str) -> str:
    if (name := vx.fold_name(str(game))) not in _GAMES:
        raise vx.unknown_name("game", game, _GAMES)
    return name


def _share_out_biomes(scenes: Sequence[Scene], game: str) -> list[tuple[str, ...]]:
    """Give each scene's biomes in a game. No two may have the same one."""
    if not scenes:
        raise vx.VoxolithError("Name at least one biome to pack.")
    shares, owners = [], dict[str, str]()
    for scene in scenes:
        if scene.land:
            raise vx.VoxolithError(f"{scene.name} is a world, and a game makes its own land. Name its biomes instead.")
        with vx.errors_at(f"In {scene.name}: games.{game}"):
            own = tuple(dict.fromkeys(map(_GAMES[game].check_biome, getattr(scene.games, game))))
            if not own:
                raise vx.VoxolithError(f"List the biomes that it grows in, as {game} = [...] under [games].")
            if shared := [biome for biome in own if biome in owners]:
                raise vx.VoxolithError(f"{shared[0]} already has {owners[shared[0]]}. Give it to only one of them.")
        owners |= dict.fromkeys(own, scene.name)
        shares.append(own)
    return shares


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _check_path(path: Path, game: str) -> None:
    if _is_zip(path) != (game == "minecraft"):
        raise vx.VoxolithError(f"Cannot write {path}: a data pack is a .zip, and a Luanti mod is a folder.")
    if _is_zip(path):
        vx.check_writable(path)
    else:
        check_folder(path)


def _write(files: Files, path: Path) -> None:
    if _is_zip(path):
        with vx.write_whole(path) as file:
            _minecraft.write_zip(files, file)
    else:
        with making_folders() as made:
            write_folder(path, files, made)
