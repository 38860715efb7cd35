import weakref
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_cli._plan import plan_sheet
from voxolith_genkit import preview


@pytest.fixture
def laid_out(monkeypatch):
    """What the real `contact_sheet` was last given."""
    given, contact_sheet = {}, preview.contact_sheet

    def spy(cells, **options):
        given.update(options, pictures=[picture for picture, _ in cells], labels=[label for _, label in cells])
        return contact_sheet(cells, **options)

    monkeypatch.setattr(preview, "contact_sheet", spy)
    return given


def test_names_are_rows_and_seeds_columns(run, laid_out):
    assert run("sheet keep low-wall --seeds 1-2,7 --size 40x30 -o s.png") == (0, "wrote s.png\n", "")
    assert laid_out["labels"] == [f"{name}, seed {seed}" for name in ("keep", "low wall") for seed in (1, 2, 7)]
    assert (laid_out["columns"], laid_out["title"]) == (3, "10 voxels per metre")
    with Image.open("s.png") as sheet:
        assert 3 * 40 <= sheet.width < 4 * 40


def test_each_cell_is_the_picture_that_generate_draws(run, laid_out):
    options = "--set shape.height=9 --color shell=#00ff00 --size 40x30 --yaw 10 --cut x"
    run(f"sheet keep --seed 4 --vary look.hollow=no,yes --scale 10,20 {options} -o s.png")
    assert laid_out["title"] == "keep, seed 4, shape.height=9"
    assert laid_out["labels"][2] == "look.hollow=yes, 10 voxels per metre"
    for place, (hollow, scale) in enumerate([("no", 10), ("no", 20), ("yes", 10), ("yes", 20)]):
        run(f"generate keep --seed 4 --set look.hollow={hollow} --scale {scale} {options} -o one.png")
        with Image.open("one.png") as one:
            assert laid_out["pictures"][place].tobytes() == one.tobytes()


@pytest.mark.parametrize(("names", "size"), [("keep", (300, 400)), ("low-wall", (400, 300))])
def test_the_cell_suits_the_models(run, laid_out, names, size):
    run(f"sheet {names} --samples 1 -o s.png")
    assert laid_out["pictures"][0].size == size


def test_title_and_columns_can_be_chosen(run, laid_out):
    run("sheet keep --seeds 1-4 low-wall --columns 2 --title Towers --size 9x9 -o s.png")
    assert (laid_out["columns"], laid_out["title"], len(laid_out["labels"])) == (2, "Towers", 8)


def test_a_code_keeps_its_seed_unless_seeds_are_given():
    code = vx.encode("keep", seed=77)
    assert [cell.state.seed for cell in plan_sheet([code, "keep"], None, [], [], None).cells] == [77, 1]
    assert [cell.state.seed for cell in plan_sheet([code], [range(2, 4)], [], [], None).cells] == [2, 3]


def test_it_holds_one_model_at_a_time(run, tower):
    made = []

    def refine(design, k, rng):
        assert [bricks() for bricks in made] == [None] * len(made)
        model = tower.refine(design, k, rng)
        made.append(weakref.ref(model.bricks))
        return model

    vx.register(replace(tower, refine=refine))
    assert run("sheet keep --seeds 1-4 --scale 20 --size 9x9 -o s.png").status == 0
    assert len(made) == 4


def test_every_output_is_written(run):
    assert run("sheet keep --size 20x20 -o a.png -o b.png").out == "wrote a.png\nwrote b.png\n"
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes()
