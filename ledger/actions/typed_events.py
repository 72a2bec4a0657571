"""A typed event's name that is new, but looks like a known one cut short or misspelt."""

import re

from rapidfuzz.distance import OSA
from sqlalchemy import select

from ledger.core.messages import Message
from ledger.core.names import name_key, name_words
from ledger.core.questions import Answers, Question
from ledger.journal.change import Change
from ledger.store.lookup import split_number
from ledger.store.models import Event, EventSpan

_NEW_EVENT = "new-event"
_MOST_OFFERED = 3
_LEAST_LIKENESS = 0.85


def event_meant(change: Change, typed: str, answers: Answers) -> str:
    query = select(Event.name).join(EventSpan).where(Event.pool_id == change.pool.id)
    known = list(dict.fromkeys(change.connection.scalars(query.order_by(Event.id.desc()))))
    if not split_number(typed)[0] or name_key(typed) in map(name_key, known):
        return typed
    near = [name for name in known if _are_near(typed, name)][:_MOST_OFFERED]
    if not near:
        return typed
    named = {f"event-{number}": name for number, name in enumerate(near, 1)}
    choices = {answer: Message("typing.known_event", name=name) for answer, name in named.items()}
    choices[_NEW_EVENT] = Message("typing.new_event", name=typed)
    question = Question(
        f"event@{name_key(typed)}", Message("typing.which_event", name=typed), choices
    )
    return named.get(answers.to(question), typed)


def _are_near(typed: str, known: str) -> bool:
    """Another number, as in "Open 2026" and "Open 2027", makes another event."""
    numbers, others = (re.findall(r"\d+", name) for name in (typed, known))
    if numbers and others and numbers != others:
        return False
    shorter, longer = sorted(map(name_words, (typed, known)), key=lambda words: len("".join(words)))
    is_cut_short = all(any(word.startswith(part) for word in longer) for part in shorter)
    likeness = OSA.normalized_similarity(name_key(typed), name_key(known))
    return (bool(shorter) and is_cut_short) or likeness >= _LEAST_LIKENESS
