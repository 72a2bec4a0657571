"""Is this game already in the ledger? Pairs a file's rows with stored games, one to one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import timedelta
from itertools import islice

from ledger.book.stored_games import StoredGames, Version
from ledger.outcome import Outcome
from ledger.rating.order import round_key, round_name

# A player's ID where a name leads to exactly one, or else the name's token.
Who = int | str | None

_LONGEST_POSTPONEMENT = timedelta(days=365)
_EARLIEST_ADVANCE = timedelta(days=90)
MOST_TRIED = 50  # among games with one key; more would make the work quadratic


class Matcher:
    def __init__(
        self,
        rows: Sequence[Version],
        coloured: Sequence[bool],
        stored: StoredGames,
        who: Callable[[str | None], Who],
    ) -> None:
        self.rows, self.coloured, self.stored, self.who = rows, coloured, stored, who
        self.game_of: dict[int, int] = {}  # by row
        self.taken: set[int] = set()
        self.reworded: set[int] = set()  # rows that their game has never been written as
        self.event_of: dict[int, int] = {}  # by row: the stored event that it continues

    def free_rows(self) -> list[int]:
        if len(self.game_of) == len(self.rows):
            return []
        return [row for row in range(len(self.rows)) if row not in self.game_of]

    def match(self, row: int, game: int) -> None:
        self.game_of[row] = game
        self.taken.add(game)
        self.reworded.add(row)

    def release(self, rows: Iterable[int]) -> None:
        for row in list(rows):
            self.taken.discard(self.game_of.pop(row))
            self.reworded.discard(row)

    def pair(self, version: Version) -> frozenset[Who]:
        return frozenset((self.who(version.white), self.who(version.black)))

    def is_swapped(self, version: Version, other: Version) -> bool:
        white, black = self.who(version.white), self.who(version.black)
        return white != self.who(other.white) and (
            white == self.who(other.black) or black == self.who(other.white)
        )

    def facing(self, version: Version, other: Version) -> Outcome:
        """The outcome of `version`, with its sides arranged as `other` has them."""
        return version.outcome.swapped() if self.is_swapped(version, other) else version.outcome

    def knows_colours(self, row: int, game: int) -> bool:
        return self.coloured[row] and game not in self.stored.uncoloured

    def colours_differ(self, row: int, game: int) -> bool:
        known = self.knows_colours(row, game)
        return known and self.is_swapped(self.rows[row], self.stored.current[game])

    def as_read(self, games: Sequence[int]) -> None:
        """Rows that are just as some game was once written.

        Every game's first version is tried before any later one, so that a game corrected to look
        like another does not take that one's row.
        """
        waiting: dict[Version, list[int]] = defaultdict(list)
        for row in reversed(self.free_rows()):
            waiting[self.rows[row]].append(row)
        versions, current = self.stored.other_versions, self.stored.current
        game_of, taken = self.game_of, self.taken
        for game in games:
            rows = waiting.get(versions[game][0] if game in versions else current[game])
            if rows and game not in taken:
                game_of[rows.pop()] = game
                taken.add(game)
        for game in sorted(versions.keys() & games):
            for version in self.stored.all_versions(game):
                if (rows := waiting.get(version)) and game not in taken:
                    game_of[rows.pop()] = game
                    taken.add(game)
        if versions and len(game_of) < len(self.rows):
            self._make_room(games, waiting)

    def _make_room(self, games: Sequence[int], waiting: dict[Version, list[int]]) -> None:
        """A game that fits two rows gives up the one that a game with no row fits too."""
        stored = self.stored
        lacking: dict[Version, list[int]] = defaultdict(list)
        for game in sorted(set(games) - self.taken):
            for version in stored.all_versions(game):
                lacking[version].append(game)
        rewritten = [each for each in self.game_of.items() if each[1] in stored.other_versions]
        for row, game in rewritten:
            spare = next(filter(None, map(waiting.get, stored.all_versions(game))), None)
            other = next((g for g in lacking[self.rows[row]] if g not in self.taken), None)
            if spare and other:
                self.game_of[row], self.game_of[spare.pop()] = other, game
                self.taken.add(other)

    def by_day_and_players(self, games: Iterable[int]) -> None:
        def same_result(row: int, game: int, version: Version) -> bool:
            return (
                fits(row, game, version) and self.facing(self.rows[row], version) is version.outcome
            )

        def fits(row: int, _: int, version: Version) -> bool:
            return version.day is not None and may_be_one_game(self.rows[row], version)

        def same_colours(test: _Test) -> _Test:
            return lambda row, game, version: (
                test(row, game, version) and not self.colours_differ(row, game)
            )

        tests = same_colours(same_result), same_colours(fits), same_result, fits
        self._pair_off(games, lambda version, _: version.day, *tests)

    def by_event_and_round(self, games: Iterable[int], *, need_event: bool = True) -> None:
        def fits(row: int, game: int, version: Version) -> bool:
            own = self.rows[row]
            if not (own.round and version.round) or (need_event and row not in self.event_of):
                return False
            has_result = version.outcome is not Outcome.PENDING
            is_second_leg = has_result and self.colours_differ(row, game)
            return _same_round(own.round, version.round) and not is_second_leg

        self._pair_off(games, _event_and_round, fits)

    def to_pending(self, games: Iterable[int]) -> None:
        """A fixture that gains a result or a date is the same game."""

        def fits(row: int, game: int, _: Version) -> bool:
            day, fixture = self.rows[row].day, self.stored.current[game]
            if fixture.outcome is not Outcome.PENDING or game in self.stored.void:
                return False
            if day is None or fixture.day is None:
                return True
            if self.rows[row].outcome is Outcome.PENDING and self.colours_differ(row, game):
                return False  # the return fixture
            return -_EARLIEST_ADVANCE < day - fixture.day < _LONGEST_POSTPONEMENT

        def same_colours(row: int, game: int, version: Version) -> bool:
            return fits(row, game, version) and not self.colours_differ(row, game)

        self._pair_off(games, _event_and_round, same_colours, fits)

    def _pair_off(
        self, games: Iterable[int], key: Callable[[Version, int | None], Hashable], *tests: "_Test"
    ) -> None:
        """Match rows and games with the same players and key, by each test in turn."""
        wanted: dict[tuple[Hashable, frozenset[Who]], list[int]] = defaultdict(list)
        free_games = [game for game in games if game not in self.taken]
        for row in self.free_rows() if free_games else ():
            own = self.rows[row]
            wanted[key(own, self.event_of.get(row)), self.pair(own)].append(row)
        offered: dict[tuple[Hashable, frozenset[Who]], dict[int, list[Version]]] = defaultdict(dict)
        for game in free_games if wanted else ():
            for version in self.stored.all_versions(game):
                full = key(version, self.stored.event.get(game)), self.pair(version)
                if full in wanted:
                    offered[full].setdefault(game, []).append(version)
        for test in tests:
            for full, candidates in offered.items():
                for row in wanted[full]:
                    if row not in self.game_of:
                        self._take_first(row, candidates, test)

    def _take_first(self, row: int, candidates: dict[int, list[Version]], test: "_Test") -> None:
        for game, versions in islice(candidates.items(), MOST_TRIED):
            if game not in self.taken and any(test(row, game, version) for version in versions):
                self.match(row, game)
                del candidates[game]
                return


_Test = Callable[[int, int, Version], bool]  # a row, a game, and one of the game's versions


def may_be_one_game(row: Version, version: Version) -> bool:
    """Different stated rounds or times are different games."""
    if row.time is not None and version.time is not None and row.time != version.time:
        return False
    return not (row.round and version.round) or _same_round(row.round, version.round)


def _event_and_round(version: Version, event: int | None) -> Hashable:
    return event, version.round and round_key(round_name(version.round))


def _same_round(label: str, other: str) -> bool:
    """Round "3" may be "3.1", but "3.1" is not "3.2"."""
    if round_name(label) != label and round_name(other) != other:
        return round_key(label) == round_key(other)
    return round_key(round_name(label)) == round_key(round_name(other))
