"""Carrying out a scene's sites, props and paths, in that order, on land that is otherwise finished."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

import voxolith_engine as vx

from .._library._assets import Asset
from .._placing._instances import ROW, Instances
from .._placing._tries import STEPS_IN_METRE
from .._schema import SUMMIT, Path, Scene
from .._terrain import Terrain
from .._tile import Floats, stream
from ._clearings import Clearings
from ._earthworks import Reshaped
from ._paths import Crossing, Trail, graded, surveyed
from ._sites import levelled, plot_of

# Of a path's grade. The rest makes up for its level hairpins.
_GRADE_OF_ROUTE = 0.7
_ELBOW_ROOM = 1.5  # metres between a prop and a path


@dataclass
class Works:
    """What was built, by name."""

    land: Reshaped
    clearings: Clearings = field(default_factory=Clearings)
    sites: dict[str, Floats] = field(default_factory=dict)
    """The x, y and z of each one's middle."""
    props: dict[str, Instances] = field(default_factory=dict)
    trails: dict[str, Trail] = field(default_factory=dict)

    def crossings(self) -> list[Crossing]:
        """List those of all the paths."""
        return [crossing for trail in self.trails.values() for crossing in trail.crossings]


def build_works(scene: Scene, seed: int, terrain: Terrain, assets: Mapping[str, Asset]) -> Works:
    """Build all of them, whichever tile is asked for. `assets` has each prop's."""
    works = Works(Reshaped(terrain.land))
    # Those that have a place come first, so that the others can keep clear of them.
    for name, site in sorted(scene.sites.items(), key=lambda entry: entry[1].at is None):
        with vx.errors_at(f"sites.{name}"):
            plot = plot_of(site, terrain.land, terrain.whole, works.clearings)
            works.land, level = levelled(works.land, plot, works.clearings, scene.ground.scale)
        works.sites[name] = np.array([plot[0], level, plot[1]])
        works.clearings = replace(works.clearings, plots=np.vstack([works.clearings.plots, plot]))
    for name, prop in scene.props.items():
        x, z = np.rint(_place_of(prop.at, works) * STEPS_IN_METRE) / STEPS_IN_METRE
        instance = works.props[name] = Instances([assets[name]], False, np.array([(x, z, 0, prop.yaw // 90)], ROW))
        feet = np.vstack([works.clearings.feet, instance.discs(only_firm=False)[0]])
        works.clearings = replace(works.clearings, feet=feet)
    for done, (name, path) in enumerate(scene.paths.items()):
        vx.report_progress("laying paths", done, len(scene.paths))
        with vx.errors_at(f"paths.{name}"):
            _add_path(works, name, path, _way_of(path, works, terrain, stream(seed, "paths", vx.fold_name(name))))
    return works


def _add_path(works: Works, name: str, path: Path, way: Floats) -> None:
    trail = works.trails[name] = surveyed(way, path, works.land, works.clearings)
    works.land = graded(works.land, trail, works.clearings)
    discs = np.insert(trail.points[:, ::2], 2, path.width / 2, axis=1)
    works.clearings = replace(works.clearings, trails=np.vstack([works.clearings.trails, discs]))


def _way_of(path: Path, works: Works, terrain: Terrain, seed: int) -> Floats:
    from ._routing import route  # it loads numba, which a refusal should not wait for

    is_backward = _is_summit(path.through[0], works)
    stops = path.through[::-1] if is_backward else path.through
    avoid = works.clearings.feet + (0, 0, path.width / 2 + _ELBOW_ROOM)
    legs = [_dry_place(stops[0], works)[None]]
    for stop in stops[1:]:
        end = None if _is_summit(stop, works) else _dry_place(stop, works)
        legs.append(route(works.land, terrain.whole, legs[-1][-1], end, _GRADE_OF_ROUTE * path.grade, avoid, seed))
    return np.concatenate(legs)[:: -1 if is_backward else 1]


def _is_summit(stop: str | tuple[float, ...], works: Works) -> bool:
    return stop == SUMMIT and SUMMIT not in {*works.sites, *works.props}


def _dry_place(stop: str | tuple[float, ...], works: Works) -> Floats:
    place = _place_of(stop, works)
    if not isinstance(stop, str) and not np.isnan(works.land.surface(place[:1], place[1:])).all():
        raise vx.VoxolithError("Its stop at {:g},{:g} lies under water. Move that onto the land.".format(*place))
    return place


def _place_of(place: str | tuple[float, ...], works: Works) -> Floats:
    if not isinstance(place, str):
        return np.array(place, np.float64)
    return works.sites[place][::2] if place in works.sites else works.props[place].points()[0]
