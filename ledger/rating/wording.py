"""Rules in words."""

from ledger.rating.rules import BUILT_IN, KStep, Rules
from ledger.rating.units import hundredths

NOBODY_RATED = (
    "Nothing was rated, because nobody has a rating: under FIDE's rules only games against rated "
    "opponents count. Give some players theirs with `ledger player import` or `ledger player "
    "edit --rating`, or change the rules with `ledger rules set elo`."
)
_EXPECTED = {
    "curve": "1 / (1 + 10^((opponent - own) / 400))",
    "classic-table": "read from the classic table (.69 at 100 points ahead, .84 at 200)",
    "fide-table": "read from FIDE's table (.64 at 100 points ahead, .76 at 200)",
}
_UNITS = {0.01: "a hundredth of a point", 0.1: "a tenth of a point", 1: "a whole point"}
_ROUNDING = {
    "half-away": "halves away from zero",
    "half-up": "halves upwards",
    "toward-zero": "dropping the rest",
}


def rules_name(rules: Rules) -> str:
    return rules.base if rules == BUILT_IN[rules.base] else f"club rules on {rules.base}"


def conditions(step: KStep) -> str:
    phrases = (
        (step.games_under, "under {} games"),
        (step.age_up_to, "aged up to {}"),
        (step.rating_from, "rated {} or more"),
        (step.rating_under, "rated under {}"),
        (step.peak_from, "reached {}"),
        (step.peak_under, "never reached {}"),
    )
    return ", ".join(phrase.format(value) for value, phrase in phrases if value is not None)


def k_reason(rules: Rules, step_number: int, k: int) -> str:
    """Why a player had this K in a game."""
    step = rules.k[step_number]
    if rules.base == "fide" and step.slides_to is None and k < hundredths(step.k):
        return f"{step.k:g}, cut by the 700 limit"
    if len(rules.k) == 1:
        return "same for all"
    if reason := conditions(step):
        return reason
    if all(other.games_under is None for other in rules.k):
        top = max(other.rating_under or 0 for other in rules.k)
        return f"rated {top} or more" if top else "standard"
    return "established"


def describe(rules: Rules) -> list[tuple[str, str]]:
    """Each topic with its rule."""
    fide = rules.base == "fide"
    start = "unrated until 5 games against rated opponents give a first rating"
    topics = [
        ("Formula", "new rating = old rating + K x (score - expected score)"),
        ("Newcomers", start if rules.start is None else f"start at {rules.start:g}"),
        ("Expected score", _EXPECTED[rules.expected]),
    ]
    if rules.cap is not None:
        cap = f"a difference over {rules.cap} counts as {rules.cap}"
        exception = ", except for players of 2650 or more in events from 2025-10-01"
        topics.append(("Cap", cap + exception if fide else cap))
    if rules.white_advantage:
        topics.append(("White", f"counts as {rules.white_advantage:g} points stronger"))
    for step in rules.k:
        slide = "" if step.slides_to is None else f" sliding to {step.slides_to:g}"
        whom = conditions(step) or ("everybody else" if len(rules.k) > 1 else "everybody")
        topics.append((f"K {step.k:g}{slide}", whom))
    if fide:
        topics.append(("K limit", "K times a month's games is at most 700"))
    timing = "after every game" if rules.update == "game" else "once, at the end of each period"
    rounding = f"to {_UNITS[rules.round_to]}, {_ROUNDING[rules.rounding]}"
    topics.append(("Ratings change", timing))
    topics.append(("Rounding", f"each {rules.round_each}'s change, {rounding}"))
    if rules.floor is not None:
        floor = "a rating under {} is removed" if fide else "games take no rating below {}"
        topics.append(("Floor", floor.format(rules.floor)))
    topics.append(("Provisional", f"under {rules.provisional_under} games"))
    return topics
