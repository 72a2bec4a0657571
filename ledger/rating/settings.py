"""Rules to and from the settings that a rules file, and the ledger itself, hold."""

import json
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from typing import Any

from ledger.core.errors import LedgerError
from ledger.rating.rules import BUILT_IN, KStep, Rules
from ledger.rating.units import MAX_RATING

_CHOICES: dict[str, tuple[Any, ...]] = {
    "base": tuple(BUILT_IN),
    "expected": ("curve", "classic-table", "fide-table"),
    "update": ("game", "period"),
    "round_to": (0.01, 0.1, 1),
    "round_each": ("game", "period"),
    "rounding": ("half-away", "half-up", "toward-zero"),
}
_RANGES = {
    "start": (0, MAX_RATING),
    "cap": (1, MAX_RATING),
    "white_advantage": (-400, 400),
    "floor": (0, MAX_RATING),
    "provisional_under": (0, 1000),
    "k": (0.01, 400),
    "slides_to": (0.01, 400),
    "games_under": (1, 100_000),
    "rating_from": (0, MAX_RATING),
    "rating_under": (1, MAX_RATING),
    "peak_from": (0, MAX_RATING),
    "peak_under": (1, MAX_RATING),
    "age_up_to": (1, 120),
}
_FRACTIONAL = {"start", "white_advantage", "k", "slides_to"}
_MAY_BE_OFF = {"start", "cap", "floor"}  # TOML has no null, so these take `false`
_MAX_STEPS = 50


def rules_from(settings: Mapping[str, Any]) -> Rules:
    """A built-in base with the given differences. What makes no sense is refused by name."""
    _refuse_unknown(settings, Rules)
    values = {key: _checked(key, value) for key, value in settings.items() if key != "k"}
    if "k" in settings:
        values["k"] = _steps(settings["k"])
    if "update" in values:
        values.setdefault("round_each", values["update"])
    rules = replace(BUILT_IN[values.get("base", "elo")], **values)
    _refuse_contradictions(rules)
    return rules


def settings_of(rules: Rules) -> dict[str, Any]:
    """Every setting, so that stored rules never depend on what a built-in set later becomes."""
    settings: dict[str, Any] = {k: False if v is None else v for k, v in asdict(rules).items()}
    steps = [{k: v for k, v in step.items() if v is not None} for step in settings.pop("k")]
    return settings | {"k": steps}


def as_toml(rules: Rules) -> str:
    settings = settings_of(rules)
    steps = [
        "    { " + ", ".join(f"{key} = {value}" for key, value in step.items()) + " },"
        for step in settings.pop("k")
    ]
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    return "\n".join([*lines, "k = [", *steps, "]"])


def _refuse_unknown(settings: Mapping[str, Any], kind: type[Rules | KStep]) -> None:
    known = [each.name for each in fields(kind)]
    for key in settings:
        if key not in known:
            where = "a step of k" if kind is KStep else "the rules"
            raise LedgerError(f'"{key}" is not a key of {where}. They are: {", ".join(known)}.')


def _checked(key: str, value: Any) -> Any:
    if value is False and key in _MAY_BE_OFF:
        return None
    if key in _CHOICES:
        if value in _CHOICES[key] and not isinstance(value, bool):
            return value
        wanted = "one of " + ", ".join(map(json.dumps, _CHOICES[key]))
    else:
        low, high = _RANGES[key]
        kinds = (int, float) if key in _FRACTIONAL else (int,)
        if type(value) in kinds and low <= value <= high:
            return int(value) if value == int(value) else value
        wanted = f"a {'' if key in _FRACTIONAL else 'whole '}number from {low} to {high}"
    raise LedgerError(f"{key} = {json.dumps(value, default=str)} makes no sense: give {wanted}.")


def _steps(setting: Any) -> tuple[KStep, ...]:
    if not isinstance(setting, list):
        return (KStep(_checked("k", setting)),)
    if not 0 < len(setting) <= _MAX_STEPS:
        raise LedgerError(f"k needs from 1 to {_MAX_STEPS} steps.")
    steps = []
    for number, entry in enumerate(setting, 1):
        if not isinstance(entry, dict) or "k" not in entry:
            raise LedgerError("Each step of k needs its own k, as in { k = 40, games_under = 30 }.")
        _refuse_unknown(entry, KStep)
        step = KStep(**{key: _checked(key, value) for key, value in entry.items()})
        if (len(entry) == 1) != (number == len(setting)):
            raise LedgerError("The last step of k, and no other, must have no conditions.")
        if step.slides_to is not None and None in (step.rating_from, step.rating_under):
            raise LedgerError("slides_to needs both rating_from and rating_under in its step.")
        for measure in ("rating", "peak"):
            if entry.get(f"{measure}_from", 0) >= entry.get(f"{measure}_under", MAX_RATING + 1):
                raise LedgerError(f"{measure}_from must be below {measure}_under.")
        steps.append(step)
    return tuple(steps)


def _refuse_contradictions(rules: Rules) -> None:
    if rules.base == "fide":
        for key in ("update", "round_each", "round_to"):
            if getattr(rules, key) != getattr(BUILT_IN["fide"], key):
                raise LedgerError(f'{key} cannot be changed on base = "fide". Start from "elo".')
    elif rules.start is None:
        raise LedgerError('start = false needs base = "fide", which works out first ratings.')
    if rules.update == "game" and rules.round_each == "period":
        raise LedgerError('round_each = "period" needs update = "period".')
    if rules.start is not None and rules.floor is not None and rules.floor > rules.start:
        raise LedgerError(f"floor = {rules.floor} is above start = {rules.start:g}.")


def with_k(rules: Rules, k: float) -> Rules:
    """The same rules with one K for everybody."""
    return replace(rules, k=_steps(k))
