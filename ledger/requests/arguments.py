"""What a Python caller passes, made into the plain types that its parameter is declared with."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import time
from math import isfinite
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from ledger.core.errors import LedgerError

_LARGEST = 2**31 - 1  # that every database takes
_LONGEST_SHOWN = 60


def conform(name: str, value: Any, hint: Any) -> Any:
    """Takes numpy's and pandas' values too. Raises LedgerError for what does not fit."""
    try:
        return _conformed(value, hint)
    except (TypeError, ValueError):
        shown = " ".join(repr(value).split())[:_LONGEST_SHOWN]
        raise LedgerError("core.cannot_take", name=name, value=shown) from None


def unexpected_keyword(name: str) -> TypeError:
    """As Python itself words it."""
    return TypeError(f"unexpected keyword argument '{name}'")


def plain(value: Any) -> Any:
    """Python's own value for one of numpy's or pandas'; None for a missing one."""
    kind = type(value).__name__
    if kind in ("NAType", "NaTType"):
        return None
    if kind == "datetime64":
        return value.astype("datetime64[s]").item()
    if getattr(value, "ndim", None) == 0:
        value = value.item()
    return None if isinstance(value, float) and value != value else value


def _conformed(value: Any, hint: Any) -> Any:
    value = plain(value)
    choices = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    if type(value) in (str, bool, NoneType) and type(value) in choices:
        return value
    # So that 12.0, as pandas has it beside a missing value, is player 12 and not a name.
    for choice in sorted(choices, key=lambda choice: choice is str):
        with suppress(TypeError, ValueError):
            return _as(value, choice, may_be_text=str not in choices or choice is str)
    raise TypeError


def _as(value: Any, hint: Any, *, may_be_text: bool) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    is_number = isinstance(value, int | float) and not isinstance(value, bool) and isfinite(value)
    if hint is str and (is_number or isinstance(value, time)):
        return str(value).removesuffix(".0")
    if hint in (int, float) and (is_number or (isinstance(value, str) and may_be_text)):
        number = float(value)
        if not abs(number) <= _LARGEST or hint(number) != number:
            raise ValueError
        return hint(number)
    if hint is bool and value in (0, 1):
        return bool(value)
    if origin is Mapping and hasattr(value, "items"):
        return {_conformed(k, parts[0]): _conformed(v, parts[1]) for k, v in value.items()}
    is_many = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    if origin is Sequence:
        return tuple(_conformed(each, parts[0]) for each in (value if is_many else [value]))
    if origin is tuple and is_many:
        return tuple(_conformed(each, part) for each, part in zip(value, parts, strict=True))
    if hint is Any or (origin is Literal and value in parts):
        return value
    if hint not in (int, float) and isinstance(value, origin or hint):
        return value
    raise TypeError
