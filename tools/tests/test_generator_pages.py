"""The generators' pages follow from their declarations, and are up to date."""

import sys
from dataclasses import dataclass, replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import voxolith_engine as vx
from tools.docs import ROOT, outputs
from tools.docs import __main__ as command
from tools.docs.package_pictures import main_parameters, spread
from tools.docs.packages import Package, find_packages
from tools.docs.page import package_page, role_swatches

ROLES = (vx.Role("stone", "Stone", vx.rgb("808080"), "stone"), vx.Role("a<b", "Ivy", vx.rgb("206020"), "leaf", True))


@dataclass(frozen=True)
class PostParams:
    height: int = vx.integer(10, 4, 20, label="Height", help="Either | or.")
    ivy: bool = vx.toggle(False, label="Ivy")
    idle: float = vx.number(0.5, 0, 1, 0.25, label="Idle")


def build_post(params, rng):
    return vx.Design(vx.DenseModel(np.full((4, params.height, 4), 1 + params.ivy, np.uint8), ROLES, (2, 0, 2)))


@pytest.fixture
def post():
    generator = vx.Generator(
        id="test/post",
        name="Post",
        version="1.2.3",
        description="A post.",
        kind="ruin",
        roles=ROLES,
        presets={"post": PostParams(), "old post": PostParams(6, True)},
        build=build_post,
    )
    vx.register(generator)
    yield Package(ROOT / "generators/post", "voxolith-gen-post", "Posts.", [generator])
    vx.unregister(generator.id)


def test_the_pages_are_up_to_date():
    packages = find_packages()
    missing = [path for path in outputs.pictures(packages) if not path.exists()]
    wrong = [str(path.relative_to(ROOT)) for path in (*outputs.stale_texts(packages), *missing)]
    wrong += [str(path.relative_to(ROOT)) for path in outputs.leftovers(packages)]
    assert not wrong, f"Run `uv run python -m tools.docs`. Missing, stale or left over: {', '.join(wrong)}"


def test_a_new_distribution_and_a_changed_declaration_are_noticed(post):
    rock = next(package for package in find_packages() if package.name == "rock")
    changed = rock._replace(generators=[replace(generator, version="99.0.0") for generator in rock.generators])
    assert {"post.md", "rock.md"} <= {path.name for path in outputs.stale_texts([post, changed])}
    assert "tree.md" in [path.name for path in outputs.leftovers([rock])]


def test_a_page_holds_the_declaration(post):
    assert {
        "| `test/post` | 1.2.3 | A post. |",
        r"| `height` | 4 to 20 | Either \| or. |",
        "| `idle` | 0 to 1 | Idle |",
        "| old post |  |  |",
        "| leaf | `a<b` |",
    } <= set(package_page(post).splitlines())
    assert list(filter(str.strip, ElementTree.fromstring(role_swatches(post)).itertext())) == ["stone", "a<b"]


def test_generators_that_differ_get_tables_of_their_own(post):
    post.generators.append(replace(post.generators[0], id="test/bare", roles=ROLES[:1]))
    assert {"## Roles of test/post", "## Roles of test/bare"} <= set(package_page(post).splitlines())


def test_the_parameters_with_most_effect_are_shown_over_their_range(post, monkeypatch):
    monkeypatch.setattr("tools.docs.package_pictures._STRIPS", 2)
    chosen = main_parameters(post.generators[0])
    assert {spec.path: spread(spec) for spec in chosen} == {"height": [4, 9, 15, 20], "ivy": [False, True]}


def test_the_command_draws_what_is_missing_and_the_rest_when_asked(post, tmp_path, monkeypatch):
    texts, pictures = outputs.texts([post]), outputs.pictures([post])
    monkeypatch.setattr(command, "ROOT", tmp_path)
    monkeypatch.setattr(outputs, "leftovers", lambda _: [])
    monkeypatch.setattr(outputs, "texts", lambda _: {tmp_path / path.name: text for path, text in texts.items()})
    own = {tmp_path / path.name: draw for path, draw in pictures.items() if path.name.startswith("post")}
    monkeypatch.setattr(outputs, "pictures", lambda _: own)
    presets = tmp_path / "post-presets.webp"
    presets.write_bytes(b"old")

    monkeypatch.setattr(sys, "argv", ["docs"])
    command.main()
    assert (tmp_path / "post.md").read_text("utf-8") == package_page(post)
    assert (tmp_path / "post-parameters.webp").exists()
    assert presets.read_bytes() == b"old"

    monkeypatch.setattr(sys, "argv", ["docs", "--pictures"])
    command.main()
    with Image.open(presets) as picture:
        assert picture.format == "WEBP"


def test_the_pictures_stay_small():
    assert sum(path.stat().st_size for path in outputs.pictures(find_packages()) if path.exists()) < 2_500_000
