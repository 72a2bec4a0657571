"""From what the organiser types to the player or event that they mean."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import Connection, select

from ledger.core.errors import LedgerError
from ledger.core.names import name_key, name_words, tidy, words_agree
from ledger.core.phrases import some_of
from ledger.store.bulk import among, read_rows
from ledger.store.models import Event, EventSpan, Player, Spelling
from ledger.store.pools import PoolView

_NUMBERED = re.compile(r"(.*?) ?\(?#(\d{1,9})\)?")


class UnknownName(LedgerError):
    """No player, or no event, has this name."""


def split_number(reference: str) -> tuple[str, int | None]:
    """ "Ada Lind #12" is ("Ada Lind", 12), and "#12" is ("", 12)."""
    found = _NUMBERED.fullmatch(reference) if "#" in reference else None
    return (found[1], int(found[2])) if found else (reference, None)


def leaver_key(salt: str, key: str) -> str:
    """By this a leaver's spelling is recognised without being kept."""
    return "#" + hashlib.sha256(f"{salt}:{key}".encode()).hexdigest()[:32]


def player_names(connection: Connection, players: Collection[int] | None = None) -> dict[int, str]:
    query = select(Player.id, Player.name)
    if players is not None:
        query = query.where(among(Player.id, players))
    return dict(read_rows(connection, query))


def find_player(connection: Connection, reference: str, *, partial: bool = False) -> int:
    """A name in any known spelling, or `#ID`; if `partial`, also a unique part of a name."""
    reference = tidy(reference)
    name, number = split_number(reference)
    if number is not None and not name:
        return _surviving(connection, number)
    spellings = select(Spelling.player_id, Spelling.text)
    known = read_rows(connection, spellings.where(Spelling.key == name_key(reference)))
    known = [row for row in known if words_agree(row[1], reference)]
    if not known and number is not None:
        known = read_rows(connection, spellings.where(Spelling.key == name_key(name)))
        known = [row for row in known if row[0] == number]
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
            raise UnknownName(f'There is no player "{reference}".{_nearest(reference, everybody)}')
    return _only(reference, "players", player_names(connection, fitting))


def find_event(
    connection: Connection, reference: str, pool: PoolView | None = None, *, partial: bool = True
) -> int:
    """A name, a unique part of one, a name and its year, or `#ID`."""
    reference = tidy(reference)
    query = select(Event.id, Event.name, EventSpan.first_day).outerjoin(EventSpan)
    name, number = split_number(reference)
    if number is not None and not name:
        if connection.scalar(query.where(Event.id == number)) is None:
            raise LedgerError(f"There is no event #{number}. `ledger event list` shows them all.")
        return number
    events = read_rows(connection, query.where(Event.pool_id == pool.id) if pool else query)
    key = name_key(reference)
    keys = {name: name_key(name) for name in {event[1] for event in events}}
    fitting = {event for event, name, _ in events if keys[name] == key}
    fitting = fitting or {e for e, name, day in events if day and f"{keys[name]}{day.year}" == key}
    if partial and not fitting:
        fitting = _containing(reference, (event[:2] for event in events))
    if not fitting:
        nearest = _nearest(reference, [event[:2] for event in events])
        raise UnknownName(f'There is no event "{reference}".{nearest}')
    labels = {e: f"{name} ({day or 'no date'})" for e, name, day in events if e in fitting}
    return _only(reference, "events", labels)


def _surviving(connection: Connection, player: int) -> int:
    row = connection.execute(select(Player.merged_into).where(Player.id == player)).first()
    if row is None:
        raise LedgerError(f"There is no player #{player}. `ledger player list` shows them all.")
    return player if row.merged_into is None else _surviving(connection, row.merged_into)


def _containing(part: str, named: Iterable[tuple[int, str]]) -> set[int]:
    """Those with `part` as whole words or, failing any, anywhere in their name."""
    key, words = name_key(part), set(name_words(part))
    found = [(number, name_words(name)) for number, name in named] if words else []
    whole = {number for number, own in found if words.issubset(own)}
    return whole or {number for number, own in found if key in "".join(own)}


def _only(reference: str, plural: str, fitting: Mapping[int, str]) -> int:
    if len(fitting) > 1:
        choices = some_of([f"#{n} {name}" for n, name in sorted(fitting.items())], 10, "; ")
        raise LedgerError(
            f'"{reference}" fits several {plural}: {choices}. '
            f'Give the number, as in "#{min(fitting)}".'
        )
    return next(iter(fitting))


def _nearest(reference: str, named: list[tuple[int, str]]) -> str:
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
    return f" Nearest: {'; '.join(name for name, _, _ in found)}." if found else ""
