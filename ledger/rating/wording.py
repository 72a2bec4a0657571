"""Rules as messages."""

from functools import lru_cache

from ledger.core.messages import Message, Term
from ledger.rating.rules import BUILT_IN, KStep, Rules
from ledger.rating.settings import settings_of
from ledger.rating.units import hundredths

_CONDITIONS = "games_under", "age_up_to", "rating_from", "rating_under", "peak_from", "peak_under"
_UNITS = {0.01: "rules.to_hundredth", 0.1: "rules.to_tenth", 1: "rules.to_whole"}


def nobody_rated() -> Message:
    return Message("rules.nobody_rated")


def rules_name(rules: Rules) -> str:
    """A built-in set's own name, or else a message that gives its base."""
    is_built_in = rules == BUILT_IN[rules.base]
    return Term(rules.base) if is_built_in else Message("rules.club_rules", base=Term(rules.base))


def rule_changes(old: Rules, new: Rules) -> list[Message]:
    """What differs, such as "K 20 to 32"."""
    if old.base != new.base or old == new:
        return [Message("rules.other_rules", old=rules_name(old), new=rules_name(new))]
    before, after = settings_of(old), settings_of(new)
    changes = [
        Message("rules.changed", key=Term(key), old=Term(before[key]), new=Term(value))
        for key, value in after.items()
        if key != "k" and value != before[key]
    ]
    ks = ["/".join(f"{step.k:g}" for step in rules.k) for rules in (old, new)]
    if ks[0] != ks[1]:
        return [Message("rules.changed", key="K", old=ks[0], new=ks[1]), *changes]
    return changes if old.k == new.k else [Message("rules.k_conditions"), *changes]


def _conditions(step: KStep) -> Message | None:
    limits = {key: limit for key in _CONDITIONS if (limit := getattr(step, key)) is not None}
    conditions = [Message(f"rules.if_{key}", count=limit) for key, limit in limits.items()]
    return Message("rules.conditions", conditions=conditions) if conditions else None


@lru_cache(maxsize=1024)  # it is asked for each row of a history
def k_reason(rules: Rules, step_number: int, k: int) -> Message:
    """Why a player had this K in a game."""
    step = rules.k[step_number]
    if rules.base == "fide" and step.slides_to is None and k < hundredths(step.k):
        return Message("rules.k_cut", k=step.k)
    if len(rules.k) == 1:
        return Message("rules.k_for_all")
    if reason := _conditions(step):
        return reason
    if all(other.games_under is None for other in rules.k):
        top = max(other.rating_under or 0 for other in rules.k)
        return Message("rules.if_rating_from", count=top) if top else Message("rules.k_standard")
    return Message("rules.k_established")


def describe(rules: Rules) -> list[tuple[Message, Message]]:
    """Each topic with its rule."""
    fide, topics = rules.base == "fide", []

    def add(topic: str, rule: str, **values: object) -> None:
        topics.append((Message(topic), Message(rule, **values)))

    add("rules.topic_formula", "rules.formula")
    start = "rules.start_unrated" if rules.start is None else "rules.start"
    add("rules.topic_newcomers", start, start=rules.start)
    add("rules.topic_expected", f"rules.expected_{rules.expected}")
    if rules.score == "share":
        add("rules.topic_score", "rules.score_share")
    if rules.cap is not None:
        add("rules.topic_cap", "rules.cap_fide" if fide else "rules.cap", cap=rules.cap)
    if rules.white_advantage:
        add("rules.topic_white", "rules.white", points=rules.white_advantage)
    others = Message("rules.for_the_rest" if len(rules.k) > 1 else "rules.for_everybody")
    for step in rules.k:
        topic = "rules.topic_k" if step.slides_to is None else "rules.topic_sliding_k"
        topics.append((Message(topic, k=step.k, to=step.slides_to), _conditions(step) or others))
    if fide:
        add("rules.topic_k_limit", "rules.k_limit")
    add("rules.topic_update", f"rules.update_{rules.update}")
    unit, way = Message(_UNITS[rules.round_to]), Message(f"rules.rounding_{rules.rounding}")
    add("rules.topic_rounding", f"rules.round_each_{rules.round_each}", unit=unit, way=way)
    if rules.floor is not None:
        add("rules.topic_floor", "rules.floor_fide" if fide else "rules.floor", floor=rules.floor)
    add("rules.topic_provisional", "rules.if_games_under", count=rules.provisional_under)
    return topics
