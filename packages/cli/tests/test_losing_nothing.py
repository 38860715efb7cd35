"""No command replaces an input or a file that is someone else's, and each writes all its files or none."""

import os
from pathlib import Path

import pytest
from PIL import Image

from packages.formats.tests.vox_bytes import row_of, vox


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.fixture
def refused(run):
    def check(line, complaint):
        before = contents()
        status, out, err = run(line)
        assert (status, complaint in err, "wrote" in out) == (2, True, False), err
        assert contents() == before

    return check


@pytest.mark.parametrize("text", ['{"name": "my-game"}', '{"frames": [], "image": "package.png"}', "[]", "", "\xff"])
def test_a_sprite_sheet_does_not_replace_other_json(refused, text):
    Path("package.json").write_text(text, "latin-1")
    refused("sprites keep -o package.png", "Cannot write package.json")


def test_a_sheets_index_is_replaced_with_it_and_goes_with_it(run):
    assert [run(f"sprites keep --directions {count} -o a.png").status for count in (1, 2)] == [0, 0]
    assert Path("a.json").read_text().count("yaw") == 2
    run("generate keep --size 8x8 -o a.png")
    assert set(contents()) == {"a.png"}


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize(
    ("line", "source", "output"),
    [
        ("convert keep.vox", "keep.vox", "a.vox"),
        ("convert keep.vox", "keep.vox", "a.glb"),
        ("sprites keep.vox", "keep.vox", "a.png"),
        ("generate keep --palette colors.png", "colors.png", "a.png"),
        ("generate keep --blocks blocks.toml", "blocks.toml", "a.nbt"),
        ("generate child.toml", "parent.toml", "a.vox"),
        ("sprites child.toml", "child.toml", "a.png"),
        ("sheet child.toml", "parent.toml", "a.png"),
    ],
)
def test_no_input_is_an_output_by_any_name(run, refused, link, line, source, output):
    run("generate keep -o keep.vox")
    Image.new("RGB", (1, 1)).save("colors.png")
    Path("blocks.toml").write_text('stone = "tuff"')
    Path("parent.toml").write_text('extends = "keep"')
    Path("child.toml").write_text('extends = "parent.toml"')
    try:
        link(source, output)
    except OSError:
        pytest.skip("needs links")
    refused(f"{line} -o {output}", f"Cannot write {output}: it is one of the inputs")


@pytest.mark.parametrize("locked", ["a.png", "b.png"])
@pytest.mark.parametrize("line", ["generate keep -o c.obj --size 8x8", "sprites keep", "sheet keep --size 8x8"])
def test_one_locked_output_keeps_all_the_others_as_they_were(run, refused, monkeypatch, line, locked):
    def replace(path, target):
        if Path(target).name == locked:
            raise PermissionError(13, "Access is denied")
        os.replace(path, target)  # noqa: PTH105

    run(f"{line} --seed 1 -o a.png -o b.png")
    monkeypatch.setattr(Path, "replace", replace)
    refused(f"{line} --seed 2 --color shell=#0000ff -o a.png -o b.png", f"Cannot write {locked}: Access is denied")


def test_two_spellings_of_one_output_write_it_once(run):
    status, out, _ = run("generate keep -o a.obj -o ./a.obj -o", str(Path("a.obj").absolute()))
    assert (status, out.count("wrote")) == (0, 3)


def test_a_named_file_takes_the_place_of_a_stale_level(run):
    run("generate keep --lods 2 -o a.glb")
    assert run("generate keep -o a.glb -o a_lod1.glb").status == 0
    assert contents()["a_lod1.glb"] == contents()["a.glb"]


@pytest.mark.parametrize("command", ["convert", "sprites"])
def test_a_picture_of_an_animation_says_that_it_is_one_frame(run, command):
    Path("walk.vox").write_bytes(vox(row_of(1), row_of(2, 2)))
    assert "all but the first of its 2 frames" in run(f"{command} walk.vox -o a.png").err
