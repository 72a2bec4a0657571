"""Reports check their arguments by their own annotations, as requests do."""

from collections.abc import Callable
from functools import wraps
from inspect import isfunction, signature
from typing import Any, TypeVar, get_args, get_type_hints

from ledger.core.errors import LedgerError
from ledger.requests.arguments import conform, unexpected_keyword

Class = TypeVar("Class", bound=type)
Function = TypeVar("Function", bound=Callable[..., Any])


def checking_methods(cls: Class) -> Class:
    for name, member in list(vars(cls).items()):
        if isfunction(member) and not name.startswith("_"):
            setattr(cls, name, checking(member))
    return cls


def checking(function: Function) -> Function:
    @wraps(function)
    def checked(*arguments: Any, **options: Any) -> Any:
        declared = signature(function)
        bound = declared.bind(*arguments, **options)
        for name, given in bound.arguments.items():
            parameter = declared.parameters[name]
            hint = parameter.annotation
            if parameter.kind is parameter.VAR_KEYWORD:
                hints = get_type_hints(get_args(hint)[0])  # Unpack[TypedDict]
                if unknown := given.keys() - hints.keys():
                    raise unexpected_keyword(min(unknown))
                bound.arguments[name] = {k: _taken(k, v, hints[k]) for k, v in given.items()}
            elif parameter.kind is parameter.VAR_POSITIONAL:
                bound.arguments[name] = tuple(_taken(name, each, hint) for each in given)
            elif hint is not parameter.empty:
                bound.arguments[name] = _taken(name, given, hint)
        return function(*bound.args, **bound.kwargs)

    return checked  # type: ignore[return-value]


def _taken(name: str, given: Any, hint: Any) -> Any:
    """No report takes a whole number below zero."""
    value = conform(name, given, hint)
    if isinstance(value, int) and value < 0:
        raise LedgerError("core.cannot_take", name=name, value=str(value))
    return value
