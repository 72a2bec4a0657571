"""What a file is to the ledger: new, another copy of an earlier one, or a bit of both."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from itertools import compress, islice
from typing import NamedTuple

from sqlalchemy import ColumnElement, false, or_, select

from ledger.book.alignment import align, is_edited_throughout, may_stand_for, respelled
from ledger.book.change import Change
from ledger.book.directory import Directory
from ledger.book.editions import Edition, link_editions, split_editions
from ledger.book.matching import Matcher, Who
from ledger.book.stored_games import StoredGames, Version, as_versions
from ledger.errors import MissingDates, PossibleRematches, Problem
from ledger.importers.records import GameColumns, Person, Reading, place
from ledger.memo import Memo
from ledger.outcome import Outcome, Status
from ledger.phrases import counted
from ledger.store.bulk import among, batches, read_rows
from ledger.store.models import PENDING, Game, Source
from ledger.store.pools import PoolView, all_pools

_NEEDS_DATE = frozenset(each for each in Outcome if each.status in (Status.PLAYED, Status.UNRATED))


class Repeats(Enum):
    """What to make of rows that look like stored games."""

    JUDGE = auto()
    SAME_GAMES = auto()
    NEW_GAMES = auto()


class _Source(NamedTuple):
    id: int
    entry_id: int
    file_name: str | None
    undated: bool
    first_game_id: int
    games: int
    repeats: str


@dataclass
class Recognition:
    editions: list[Edition]
    undated: bool
    matcher: Matcher | None = None  # None: the pool has no games to compare with
    repeated: list[int] = field(default_factory=list)  # sources
    copied: set[int] = field(default_factory=set)  # sources that this file is a copy of
    gone: list[int] = field(default_factory=list)  # their games that it no longer holds


class Recogniser:
    def __init__(
        self, change: Change, pool: PoolView, directory: Directory, reading: Reading
    ) -> None:
        self.change, self.pool, self.directory, self.reading = change, pool, directory, reading
        self.games = reading.games
        self.stored = StoredGames(change.connection, directory)
        query = select(*(Source.__table__.c[name] for name in _Source._fields))
        rows = read_rows(change.connection, query.where(Source.pool_id == pool.id))
        self.sources = {row[0]: _Source._make(row) for row in sorted(rows)}

    def run(
        self, day: date | None, repeats: Repeats, *, one_event: bool, event: int | None
    ) -> Recognition:
        """Also gives an undated file's rows their dates."""
        games, in_pool = self.games, Game.pool_id == self.pool.id
        undated = not any(_days_of_play(games) or games.day)
        continued: dict[int, int] = {}
        if undated:
            if repeats is not Repeats.NEW_GAMES:
                continued = self._continuation()
            self._date_rows(day, continued)
        editions = split_editions(games, keep_whole=one_event)
        for edition in editions:
            edition.event = event
        found = Recognition(editions, undated)
        self._remark_on_other_pools()
        if not self.sources:
            return found

        matcher = found.matcher = self._matcher(self.stored)
        for row, game in continued.items():
            matcher.match(row, game)
            if matcher.rows[row] in self.stored.all_versions(game):
                matcher.reworded.remove(row)
        compares = repeats is not Repeats.NEW_GAMES
        if compares:
            same_days = self.stored.load_dated(in_pool, self._days())
            if None in games.day:
                same_days += self.stored.load(in_pool, Game.played_on.is_(None))
            matcher.as_read(same_days)
            matcher.by_day_and_players(same_days)
        if editions:
            same_events = link_editions(self.change.connection, self.pool.id, editions, matcher)
            if compares:
                matcher.by_event_and_round(same_events)
        if compares:
            self._judge(found, matcher, repeats, set(continued))
        if matcher.free_rows():
            matcher.to_pending(self.stored.load(in_pool, PENDING))
        found.gone = [game for game in found.gone if game not in matcher.taken]
        found.repeated = sorted(set(map(self.stored.source.__getitem__, matcher.taken)))
        return found

    def _days(self) -> set[date]:
        return set(filter(None, set(self.games.day)))

    def _matcher(self, stored: StoredGames) -> Matcher:
        games, directory = self.games, self.directory
        tokens: Memo[Person | None, str | None] = Memo(directory.token_of)
        white, black = map(tokens.__getitem__, games.white), map(tokens.__getitem__, games.black)
        rows = as_versions(games.day, white, black, games.outcome, games.round, games.time)
        who: Memo[str | None, Who] = Memo(
            lambda token: token and (directory.sole_player(token) or token)
        )
        for person, token in tokens.items():
            if person and token and not directory.known_as(person.name):
                who[token] = directory.vouched_for(person) or who[token]
        return Matcher(rows, games.coloured, stored, who.__getitem__)

    def _load_sources(self, sources: set[int]) -> list[int]:
        loaded = []
        for part in batches(sorted(sources), 200):
            spans: list[ColumnElement[bool]] = [false()]
            for source in map(self.sources.__getitem__, part):
                first = source.first_game_id
                spans.append(Game.id.between(first, first + source.games - 1))
            loaded += self.stored.load(or_(*spans))
        return loaded

    def _lineage(self, source: _Source) -> set[int]:
        return {source.id, *json.loads(source.repeats)} & self.sources.keys()

    def _continuation(self) -> dict[int, int]:
        """The games of the longest earlier undated import that this file begins with, by row."""
        undated = [source for source in self.sources.values() if source.undated]
        if not undated:
            return {}
        games_of: dict[int, list[int]] = {source.id: [] for source in undated}
        for game in self._load_sources(set(games_of)):
            games_of[self.stored.source[game]].append(game)
        matcher = self._matcher(self.stored)

        def is_written(row: Version, game: int) -> bool:
            return any(
                matcher.pair(row) == matcher.pair(version)
                and (
                    version.outcome is Outcome.PENDING
                    or matcher.facing(row, version) is version.outcome
                )
                and row.round == version.round
                for version in self.stored.all_versions(game)
            )

        best: list[int] = []
        resembled = None
        for source in undated:
            lineage = sorted(self._lineage(source) & games_of.keys())
            games = [game for each in lineage for game in games_of[each]]
            if len(best) < len(games) <= len(matcher.rows):
                agreeing = sum(map(is_written, matcher.rows, games))
                if agreeing == len(games):
                    best, resembled = games, None
                elif agreeing >= max(4, 0.8 * len(games)):
                    resembled = source
        if resembled:
            self.change.notes.append(
                f"{self.reading.file_name} begins much like the undated import of entry "
                f"{resembled.entry_id}, but not exactly, so rows given another date are new games. "
                "If it is an edited copy, run `ledger undo` and add a date column."
            )
        return dict(enumerate(best))

    def _date_rows(self, day: date | None, continued: dict[int, int]) -> None:
        games = self.games
        if day is None and not _NEEDS_DATE.isdisjoint(games.outcome[len(continued) :]):
            rows = "its new rows" if continued else "its games"
            raise MissingDates(
                f"{self.reading.file_name} has no dates. Say when {rows} were played, "
                f"as in --date {date.today()}."
            )
        games.day = [own or day for own in games.day]
        for row, game in continued.items():
            version = self.stored.current[game]
            is_filled_in = (
                version.outcome is Outcome.PENDING and games.outcome[row] is not version.outcome
            )
            games.day[row] = (day or version.day) if is_filled_in else version.day
            if games.day[row] is None and games.outcome[row] in _NEEDS_DATE:
                raise MissingDates(
                    f"{self._place(row)}: this game has been played since; say when with --date."
                )

    def _judge(
        self, found: Recognition, matcher: Matcher, repeats: Repeats, continued: set[int]
    ) -> None:
        stored, game_of = self.stored, matcher.game_of
        # With the colours reversed and another result, it may well be the return game.
        return_games = {
            row
            for row in matcher.reworded
            if matcher.colours_differ(row, game_of[row]) and self._result_differs(matcher, row)
        }
        counts = Counter(map(stored.source.__getitem__, matcher.taken))
        counts.subtract(stored.source[game_of[row]] for row in return_games)
        copied = {
            source.id
            for source in map(self.sources.__getitem__, counts)
            if source.file_name and 2 * counts[source.id] > source.games
        }
        exact = len(game_of) - len(matcher.reworded)
        is_copy = bool(copied) or 2 * (len(game_of) - len(return_games)) > len(matcher.rows)
        further_rows = len(matcher.rows) - len(continued)
        edited: dict[int, int] = {}
        if not (copied or found.undated or len(game_of) == len(matcher.rows)):
            edited = self._edited_throughout(matcher) or self._respelled(matcher, counts)
        if repeats is Repeats.JUDGE and self._is_another_night(matcher, edited):
            edited = {}
        for row, game in edited.items():
            matcher.match(row, game)
            copied.add(stored.source[game])
        if found.undated and 2 * (len(game_of) - len(continued)) <= further_rows:
            matcher.release(self._unsure(matcher, game_of.keys() - continued))
        elif repeats is Repeats.JUDGE:
            doubtful = set() if exact > len(return_games) else return_games
            unsure = {row for row in edited if matcher.rows[row].outcome in _NEEDS_DATE}
            unsure.update(self._unsure(matcher, doubtful if is_copy else game_of))
            if unsure:
                raise PossibleRematches([self._lookalike(matcher, row) for row in sorted(unsure)])
        if copied and not found.undated:
            self._compare_with_copies(found, matcher, copied)

    def _edited_throughout(self, matcher: Matcher) -> dict[int, int]:
        """By row, the unmatched games of an import that this file begins or ends with.

        A whole night given another date, or a name changed in most rows, leaves little to match.
        """
        size = len(matcher.rows)
        files = [
            each for each in self.sources.values() if each.file_name and 1 < each.games <= size
        ]
        if not files:
            return {}
        firsts = set(self.stored.load(among(Game.id, [each.first_game_id for each in files])))
        for source in reversed(files):
            first = source.first_game_id
            for start in (0, size - source.games):
                if first in firsts and may_stand_for(matcher, start, first):
                    pairs = dict(enumerate(self._load_sources({source.id}), start))
                    if is_edited_throughout(matcher, pairs):
                        return {
                            row: game for row, game in pairs.items() if game not in matcher.taken
                        }
        return {}

    def _is_another_night(self, matcher: Matcher, edited: dict[int, int]) -> bool:
        """Games on other days are other games, as fixed pairings can repeat their results."""
        current, source_of = self.stored.current, self.stored.source
        if not edited or any(matcher.rows[row].day == current[g].day for row, g in edited.items()):
            return False
        source = self.sources[source_of[min(edited.values())]]
        if source.id in map(source_of.__getitem__, matcher.taken):
            return False
        self.change.notes.append(
            f"{self.reading.file_name} has the results of entry {source.entry_id} again, on other "
            "dates, so they are new games. If you only corrected the dates, run `ledger undo` and "
            "import it with --same-games."
        )
        return True

    def _respelled(self, matcher: Matcher, counts: Counter[int]) -> dict[int, int]:
        """Likewise in any order, where a new name hides that most of an import is repeated."""
        source_of = self.stored.source
        files = {each for each in +counts if self.sources[each].file_name}
        found = respelled(matcher, sorted(g for g, each in source_of.items() if each in files))
        counts = counts + Counter(source_of[game] for game in found.values())
        copied = {each for each in files if 2 * counts[each] > self.sources[each].games}
        return {row: game for row, game in found.items() if source_of[game] in copied}

    def _compare_with_copies(self, found: Recognition, matcher: Matcher, copied: set[int]) -> None:
        stored = self.stored
        found.copied = set().union(*(self._lineage(self.sources[each]) for each in copied))
        # A later copy may have brought so few games that, with a cell changed, none has matched.
        later = {n for n, source in self.sources.items() if copied & self._lineage(source)}
        files = {each for each in found.copied | later if self.sources[each].file_name}
        counts = Counter(map(stored.source.__getitem__, matcher.taken))
        lacking = self._load_sources({n for n in files if counts[n] < self.sources[n].games})
        matcher.by_event_and_round(lacking, need_event=False)
        if lacking or matcher.reworded or stored.other_versions or matcher.free_rows():
            held = (game for game in matcher.taken if stored.source[game] in files)
            align(matcher, sorted({*lacking, *held}))
        found.copied |= later.intersection(map(stored.source.__getitem__, matcher.taken))
        found.gone = [
            game
            for game in lacking
            if stored.source[game] in found.copied and game not in stored.void
        ]

    def _result_differs(self, matcher: Matcher, row: int) -> bool:
        known = self.stored.all_versions(matcher.game_of[row])
        return all(
            matcher.facing(matcher.rows[row], version) is not version.outcome for version in known
        )

    def _unsure(self, matcher: Matcher, rows: Iterable[int]) -> list[int]:
        """Those of these matched rows that could be rematches."""
        unsure = []
        for row in sorted(rows):
            game = matcher.game_of[row]
            own, version = matcher.rows[row], self.stored.current[game]
            is_pinned = (own.time is not None and own.time == version.time) or (
                own.round and version.round and self.games.event[row] and game in self.stored.event
            )
            if version.outcome in _NEEDS_DATE and own.outcome in _NEEDS_DATE and not is_pinned:
                unsure.append(row)
        return unsure

    def _place(self, row: int) -> str:
        return place(self.reading.file_name, self.games.line[row], self.games.sheet[row])

    def _lookalike(self, matcher: Matcher, row: int) -> Problem:
        game = matcher.game_of[row]
        day = self.stored.current[game].day
        known = f"game {game}" + (f" of {day}" if day and day != self.games.day[row] else "")
        return Problem(
            self._place(row),
            f"{describe_row(self.games, row)} looks like {known}, which the ledger has already",
        )

    def _remark_on_other_pools(self) -> None:
        for other in all_pools(self.change.connection):
            if other.id == self.pool.id:
                continue
            stored = StoredGames(self.change.connection, self.directory)
            if same_days := stored.load_dated(Game.pool_id == other.id, self._days()):
                matcher = self._matcher(stored)
                matcher.as_read(same_days)
                if count := len(matcher.taken - stored.void):
                    self.change.notes.append(
                        f"{counted(count, 'game')} of {self.reading.file_name} "
                        f'{"is" if count == 1 else "are"} also in the pool "{other.name}".'
                    )


def _days_of_play(games: GameColumns) -> list[date | None]:
    """The date of the first game played, if there is one. Readers date all such rows or none."""
    return list(islice(compress(games.day, map(_NEEDS_DATE.__contains__, games.outcome)), 1))


def describe_row(games: GameColumns, row: int) -> str:
    white, black = (p.name if p else "?" for p in (games.white[row], games.black[row]))
    return f"{white} v {black} {games.outcome[row]} on {games.day[row] or 'no date'}"
