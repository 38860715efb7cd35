"""The command as a process: what it imports, what it prints while working, and how it stops."""

import ctypes
import signal
import sys
from pathlib import Path

import pytest

import voxolith_engine as vx
from voxolith_cli import _console, main


def imported_by(start, line):
    with start(line, "-X", "importtime") as process:
        _, err = process.communicate()
    assert process.returncode == 0
    return {line.rpartition("|")[2].strip() for line in err.splitlines()}


def test_help_imports_nothing_heavy(start):
    modules = imported_by(start, "--help")
    assert "argparse" in modules
    assert not modules & {"numpy", "numba", "PIL"}


@pytest.mark.parametrize("line", ["list", "describe keep", "sheet --help", "bake --help", "generate keep -o a.vox"])
def test_the_renderer_and_numba_wait_until_they_are_needed(start, line):
    modules = imported_by(start, line)
    assert "numpy" in modules
    assert not modules & {"numba", "PIL"}


def test_version(run):
    assert run("--version").out.startswith("voxolith 0.")


def test_a_generator_that_fails_to_import_is_named(start):
    with start("list") as process:
        out, err = process.communicate()
    assert process.returncode == 0
    assert "test/tower" in out
    reason = "ModuleNotFoundError: No module named 'no_such_towers'"
    assert f"warning: The generator ruin (towers) could not be loaded: {reason}" in err.splitlines()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interrupted_run_leaves_the_old_file(start, stop):
    Path("a.vox").write_text("old")
    number = getattr(signal, stop)
    previous = signal.signal(number, signal.default_int_handler)  # a background job passes on "ignore"
    with start("generate endless -o a.vox") as process:
        try:
            assert process.stderr.readline() == "started\n"
            process.send_signal(number)
            assert process.communicate(timeout=60) == ("", "voxolith: interrupted.\n")
        finally:
            process.kill()
            signal.signal(number, previous)
    assert process.returncode == 130
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a.vox": "old"}


@pytest.mark.parametrize("afterwards", [lambda: None, lambda: 1 / 0], ids=["swallowed", "turned into another error"])
def test_an_interrupt_that_gets_lost_still_stops_the_run(run, on_build, afterwards):
    def lose_it():
        ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGTERM))()  # no error gets out of a C callback
        afterwards()

    on_build(lose_it)
    assert run("generate keep -o a.vox") == (130, "", "voxolith: interrupted.\n")
    assert not any(Path().iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as an invalid argument")
def test_a_closed_pipe_is_no_error_message(start):
    with start("describe keep") as process:
        process.stdout.close()
        assert process.stderr.read() == ""
    assert process.returncode == 141


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_hangup_while_writing_leaves_no_draft(run, on_build):
    def hang_up_twice():
        with vx.write_whole("a.vox"):
            try:
                signal.raise_signal(signal.SIGHUP)
            finally:
                signal.raise_signal(signal.SIGHUP)
                Path("tidied").touch()

    on_build(hang_up_twice)
    previous = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # nohup passes on "ignore"
    try:
        assert run("generate keep").status == 130
    finally:
        signal.signal(signal.SIGHUP, previous)
    assert [path.name for path in Path().iterdir()] == ["tidied"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as an invalid argument")
def test_every_file_is_written_though_nobody_reads_the_output(start):
    with start("generate keep -o a.vox -o a.npz") as process:
        process.stdout.close()
        process.stderr.close()
    assert (process.returncode, sorted(path.name for path in Path().iterdir())) == (141, ["a.npz", "a.vox"])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["describe keep", "--version", "--help"])
def test_output_to_a_full_disk_is_one_line(start, line):
    with Path("/dev/full").open("w") as full, start(line, stdout=full) as process:
        assert process.stderr.read() == "voxolith: Cannot write to the standard output: No space left on device.\n"
    assert process.returncode == 2


def test_it_says_once_that_it_is_compiling(on_build, capsys):
    on_build(lambda: [vx.report_progress(vx.COMPILING) for _ in range(3)])
    main(["generate", "keep"])
    assert capsys.readouterr().err.count("Compiling for the first time") == 1


@pytest.fixture
def slow_work(run, on_build, monkeypatch):
    """A build of four steps, on a clock of its own that they each move on by two seconds."""
    now = [0.0]
    monkeypatch.setattr(_console, "monotonic", lambda: now[0])

    def work():
        for done in range(5):
            vx.report_progress("carving", done, 4)
            now[0] += 2

    on_build(work)


def test_a_log_gets_progress_only_every_few_seconds(run, slow_work):
    assert run("generate keep").err == "carving 75%\n"


def test_a_terminal_gets_one_line_that_is_rubbed_out(run, slow_work, monkeypatch):
    monkeypatch.setattr(type(sys.stderr), "isatty", lambda self: True)
    assert run("generate keep").err == f"\rcarving 25%\rcarving 50%\rcarving 75%\rcarving 100%\r{' ' * 12}\r"
