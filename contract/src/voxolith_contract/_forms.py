"""Random changes to a species' form, drawn from the types and ranges that its keys declare."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import inspect

import voxolith_engine as vx

_T = TypeVar("_T")
Table = dict[str, Any]

_CHANCES = (0.1, 0.3, 0.8)  # that a key changes. A few changes are what people write, and many find what none foresaw.
# A number that declares no range gets one of these, or its own value times one. Its form may refuse it.
_ANY_NUMBERS = (-100, -1, 0, 0.01, 0.5, 1, 2, 10, 100)
_NEAR_ZERO = 1e-9  # of a range


def random_form(form: Any, rng: vx.Rng) -> Table:
    """Draw a `[form]` table that changes some keys of a form, each to an extreme or to a point in its range."""
    if not dataclasses.is_dataclass(form) or isinstance(form, type):
        return {}
    own, drawn = (dataclasses.asdict(one) for one in (form, _draw_fields(form, pick(_CHANCES, rng), rng)))
    return {key: value for key, value in drawn.items() if value != own[key]}


def simpler_forms(table: Table, own: Table) -> Iterator[Table]:
    """List the tables that give one key, or one key within a key, its `own` value back."""
    for key, value in table.items():
        yield {other: kept for other, kept in table.items() if other != key}
        yield from ({**table, key: simpler} for simpler in _simpler_parts(value, own[key]))


def pick(options: Sequence[_T], rng: vx.Rng) -> _T:
    """Give one of the options."""
    return options[rng.integer(0, len(options) - 1)]


def anywhere(low: float, high: float, rng: vx.Rng) -> float:
    """Give a number in a range, short enough to read in a command."""
    return min(max(float(f"{rng.uniform(low, high):.3g}"), low), high)


def _simpler_parts(value: Any, own: Any) -> Iterator[Any]:
    if isinstance(value, dict) and isinstance(own, dict):
        for key in (key for key in value if value[key] != own[key]):
            yield from ({**value, key: part} for part in (own[key], *_simpler_parts(value[key], own[key])))
    elif isinstance(value, (list, tuple)) and isinstance(own, (list, tuple)):
        for place, (item, own_item) in enumerate(zip(value, own, strict=False)):
            yield from ([*value[:place], part, *value[place + 1 :]] for part in _simpler_parts(item, own_item))


def _draw_fields(form: Any, chance: float, rng: vx.Rng) -> Any:
    info = inspect.type_info(type(form))
    for field in info.fields if isinstance(info, inspect.DataclassType) else ():
        if rng.random() < chance:
            value = _draw(field.type, getattr(form, field.name), lambda part: _draw_fields(part, chance, rng), rng)
            try:
                form = dataclasses.replace(form, **{field.name: value})
            except vx.VoxolithError:  # it checks itself
                continue
    return form


def _draw(info: inspect.Type, own: Any, draw_table: Callable[[Any], Any], rng: vx.Rng) -> Any:
    match info:
        case inspect.BoolType():
            return not own
        case inspect.LiteralType(values=options):
            return pick(options, rng)
        case inspect.IntType() | inspect.FloatType():
            return _draw_number(info, own or 0, rng)
        case inspect.UnionType(types=members):
            return _draw(members[0], own, draw_table, rng)
        case inspect.TupleType(item_types=items) if own is not None:
            return tuple(_draw(item, part, draw_table, rng) for item, part in zip(items, own, strict=True))
        case inspect.VarTupleType(item_type=item, min_length=fewest, max_length=most):
            length = pick((len(own), len(own), fewest or 0, most or len(own)), rng)
            parts = [_draw(item, own[place % len(own)] if own else None, draw_table, rng) for place in range(length)]
            return own if None in parts else tuple(parts)
        case inspect.DataclassType() if own is not None:
            return draw_table(own)
    return own


def _draw_number(info: inspect.IntType | inspect.FloatType, own: float, rng: vx.Rng) -> float:
    low, high = info.ge, info.le
    if low is not None and high is not None:
        number = pick((low, high, low + _NEAR_ZERO * (high - low), *[anywhere(low, high, rng)] * 3), rng)
    elif any(limit is not None for limit in (low, high, info.gt, info.lt)):
        number = own
    else:
        number = pick(_ANY_NUMBERS, rng) * pick((1, own), rng)
    return round(number) if isinstance(info, inspect.IntType) else float(number)
