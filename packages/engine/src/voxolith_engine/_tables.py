"""Turning a table from a file (a species, a kit, a record) into typed objects. msgspec does the checking."""

import math
import re
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, TypeVar, cast

import msgspec
from msgspec import inspect

from ._errors import VoxolithError, brief, fold_name, unknown_name

_T = TypeVar("_T")

_WITH_FIELDS = (inspect.DataclassType, inspect.StructType)
_LISTS = (inspect.ListType, inspect.VarTupleType)
_PLAIN_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "nothing",
}


def between(low: float, high: float) -> Any:
    """Limit a number that is read from a table, as in `Annotated[float, between(0, 1)]`."""
    return msgspec.Meta(ge=low, le=high)


def count_between(fewest: int, most: int) -> Any:
    """Limit the length of a list that is read from a table, as in `Annotated[list[str], count_between(1, 8)]`."""
    return msgspec.Meta(min_length=fewest, max_length=most)


Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
"""A number from 0 to 1."""


def read_table(table: object, schema: type[_T], *, where: str = "", ignore_unknown: bool = False) -> _T:
    """Convert a table, such as `read_toml` gives, to a typed object. An error names the key that is wrong.

    Args:
        table: The keys and values. Case, `-` and `_` do not matter in the name of a field.
        schema: The dataclass or `msgspec.Struct` to make.
        where: The key of the table itself, which messages put in front of their own.
        ignore_unknown: Skip a key that the schema lacks, instead of refusing it.
    """
    return _convert(_tidy(table, _info(cast(Any, schema)), where, ignore_unknown), schema, where)


def _convert(tidied: object, schema: type[_T], where: str) -> _T:
    try:
        return msgspec.convert(tidied, schema)
    except msgspec.ValidationError as error:
        raise _reworded(error, where) from None


@cache
def _info(schema: Any) -> inspect.Type:
    return inspect.type_info(schema)


def _tidy(value: object, info: inspect.Type, key: str, ignore_unknown: bool) -> object:
    """Spell keys as the schema does, and catch what msgspec lets by or reports without its key."""
    if isinstance(info, inspect.Metadata):
        return _tidy(value, info.type, key, ignore_unknown)
    if isinstance(info, inspect.UnionType):
        for member in info.types:
            value = _tidy(value, member, key, ignore_unknown)
    elif isinstance(value, Mapping) and isinstance(info, _WITH_FIELDS):
        return _tidy_fields(value, info, key, ignore_unknown)
    elif isinstance(value, Mapping) and isinstance(info, inspect.DictType):
        return {name: _entry(item, info.value_type, _under(key, name), ignore_unknown) for name, item in value.items()}
    elif isinstance(value, (list, tuple)) and isinstance(info, _LISTS):
        return [_tidy(item, info.item_type, f"{key}[{place}]", ignore_unknown) for place, item in enumerate(value)]
    elif isinstance(value, float) and isinstance(info, inspect.FloatType) and not math.isfinite(value):
        raise VoxolithError(f"{key}: expected a number, not {value}.")
    return value


def _tidy_fields(
    table: Mapping[Any, object], info: inspect.DataclassType | inspect.StructType, key: str, ignore_unknown: bool
) -> dict[str, object]:
    fields, tidied = {fold_name(field.encode_name): field for field in info.fields}, dict[str, object]()
    for typed, value in table.items():
        field = fields.get(fold_name(typed)) if isinstance(typed, str) else None
        if field is None:
            if ignore_unknown:
                continue
            error = unknown_name("key", typed, (field.encode_name for field in info.fields))
            raise VoxolithError(f"{key}: {error}") if key else error
        if field.encode_name in tidied:
            raise VoxolithError(f"{_under(key, field.encode_name)} is given twice, once as {brief(typed)}.")
        tidied[field.encode_name] = _tidy(value, field.type, _under(key, field.encode_name), ignore_unknown)
    return tidied


def _entry(value: object, info: inspect.Type, key: str, ignore_unknown: bool) -> object:
    """Tidy one entry of a free table. msgspec would name it only as `[...]`."""
    is_wrong_text = isinstance(info, inspect.StrType) and not isinstance(value, str)
    if is_wrong_text or (isinstance(info, _WITH_FIELDS) and not isinstance(value, Mapping)):
        raise VoxolithError(f"{key}: expected {'text' if is_wrong_text else 'a table'}, not {brief(value)}.")
    tidied = _tidy(value, info, key, ignore_unknown)
    if isinstance(info, _WITH_FIELDS):
        _convert(tidied, info.cls, key)
    return tidied


def _under(key: str, name: object) -> str:
    return f"{key}.{name}" if key else str(name)


def _reworded(error: msgspec.ValidationError, where: str) -> VoxolithError:
    """Put the key first, and name types as the author of a file would."""
    reason, _, place = str(error).partition(" - at `$")
    key = (where + place.rstrip("`")).lstrip(".")
    reason = reason.replace("Object missing required field", "missing the key").replace(", got ", ", not ")
    reason = re.sub(r"`([^`]*)`", lambda quoted: _in_plain_words(quoted[1]), reason)
    reason = re.sub(r"^(Expected|Invalid)", lambda word: word[0].lower(), reason).replace("enum value", "choice")
    return VoxolithError(f"{key}: {reason.rstrip('.')}." if key else f"{reason[0].upper()}{reason[1:].rstrip('.')}.")


def _in_plain_words(types: str) -> str:
    names = types.split(" | ")
    return " or ".join(_PLAIN_WORDS.get(name, repr(name)) for name in names if name != "null" or len(names) == 1)
