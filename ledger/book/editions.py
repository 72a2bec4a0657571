"""Which event a row belongs to. A name continues one event until a long gap or a fresh start."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import compress, groupby, pairwise
from operator import sub
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from ledger.book.matching import Matcher, Who
from ledger.book.stored_games import Version
from ledger.importers.records import EventRecord, GameColumns, Person
from ledger.memo import Memo
from ledger.names import name_key
from ledger.outcome import Outcome
from ledger.rating.order import RoundKey, is_sequential, round_key, round_name
from ledger.store.bulk import read_rows
from ledger.store.models import Event, EventSpan, Game

GAP = timedelta(days=90)
_AGREEING_SHARE = 0.8  # of the results in rounds that both have, for two lists to be one event


@dataclass(eq=False)
class Edition:
    """The rows of a file that make up one event."""

    record: EventRecord
    rows: list[int] = field(default_factory=list)
    event: int | None = None  # the stored event, once found or made


class _StoredEvent(NamedTuple):
    id: int
    name: str
    stated_start: date | None
    first: date | None
    last: date | None
    games: int


def split_editions(games: GameColumns, *, keep_whole: bool) -> list[Edition]:
    if not any(games.event):
        return []
    rows_of: dict[EventRecord, list[int]] = defaultdict(list)
    for row, record in enumerate(games.event):
        if record:
            rows_of[record].append(row)
    editions = []
    for record, rows in rows_of.items():
        if keep_whole or record.start or record.entrants:
            editions.append(Edition(record, rows))
        else:
            editions += _split(record, rows, games)
    return sorted(editions, key=lambda edition: edition.rows[0])


def _split(record: EventRecord, rows: list[int], games: GameColumns) -> list[Edition]:
    day_of: Callable[[int], Any] = games.day.__getitem__
    dated = sorted(filter(day_of, rows), key=day_of)
    days = list(map(day_of, dated))
    gaps = map(GAP.__le__, map(sub, days[1:], days))
    cuts = list(compress(range(1, len(days)), gaps))
    runs = [dated[start:end] for start, end in pairwise([0, *cuts, len(dated)])]
    if dated and any(map(games.round.__getitem__, dated)):
        runs = [part for run in runs for part in _split_at_restarts(run, games)]
    editions = [Edition(record, run) for run in runs]
    if len(dated) < len(rows):
        _place_undated(editions, rows, games)
    for edition in editions:
        edition.rows.sort()
    return editions


def _split_at_restarts(rows: list[int], games: GameColumns) -> list[list[int]]:
    parts: list[list[int]] = [[]]
    seen: dict[RoundKey, set[Person | None]] = defaultdict(set)
    for _, group in groupby(rows, games.day.__getitem__):
        of_day = list(group)
        played = [
            (_round(label), {games.white[row], games.black[row]} - {None})
            for row in of_day
            if (label := games.round[row])
        ]
        if len(seen) > 1 and _restarts(seen, played):
            parts.append([])
            seen.clear()
        parts[-1] += of_day
        for key, people in played:
            seen[key] |= people
    return parts


def _place_undated(editions: list[Edition], rows: list[int], games: GameColumns) -> None:
    """A bye or a fixture with no date goes with a row of its round, or else the row above."""
    home = {row: edition for edition in editions for row in edition.rows}
    above = min(home, default=None)
    waiting: list[int] = []

    def place(below: int | None) -> None:
        for row in waiting:
            near = [each for each in (above, below) if each is not None]
            near.sort(key=lambda each: games.round[each] != games.round[row])
            (home[near[0]] if near else editions[0]).rows.append(row)
        waiting.clear()

    for row in rows:
        if row in home:
            place(row)
            above = row
        else:
            waiting.append(row)
    place(None)


def _round(label: str) -> RoundKey:
    return round_key(round_name(label))


def _restarts(
    seen: Mapping[RoundKey, Set[object]], played: Iterable[tuple[RoundKey, Set[object]]]
) -> bool:
    """Somebody plays the first round again. A postponed first-round game is not that."""
    first = min(filter(is_sequential, seen), default=None)
    return any(key == first and not seen[key].isdisjoint(people) for key, people in played)


def link_editions(
    connection: Connection, pool_id: int, editions: list[Edition], matcher: Matcher
) -> list[int]:
    """Find the stored event that each edition continues. Returns those events' games."""
    query = (
        select(Event.id, Event.name, Event.stated_start)
        .add_columns(EventSpan.first_day, EventSpan.last_day, EventSpan.games)
        .join(EventSpan)
        .where(Event.pool_id == pool_id)
    )
    events = {row[0]: _StoredEvent._make(row) for row in read_rows(connection, query)}
    keys = Memo(name_key)
    by_name = defaultdict(list)
    for event in events.values():
        by_name[keys[event.name]].append(event)
    games_of: Memo[int, list[int]] = Memo(lambda event: matcher.stored.load(Game.event_id == event))
    games: set[int] = set()
    for edition in editions:
        namesakes = by_name.get(keys[edition.record.name], [])
        edition.event = (
            edition.event
            or _by_shared_games(edition, matcher, events, namesakes)
            or _by_name(edition, matcher, namesakes, games_of)
        )
        free = [row for row in edition.rows if row not in matcher.game_of]
        if edition.event and free:
            matcher.event_of.update(dict.fromkeys(free, edition.event))
            if any(matcher.rows[row].round for row in free):
                games.update(games_of[edition.event])
    return sorted(games)


def _by_shared_games(
    edition: Edition,
    matcher: Matcher,
    events: dict[int, _StoredEvent],
    namesakes: list[_StoredEvent],
) -> int | None:
    """This holds even after the event has been renamed, in the ledger or in the file."""
    matched = filter(None, map(matcher.game_of.get, edition.rows))
    votes = Counter(filter(None, map(matcher.stored.event.get, matched)))
    likely = [
        events[event]
        for event, count in votes.items()
        if events[event] in namesakes or 2 * count > min(len(edition.rows), events[event].games)
    ]
    best = max(likely, key=lambda e: (e in namesakes, e.last or date.min), default=None)
    return best.id if best else None


def _by_name(
    edition: Edition,
    matcher: Matcher,
    namesakes: list[_StoredEvent],
    games_of: Mapping[int, list[int]],
) -> int | None:
    record, rows = edition.record, [matcher.rows[row] for row in edition.rows]
    days = [day for day in (record.start, record.end, *(row.day for row in rows)) if day]
    first, last = min(days, default=None), max(days, default=None)

    def gap(event: _StoredEvent) -> timedelta:
        if first and last and event.first and event.last:
            return max(first - event.last, event.first - last)
        return timedelta(0)

    for event in sorted((each for each in namesakes if gap(each) < GAP), key=gap):
        has_rounds = any(row.round for row in rows)
        games = games_of[event.id] if has_rounds or record.entrants else []
        stored = [matcher.stored.current[game] for game in games]
        is_apart = gap(event) > timedelta(0)
        if _results_agree(matcher, rows, stored):
            return event.id
        if is_apart and record.start and event.stated_start:
            continue
        # Two sections of a congress can share their name and their dates.
        if record.entrants and stored and not _players(matcher, rows) & _players(matcher, stored):
            continue
        seen: dict[RoundKey, set[Who]] = defaultdict(set)
        for version in stored:
            if version.round and version.outcome is not Outcome.PENDING:
                seen[_round(version.round)] |= _players(matcher, [version])
        played = [(_round(row.round), _players(matcher, [row])) for row in rows if row.round]
        # A list of the whole field that pairs the same rounds otherwise is of another event.
        known = {
            (_round(version.round), matcher.pair(version)) for version in stored if version.round
        }
        shared = [(key, who) for key, who in played if len(who) == 2 and who & seen.get(key, set())]
        same = sum((key, frozenset(who)) in known for key, who in shared)
        if record.entrants and 2 * same < len(shared):
            continue
        if not (is_apart and _restarts(seen, played)):
            return event.id
    return None


def _players(matcher: Matcher, versions: list[Version]) -> set[Who]:
    return {who for version in versions for who in matcher.pair(version)} - {None}


def _results_agree(matcher: Matcher, rows: list[Version], stored: list[Version]) -> bool:
    by_round = {
        (_round(version.round), matcher.pair(version)): version
        for version in stored
        if version.round
    }
    rounds = {key for key, _ in by_round}
    shared = [(row, key) for row in rows if row.round and (key := _round(row.round)) in rounds]
    agreeing = 0
    for row, key in shared:
        version = by_round.get((key, matcher.pair(row)))
        if version and version.outcome in (Outcome.PENDING, matcher.facing(row, version)):
            agreeing += 1
    return bool(shared) and agreeing >= _AGREEING_SHARE * len(shared)
