"""Palettes as pixel editors and people save them, and models in their colours."""

import numpy as np
import pytest
from PIL import Image

import voxolith_engine as vx
from voxolith_formats import apply_palette, load, read_palette, save

COLORS = ["#ac3232", "#6abe30", "#306082", "#cbdbfc"]
GPL = "GIMP Palette\nName: Forêt\nColumns: 4\n#\n172 50 50\tRed 1\n106 190 48\tGrün\n 48  96 130\n203 219 252 #cbdbfc\n"
HEX = "ac3232\n6abe30\n306082\ncbdbfc\n"
ASEPRITE = (
    "GIMP Palette\nChannels: RGBA\n0 0 0 0 Clear\n172 50 50 255\n106 190 48 255\n48 96 130 255\n203 219 252 255\n"
)
SAVINGS = [
    lambda text: text.encode(),
    lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    lambda text: text.upper().replace("\n", "\r").encode("utf-16"),
    lambda text: text.strip().encode("cp1252"),
]


def hex_colors(path):
    return [vx.hex_color(color) for color in read_palette(path)]


@pytest.mark.parametrize("saved", SAVINGS)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("gimp.gpl", GPL),
        ("aseprite.GPL", ASEPRITE),
        ("lospec.hex", HEX),
        ("jasc.pal", "JASC-PAL\n0100\n5\n172 50 50\n9 9 9 0\n106 190 48 255\n48 96 130\n203 219 252\n"),
        ("paint.net.txt", ";paint.net Palette File\nFFac3232 ; red\n00090909\nFF6abe30\n80306082\ncbdbfc\n"),
        ("typed.hex", "; mine\n#ac3232, #6abe30  // leaves\n0x306082; 'cbdbfc'\nac3232 # again\n"),
    ],
)
def test_text_palettes_give_their_colours_once_and_in_order(tmp_path, name, text, saved):
    (tmp_path / name).write_bytes(saved(text))
    assert hex_colors(tmp_path / name) == COLORS


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_picture_gives_the_colours_of_its_visible_pixels(tmp_path, mode):
    swatches = np.array([[(9, 9, 9, 0), *((*bytes.fromhex(color[1:]), 255) for color in COLORS)]], np.uint8)
    Image.fromarray(swatches.repeat(8, 0).repeat(8, 1)).convert(mode).save(tmp_path / "strip.png")
    assert hex_colors(tmp_path / "strip.png") == COLORS


FAULTS = {
    "line 2 has 'ac323', which is not six hex digits": ("a.hex", "6abe30\nac323\n"),
    "line 2, '256 0 0', is not three numbers": ("a.gpl", "GIMP Palette\n256 0 0\n"),
    "it has no colours": ("a.gpl", "GIMP Palette\n"),
    "1,025 colours, over the limit": ("a.hex", "\n".join(f"{color:06x}" for color in range(1025))),
    "over the limit of 4 MB": ("a.hex", HEX * 150_000),
    "not a PNG": ("a.png", HEX),
    "suffix must be one of .gpl, .hex, .pal, .png, .txt": ("a.act", HEX),
    "does not start with the lines JASC-PAL": ("a.pal", "RIFF....PAL data"),
    "'ac3232ff', which is not six hex digits": ("a.hex", "ac3232ff"),
    "'Dear', which is not eight hex digits": ("a.txt", "Dear diary"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_palette_is_refused_with_its_cause(tmp_path, cause):
    name, text = FAULTS[cause]
    (tmp_path / name).write_text(text)
    with pytest.raises(vx.VoxolithError, match=f"Cannot read the palette .*{name}: .*{cause}"):
        read_palette(tmp_path / name)


def test_each_role_takes_the_nearest_colour_and_nothing_else_changes(arms):
    model = apply_palette(arms, COLORS[::-1]).model
    assert [vx.hex_color(role.color) for role in model.roles] == COLORS
    assert [role.id for role in model.roles] == [role.id for role in arms.model.roles]
    assert np.array_equal(model.to_dense(), arms.model.data)


@pytest.mark.parametrize("suffix", [".vox", ".npz"])
def test_saving_takes_a_palette_file(arms, tmp_path, suffix):
    (tmp_path / "mine.hex").write_text(HEX)
    save(arms, tmp_path / f"arms{suffix}", palette=tmp_path / "mine.hex")
    assert [vx.hex_color(role.color) for role in load(tmp_path / f"arms{suffix}").model.roles] == COLORS
