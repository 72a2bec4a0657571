"""Which event a row belongs to. A name continues one event until a long gap or a fresh start."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import compress, groupby, pairwise
from operator import sub
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from ledger.core.memo import Memo
from ledger.core.names import name_key
from ledger.core.outcome import Outcome
from ledger.formats.records import EventRecord, GameColumns, Person
from ledger.intake.comparing import facing, players
from ledger.rating import model
from ledger.rating.order import RoundKey, is_sequential, round_key, round_name
from ledger.store.bulk import among, read_rows
from ledger.store.models import Event, EventSpan, Game
from ledger.store.pools import load_games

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

    def gap(self, first: date | None, last: date | None) -> timedelta:
        """Between it and these days; not positive if they overlap."""
        if first and last and self.first and self.last:
            return max(first - self.last, self.first - last)
        return timedelta(0)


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
            (round_of(label), set(games.players(row)))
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


def round_of(label: str) -> RoundKey:
    return round_key(round_name(label))


def _restarts(
    seen: Mapping[RoundKey, Set[object]], played: Iterable[tuple[RoundKey, Set[object]]]
) -> bool:
    """Somebody plays the first round again. A postponed first-round game is not that."""
    first = min(filter(is_sequential, seen), default=None)
    return any(key == first and not seen[key].isdisjoint(people) for key, people in played)


class EventFinder:
    """Finds the stored event that an edition continues."""

    def __init__(self, connection: Connection, pool_id: int) -> None:
        self.connection = connection
        query = (
            select(Event.id, Event.name, Event.stated_start)
            .add_columns(EventSpan.first_day, EventSpan.last_day, EventSpan.games)
            .join(EventSpan)
            .where(Event.pool_id == pool_id)
        )
        self.events = {row[0]: _StoredEvent._make(row) for row in read_rows(connection, query)}
        self.keys = Memo(name_key)
        self._by_name = defaultdict(list)
        for event in self.events.values():
            self._by_name[self.keys[event.name]].append(event)
        self.games_of: Memo[int, list[model.Game]] = Memo(
            lambda event: load_games(connection, Game.event_id == event)
        )

    def namesakes(self, record: EventRecord) -> list[_StoredEvent]:
        return self._by_name.get(self.keys[record.name], [])

    def by_games(
        self, record: EventRecord, staying: Collection[int], renamed: Collection[int]
    ) -> int | None:
        """By the games that its rows stand for, which holds after either has been renamed.

        `renamed` are those whose rows named another event before.
        """
        query = select(Game.id, Game.event_id).where(Game.event_id.is_not(None))
        found = read_rows(self.connection, query.where(among(Game.id, [*staying, *renamed])))
        votes = Counter(self.events[event] for _, event in found if event in self.events)
        namesakes = self.namesakes(record)
        likely = [
            event
            for event, count in votes.items()
            if event in namesakes or 2 * count > min(len(staying) or event.games, event.games)
        ]
        best = max(likely, key=lambda e: (e in namesakes, e.last or date.min), default=None)
        return best.id if best else None

    def by_name(self, record: EventRecord, rows: Callable[[], list[model.Game]]) -> int | None:
        """`rows` gives the edition's new games; it is called only if an event has its name."""
        if not (namesakes := self.namesakes(record)):
            return None
        games = rows()
        days = [day for day in (record.start, record.end, *(game.day for game in games)) if day]
        first, last = min(days, default=None), max(days, default=None)
        for event in sorted(namesakes, key=lambda event: event.gap(first, last)):
            gap = event.gap(first, last)
            if gap < GAP and self._continues(record, games, event, is_apart=gap > timedelta(0)):
                return event.id
        return None

    def _continues(
        self, record: EventRecord, games: list[model.Game], event: _StoredEvent, *, is_apart: bool
    ) -> bool:
        needs_games = record.entrants or any(game.round for game in games)
        stored = self.games_of[event.id] if needs_games else []
        if _results_agree(games, stored):
            return True
        if is_apart and record.start and event.stated_start:
            return False
        # Two sections of a congress can share their name and their dates.
        if record.entrants and stored and not _players(games) & _players(stored):
            return False
        seen: dict[RoundKey, set[object]] = defaultdict(set)
        for game in stored:
            if game.round and game.outcome is not Outcome.PENDING:
                seen[round_of(game.round)] |= _players([game])
        played = [(round_of(game.round), _players([game])) for game in games if game.round]
        # A list of the whole field that pairs the same rounds otherwise is of another event.
        known = {(round_of(game.round), players(game)) for game in stored if game.round}
        shared = [(key, who) for key, who in played if len(who) == 2 and who & seen.get(key, set())]
        same = sum((key, frozenset(who)) in known for key, who in shared)
        if record.entrants and 2 * same < len(shared):
            return False
        return not (is_apart and _restarts(seen, played))


def _players(games: Sequence[model.Game]) -> set[object]:
    return {who for game in games for who in players(game)} - {None}


def _results_agree(games: list[model.Game], stored: list[model.Game]) -> bool:
    by_round = {(round_of(game.round), players(game)): game for game in stored if game.round}
    rounds = {key for key, _ in by_round}
    shared = [(g, key) for g in games if g.round and (key := round_of(g.round)) in rounds]
    agreeing = 0
    for game, key in shared:
        known = by_round.get((key, players(game)))
        if known and known.outcome in (Outcome.PENDING, facing(game, known)):
            agreeing += 1
    return bool(shared) and agreeing >= _AGREEING_SHARE * len(shared)
