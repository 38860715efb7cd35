"""What scripts rely on in the commands: their flags, and the keys of their JSON."""

import argparse
import io
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any
from unittest import mock

import voxolith_cli
import voxolith_contract
import voxolith_engine as vx

from .growth import losses

Main = Callable[[Sequence[str]], int]

_PROGRAMS: dict[str, Main] = {"voxolith": voxolith_cli.main, "contract": voxolith_contract.main}


def describe_flags() -> dict[str, dict[str, Any]]:
    """Describe every argument of every subcommand, by a name such as `voxolith generate --seed`."""
    described: dict[str, dict[str, Any]] = {}
    for program, main in _PROGRAMS.items():
        top = _parser_of(main, [])
        described |= describe_parser(program, top)
        for command in next(action.choices for action in top._actions if action.choices):
            described |= describe_parser(f"{program} {command}", _parser_of(main, [command]))
    return described


def flag_breaks(recorded: dict[str, dict[str, Any]], present: dict[str, dict[str, Any]]) -> Iterator[str]:
    """Say which command lines that once worked would now be refused or misread."""
    for name, old in recorded.items():
        if (new := present.get(name)) is None:
            yield f"{name} is gone"
            continue
        if new["values"][0] > old["values"][0] or not _takes_as_many(old["values"][1], new["values"][1]):
            yield f"{name} took {old['values']} values, and takes {new['values']}"
        if old["repeats"] and not new["repeats"]:
            yield f"{name} can no longer be repeated"
        if new["choices"] and not (old["choices"] and set(old["choices"]) <= set(new["choices"])):
            yield f"{name} now takes only {new['choices']}"
    commands = {name.rpartition(" ")[0] for name in recorded}
    for name, new in present.items():
        if new["required"] and name.rpartition(" ")[0] in commands and not recorded.get(name, {}).get("required"):
            yield f"{name} has become required"


def record_json_keys() -> dict[str, dict[str, str]]:
    """Give the keys of what some command lines print. Their files are those of the record."""
    presets = [preset for generator in vx.generators().values() for preset in generator.presets]
    lines = ["list", *(f"describe {name}" for name in vx.generators())]
    lines += [f"generate {preset} --seed 1" for preset in presets]
    lines += [f"convert {file.as_posix()} -o converted.npz" for file in sorted(Path().glob("files/pebbles.*"))]
    keys = {line: json_keys(printed_json(line)) for line in lines}
    Path("converted.npz").unlink()
    return keys


def printed_json(line: str) -> Any:
    """Run a `voxolith` command with `--json`, and read what it prints."""
    with redirect_stdout(io.StringIO()) as out:
        status = voxolith_cli.main([*line.split(), "--json"])
    if status:
        raise RuntimeError(f"voxolith {line} --json ended with status {status}")
    return json.loads(out.getvalue())


def json_keys(value: Any) -> dict[str, str]:
    """Give the path of every value, such as `.roles[].id`, with the types found there."""
    types: dict[str, set[str]] = {}
    for path, found in _walk(value, ""):
        types.setdefault(path, set()).add(type(found).__name__)
    return {path: " ".join(sorted(found)) for path, found in types.items()}


def key_breaks(recorded: dict[str, str], present: dict[str, str]) -> Iterator[str]:
    """Say which keys are gone, or hold a type that they never did. A whole number will do for any number."""
    for path, old in recorded.items():
        known = {*old.split(), *["int"] * ("float" in old)}
        if path not in present or (old != "NoneType" and not known.issuperset(present[path].split())):
            yield from losses({path: old}, present)


def _walk(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    yield path, value
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _walk(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _walk(inner, f"{path}[]")


def _parser_of(main: Main, words: list[str]) -> argparse.ArgumentParser:
    """Catch the parser that answers `--help`, so that no private name of a release is needed."""
    catch = mock.patch.object(argparse.ArgumentParser, "format_help", autospec=True, side_effect=SystemExit)
    with catch as format_help, suppress(SystemExit):
        main([*words, "--help"])
    return format_help.call_args.args[0]


def describe_parser(command: str, parser: argparse.ArgumentParser) -> dict[str, dict[str, Any]]:
    """Describe each of a parser's flags, and its positional arguments by their numbers."""
    positionals = [action for action in parser._actions if not action.option_strings]
    return {
        f"{command} {name}": {
            "values": _value_counts(action),
            "required": action.required and action.nargs not in ("*", "?"),
            "repeats": isinstance(action, argparse._AppendAction),
            "choices": list(action.choices or ()),
        }
        for action in parser._actions
        for name in action.option_strings or [f"#{positionals.index(action) + 1}"]
    }


def _value_counts(action: argparse.Action) -> list[int | None]:
    """Give the fewest and the most values that an argument takes."""
    if isinstance(action.nargs, int):
        return [action.nargs, action.nargs]
    return [0 if action.nargs in ("?", "*") else 1, 1 if action.nargs in (None, "?") else None]


def _takes_as_many(old: int | None, new: int | None) -> bool:
    """A switch that comes to take a value would swallow the word after it."""
    return new == old or (old != 0 and old is not None and (new is None or new > old))
