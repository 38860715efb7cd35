import importlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import voxolith_engine as vx
from voxolith_contract import main, verify


def cut_if_slim(model, params):
    if params.width == "slim":
        model.data[:, 5] = 0


@pytest.mark.parametrize("level", ["verify", "fine", "sizes", "full", "fuzz"])
def test_a_sound_generator_exits_0(post, install, capsys, level):
    install(post)
    assert main([level, "--strict"]) == 0
    assert capsys.readouterr().out.endswith("0 failures, 0 warnings. The contract holds.\n")


def test_fine_reports_size_and_time(post, install, capsys):
    install(post)
    main(["fine", "--scale", "20"])
    assert "ok    test/post:plain --seed 42 --scale 20: 10,240 voxels, 20 bricks, " in capsys.readouterr().out


def test_fine_reports_them_for_a_model_that_fails_too(tampered_fine, install, capsys):
    install(tampered_fine(lambda model, k: model.data[:, 20].fill(0)))
    main(["fine", "--scale", "20"])
    assert "--    test/post:plain --seed 42 --scale 20: 9,984 voxels, 20 bricks, " in capsys.readouterr().out


@pytest.mark.parametrize("arguments", [["full"], ["fuzz", "--cases", "9", "--seed", "5"]])
def test_each_printed_command_reproduces_its_failure(tampered, tampered_fine, install, capsys, arguments):
    empty = replace(tampered_fine(lambda model, k: model.data.fill(0)), id="test/empty", version="1", scales=(10, 20))
    install(tampered(cut_if_slim, scales=(10,)), empty)
    assert main(arguments) == 1
    *summary, totals = capsys.readouterr().out.split("\n\n")[-1].splitlines()
    assert totals == f"{len(summary) // 3} failures, 0 warnings. The contract does not hold."
    assert len(summary) >= 6
    for subject, message, command in zip(*[iter(summary)] * 3, strict=True):
        assert main(shlex.split(command.removeprefix("      reproduce: contract "))) == 1
        again = capsys.readouterr().out
        assert subject in again
        assert message.split(";")[0] in again


def test_strict_fails_on_a_warning(post, install):
    install(replace(post, build=lambda params, rng: post.build(replace(params, leafy=True), rng), scales=(10,)))
    assert (main(["full"]), main(["full", "--strict"])) == (0, 1)


def test_names_choose_the_generators(post, install, capsys):
    install(post, replace(post, id="test/wrong", version="1", presets={"other": post.presets["plain"]}))
    assert main(["verify", "Tall-One", "post"]) == 0
    assert capsys.readouterr().out.count("declaration") == 1
    assert main(["verify", "other"]) == 1


def test_finding_no_generator_is_a_failure(install, capsys):
    install()
    assert main(["verify"]) == 1
    assert "No generator was found" in capsys.readouterr().out


def test_a_generator_that_does_not_load_is_a_failure(post, install, capsys):
    install(post, failures={"fence (test-fence)": "ImportError: no nails"})
    assert main(["verify"]) == 1
    output = capsys.readouterr().out
    assert "FAIL  fence (test-fence)\n      loads: ImportError: no nails" in output
    assert "ok    test/post:plain" in output


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["verify", "pots"], "Did you mean 'test/post'?"),
        (["verify", "--seed", "-1"], "A seed is"),
        (["fuzz", "--cases", "0"], "number of cases"),
        (["full", "--jobs", "0"], "number of jobs"),
        (["fine", "--scale", "30"], "Choose from: 20, 50."),
    ],
)
def test_a_wrong_request_exits_2_before_any_work(post, install, capsys, arguments, complaint):
    install(post)
    assert main(arguments) == 2
    output = capsys.readouterr()
    assert not output.out
    assert complaint in output.err


def test_checking_a_generator_leaves_the_registry_as_it_was(post, install):
    install(post)
    verify(replace(post, version="2.0.0"), replace(post, id="test/other"))
    assert vx.generators() == {"test/post": post}
    by_hand = replace(post, version="3.0.0")
    vx.register(by_hand)
    verify(post)
    assert vx.generators() == {"test/post": by_hand}
    vx.unregister("test/post")


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a device that is always full")
@pytest.mark.parametrize("words", [["verify", "mushroom"], ["--help"]])
def test_an_output_that_cannot_be_written_is_one_line(words):
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "voxolith_contract", *words]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=buffered)
    assert result.returncode == 2
    assert result.stderr == "contract: Cannot write to the standard output: No space left on device.\n"


def test_several_jobs_find_just_what_one_does(tmp_path, monkeypatch, install, capsys):
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path / "posts.py")
    (tmp_path / "faulty.py").write_text(
        "from posts import *\n"
        "def build(params, rng):\n"
        "    design = build_post(replace(params, leafy=True), rng)\n"
        "    design.model.data[:, 5] *= params.width != 'slim'\n"
        "    return design\n"
        "FAULTY = replace(POST, build=build, scales=(10, 20))\n"
    )
    (info := tmp_path / "posts-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: posts\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[voxolith.generators]\npost = faulty:FAULTY\n")
    monkeypatch.syspath_prepend(tmp_path)
    install(importlib.import_module("faulty").FAULTY)
    assert [main(["full", "--jobs", jobs]) for jobs in "12"] == [1, 1]
    alone, shared, _ = re.sub(r"[0-9.]+ s\n", "", capsys.readouterr().out).split("does not hold.\n")
    assert shared == alone
    assert "2 failures, 1 warning." in shared


def test_it_runs_as_a_program():
    result = subprocess.run([sys.executable, "-m", "voxolith_contract", "--help"], capture_output=True, text=True)
    assert result.returncode == 0
    assert all(level in result.stdout for level in ("verify", "fine", "sizes", "full", "fuzz"))
