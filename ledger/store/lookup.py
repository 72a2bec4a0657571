"""From what the organiser types to the player or event that they mean."""

import hashlib
import re
from collections.abc import Iterable

from sqlalchemy import Connection, select

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import name_key, name_words, tidy, words_agree
from ledger.store.bulk import read_rows
from ledger.store.models import Event, EventSpan, Player, Spelling
from ledger.store.pools import PoolView
from ledger.store.shown_names import player_names

_NUMBERED = re.compile(r"(.*?) ?\(?#(\d{1,9})\)?")


class UnknownName(LedgerError):
    """No player, or no event, has this name."""


def split_number(reference: str) -> tuple[str, int | None]:
    """ "Ada Lind #12" is ("Ada Lind", 12), and "#12" is ("", 12)."""
    found = _NUMBERED.fullmatch(reference) if "#" in reference else None
    return (found[1], int(found[2])) if found else (reference, None)


def leaver_key(salt: str, key: str) -> str:
    """A salted hash of a name's key, by which a leaver is recognised without being named."""
    return "#" + hashlib.sha256(f"{salt}:{key}".encode()).hexdigest()[:32]


def find_player(connection: Connection, reference: str, *, partial: bool = False) -> int:
    """A name in any known spelling, or `#ID`; if `partial`, also a unique part of a name."""
    reference = tidy(reference)
    name, number = split_number(reference)
    if number is not None and not name:
        return _surviving(connection, number)
    spellings = select(Spelling.player_id, Spelling.text)
    known = read_rows(connection, spellings.where(Spelling.key == name_key(reference)))
    known = [(player, text) for player, text in known if words_agree(text, reference)]
    if not known and number is not None:
        known = read_rows(connection, spellings.where(Spelling.key == name_key(name)))
        known = [(player, text) for player, text in known if player == number]
    if not known:
        placeholders = select(Player.id, Player.name).where(Player.anonymised)
        known = read_rows(connection, placeholders.where(Player.name == reference))
    fitting = {player for player, text in known if text.casefold() == reference.casefold()}
    fitting = fitting or {player for player, _ in known}
    if not fitting:
        everybody = read_rows(connection, spellings.where(Spelling.text.is_not(None)))
        if partial:
            fitting = _containing(reference, everybody)
        if not fitting:
            raise _unknown(Message("lookup.no_player", name=reference), reference, everybody)
    if len(fitting) > 1:
        named = sorted(player_names(connection, fitting).items())
        choices = [Message("lookup.player", number=n, name=name) for n, name in named]
        raise LedgerError(
            "lookup.several_players", name=reference, choices=choices, first=min(fitting)
        )
    return fitting.pop()


def find_event(
    connection: Connection, reference: str, pool: PoolView | None = None, *, partial: bool = True
) -> int:
    """A name, a unique part of one, a name and its year, or `#ID`."""
    reference = tidy(reference)
    query = select(Event.id, Event.name, EventSpan.first_day).outerjoin(EventSpan)
    name, number = split_number(reference)
    if number is not None and not name:
        if connection.scalar(query.where(Event.id == number)) is None:
            raise LedgerError("lookup.no_event_number", number=number)
        return number
    events = read_rows(connection, query.where(Event.pool_id == pool.id) if pool else query)
    named = [(event, name) for event, name, _ in events]
    key = name_key(reference)
    keys = {name: name_key(name) for name in {name for _, name in named}}
    fitting = {event for event, name in named if keys[name] == key}
    fitting = fitting or {e for e, name, day in events if day and f"{keys[name]}{day.year}" == key}
    if partial and not fitting:
        fitting = _containing(reference, named)
    if not fitting:
        raise _unknown(Message("lookup.no_event", name=reference), reference, named)
    if len(fitting) > 1:
        choices = [
            Message("lookup.event" if day else "lookup.undated_event", number=n, name=name, day=day)
            for n, name, day in sorted(events)
            if n in fitting
        ]
        raise LedgerError(
            "lookup.several_events", name=reference, choices=choices, first=min(fitting)
        )
    return fitting.pop()


def _surviving(connection: Connection, player: int) -> int:
    """The player, or whoever they have been merged into."""
    row = connection.execute(select(Player.merged_into).where(Player.id == player)).first()
    if row is None:
        raise LedgerError("lookup.no_player_number", number=player)
    return player if row.merged_into is None else _surviving(connection, row.merged_into)


def _containing(part: str, named: Iterable[tuple[int, str]]) -> set[int]:
    """Those with `part` as whole words or, failing any, anywhere in their name."""
    key, words = name_key(part), set(name_words(part))
    found = [(number, name_words(name)) for number, name in named] if words else []
    whole = {number for number, own in found if words.issubset(own)}
    return whole or {number for number, own in found if key in "".join(own)}


def _unknown(refusal: Message, reference: str, named: list[tuple[int, str]]) -> UnknownName:
    """The refusal, with up to three names that are like `reference`."""
    from rapidfuzz import fuzz, process, utils

    names = list(dict.fromkeys(name for _, name in named))
    found = process.extract(
        reference[:200],
        names,
        scorer=fuzz.WRatio,
        processor=utils.default_process,
        limit=3,
        score_cutoff=60,
    )
    if nearest := [name for name, _, _ in found]:
        return UnknownName("lookup.nearest", refusal=refusal, names=nearest)
    return UnknownName(refusal)


def is_one_name(connection: Connection, text: str, sign: str) -> bool:
    """Whether a player has the sign in their name. A look-up takes "Mary + Ann" for Mary Ann."""
    try:
        player = sign in text and find_player(connection, text)
    except UnknownName:
        return False
    spellings = select(Spelling.text).where(Spelling.player_id == player)
    return bool(player) and any(sign in (each or "") for each in connection.scalars(spellings))
