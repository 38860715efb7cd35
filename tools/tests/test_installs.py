"""The install checks notice a failure, and cannot see the checkout. They themselves run as a step of CI."""

import json
import os
import sys
from pathlib import Path

import pytest

from tools.installs.jobs import expect_file
from tools.installs.report import Check, run_checks
from tools.installs.shell import CheckError, Shell, expect_equal


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path, tmp_path / "kernels")


def test_a_failure_is_shown_and_the_rest_still_run(shell, capsys):
    checks = [
        ("first", Check("it runs", lambda: shell.run(sys.executable, "-c", "raise SystemExit('no ' + 'wheel')"))),
        ("second", Check("it adds up", lambda: expect_equal("The sum", 2, 2))),
        ("third", Check("it counts", lambda: expect_equal("The count", 2, 3))),
    ]
    assert run_checks(checks) == 1
    out = capsys.readouterr().out
    for part in ("FAIL  first: it runs", "no wheel", "ok    second: it adds up", "expected 3, found 2", "1 of 3"):
        assert part in out
    assert out.endswith("tools.installs first third\n")
    assert run_checks(checks[1:2]) == 0


def test_checking_nothing_is_no_success():
    assert run_checks([]) == 1


def test_a_missing_program_fails_its_check(shell):
    with pytest.raises(CheckError, match="Cannot run"):
        shell.run(shell.folder / "absent")


def test_programs_are_not_led_to_the_checkouts_environment(shell, monkeypatch):
    ours, other = str(Path(sys.prefix, "bin")), str(shell.folder)
    monkeypatch.setenv("PATH", os.pathsep.join([ours, other]))
    monkeypatch.setenv("PYTHONPATH", other)
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    seen = json.loads(shell.run(sys.executable, "-c", "import json, os; print(json.dumps(dict(os.environ)))"))
    assert seen["PATH"] == other
    assert not seen.keys() & {"PYTHONPATH", "VIRTUAL_ENV"}


def test_a_file_must_exist_and_be_of_its_format(tmp_path):
    with pytest.raises(CheckError, match="was not written"):
        expect_file(tmp_path / "a.vox")
    (tmp_path / "a.vox").write_bytes(b"glTF")
    with pytest.raises(CheckError, match=r"The start of a\.vox"):
        expect_file(tmp_path / "a.vox")
