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
    "score": ("result", "share"),
    "round_to": (0.01, 0.1, 1),
    "round_each": ("game", "period"),
    "rounding": ("half-away", "half-up", "toward-zero"),
}
RANGES = {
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
            code = "rules.unknown_step_key" if kind is KStep else "rules.unknown_key"
            raise LedgerError(code, key=key, known=known)


def _checked(key: str, value: Any) -> Any:
    if value is False and key in _MAY_BE_OFF:
        return None
    if key in _CHOICES:
        if value in _CHOICES[key] and not isinstance(value, bool):
            return value
        choices = [json.dumps(choice) for choice in _CHOICES[key]]
        raise LedgerError("rules.bad_choice", key=key, value=_as_written(value), choices=choices)
    low, high = RANGES[key]
    kinds = (int, float) if key in _FRACTIONAL else (int,)
    if type(value) in kinds and low <= value <= high:
        return int(value) if value == int(value) else value
    code = "rules.bad_number" if key in _FRACTIONAL else "rules.bad_whole_number"
    raise LedgerError(code, key=key, value=_as_written(value), low=low, high=high)


def _as_written(value: Any) -> str:
    return json.dumps(value, default=str)


def _steps(setting: Any) -> tuple[KStep, ...]:
    if not isinstance(setting, list):
        return (KStep(_checked("k", setting)),)
    if not 0 < len(setting) <= _MAX_STEPS:
        raise LedgerError("rules.step_count", most=_MAX_STEPS)
    steps = []
    for number, entry in enumerate(setting, 1):
        if not isinstance(entry, dict) or "k" not in entry:
            raise LedgerError("rules.step_without_k")
        _refuse_unknown(entry, KStep)
        step = KStep(**{key: _checked(key, value) for key, value in entry.items()})
        if (len(entry) == 1) != (number == len(setting)):
            raise LedgerError("rules.last_step")
        if step.slides_to is not None and None in (step.rating_from, step.rating_under):
            raise LedgerError("rules.slide_without_range")
        for low, high in (("rating_from", "rating_under"), ("peak_from", "peak_under")):
            if entry.get(low, 0) >= entry.get(high, MAX_RATING + 1):
                raise LedgerError("rules.empty_range", low=low, high=high)
        steps.append(step)
    return tuple(steps)


def _refuse_contradictions(rules: Rules) -> None:
    if rules.base == "fide":
        for key in ("update", "round_each", "round_to", "score"):
            if getattr(rules, key) != getattr(BUILT_IN["fide"], key):
                raise LedgerError("rules.fixed_by_fide", key=key)
    elif rules.start is None:
        raise LedgerError("rules.start_needed")
    if rules.update == "game" and rules.round_each == "period":
        raise LedgerError("rules.needs_period_update")
    if rules.start is not None and rules.floor is not None and rules.floor > rules.start:
        raise LedgerError("rules.floor_above_start", floor=rules.floor, start=rules.start)


def with_k(rules: Rules, k: float) -> Rules:
    """The same rules with one K for everybody."""
    return replace(rules, k=_steps(k))
