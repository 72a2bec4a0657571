"""Is this game already in the ledger? Pairs a file's rows with stored games, one to one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import timedelta
from itertools import islice

from ledger.book.stored_games import Form, StoredGames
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
        rows: Sequence[Form],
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

    def pair(self, form: Form) -> frozenset[Who]:
        return frozenset((self.who(form.white), self.who(form.black)))

    def is_swapped(self, form: Form, other: Form) -> bool:
        white, black = self.who(form.white), self.who(form.black)
        return white != self.who(other.white) and (
            white == self.who(other.black) or black == self.who(other.white)
        )

    def facing(self, form: Form, other: Form) -> Outcome:
        """The outcome of `form`, with its sides arranged as `other` has them."""
        return form.outcome.swapped() if self.is_swapped(form, other) else form.outcome

    def colours_differ(self, row: int, game: int) -> bool:
        known = self.coloured[row] and game not in self.stored.uncoloured
        return known and self.is_swapped(self.rows[row], self.stored.form[game])

    def as_read(self, games: Sequence[int]) -> None:
        """Rows that are just as some game was once written.

        Every game's first form is tried before any later one, so that a game corrected to look
        like another does not take that one's row.
        """
        waiting: dict[Form, list[int]] = defaultdict(list)
        for row in reversed(self.free_rows()):
            waiting[self.rows[row]].append(row)
        versions, current = self.stored.versions, self.stored.form
        game_of, taken = self.game_of, self.taken
        for game in games:
            rows = waiting.get(versions[game][0] if game in versions else current[game])
            if rows and game not in taken:
                game_of[rows.pop()] = game
                taken.add(game)
        for game in sorted(versions.keys() & games):
            for form in self.stored.all_forms(game):
                if (rows := waiting.get(form)) and game not in taken:
                    game_of[rows.pop()] = game
                    taken.add(game)
        if versions and len(game_of) < len(self.rows):
            self._make_room(games, waiting)

    def _make_room(self, games: Sequence[int], waiting: dict[Form, list[int]]) -> None:
        """A game that fits two rows gives up the one that a game with no row fits too."""
        stored = self.stored
        lacking: dict[Form, list[int]] = defaultdict(list)
        for game in sorted(set(games) - self.taken):
            for form in stored.all_forms(game):
                lacking[form].append(game)
        for row, game in [each for each in self.game_of.items() if each[1] in stored.versions]:
            spare = next(filter(None, map(waiting.get, stored.all_forms(game))), None)
            other = next((g for g in lacking[self.rows[row]] if g not in self.taken), None)
            if spare and other:
                self.game_of[row], self.game_of[spare.pop()] = other, game
                self.taken.add(other)

    def by_day_and_players(self, games: Iterable[int]) -> None:
        def same_result(row: int, game: int, form: Form) -> bool:
            return fits(row, game, form) and self.facing(self.rows[row], form) is form.outcome

        def fits(row: int, _: int, form: Form) -> bool:
            return form.day is not None and may_be_one_game(self.rows[row], form)

        def same_colours(test: _Test) -> _Test:
            return lambda row, game, form: (
                test(row, game, form) and not self.colours_differ(row, game)
            )

        tests = same_colours(same_result), same_colours(fits), same_result, fits
        self._pair_off(games, lambda form, _: form.day, *tests)

    def by_event_and_round(self, games: Iterable[int], *, need_event: bool = True) -> None:
        def fits(row: int, game: int, form: Form) -> bool:
            own = self.rows[row]
            if not (own.round and form.round) or (need_event and row not in self.event_of):
                return False
            is_second_leg = form.outcome is not Outcome.PENDING and self.colours_differ(row, game)
            return _same_round(own.round, form.round) and not is_second_leg

        self._pair_off(games, lambda form, event: (event, _round_of(form)), fits)

    def to_pending(self, games: Iterable[int]) -> None:
        """A fixture that gains a result or a date is the same game."""

        def fits(row: int, game: int, _: Form) -> bool:
            day, fixture = self.rows[row].day, self.stored.form[game]
            if fixture.outcome is not Outcome.PENDING or game in self.stored.void:
                return False
            if day is None or fixture.day is None:
                return True
            if self.rows[row].outcome is Outcome.PENDING and self.colours_differ(row, game):
                return False  # the return fixture
            return -_EARLIEST_ADVANCE < day - fixture.day < _LONGEST_POSTPONEMENT

        def same_colours(row: int, game: int, form: Form) -> bool:
            return fits(row, game, form) and not self.colours_differ(row, game)

        self._pair_off(games, lambda form, event: (event, _round_of(form)), same_colours, fits)

    def _pair_off(
        self, games: Iterable[int], key: Callable[[Form, int | None], Hashable], *tests: "_Test"
    ) -> None:
        """Match rows and games with the same players and key, by each test in turn."""
        wanted: dict[tuple[Hashable, frozenset[Who]], list[int]] = defaultdict(list)
        free_games = [game for game in games if game not in self.taken]
        for row in self.free_rows() if free_games else ():
            wanted[key(self.rows[row], self.event_of.get(row)), self.pair(self.rows[row])].append(
                row
            )
        offered: dict[tuple[Hashable, frozenset[Who]], dict[int, list[Form]]] = defaultdict(dict)
        for game in free_games if wanted else ():
            for form in self.stored.all_forms(game):
                if (full := (key(form, self.stored.event.get(game)), self.pair(form))) in wanted:
                    offered[full].setdefault(game, []).append(form)
        for test in tests:
            for full, candidates in offered.items():
                for row in wanted[full]:
                    if row not in self.game_of:
                        self._take_first(row, candidates, test)

    def _take_first(self, row: int, candidates: dict[int, list[Form]], test: "_Test") -> None:
        for game, forms in islice(candidates.items(), MOST_TRIED):
            if game not in self.taken and any(test(row, game, form) for form in forms):
                self.match(row, game)
                del candidates[game]
                return


_Test = Callable[[int, int, Form], bool]  # a row, a game, and one of the game's forms


def may_be_one_game(row: Form, form: Form) -> bool:
    """Different stated rounds or times are different games."""
    if row.time is not None and form.time is not None and row.time != form.time:
        return False
    return not (row.round and form.round) or _same_round(row.round, form.round)


def _round_of(form: Form) -> Hashable:
    return form.round and round_key(round_name(form.round))


def _same_round(label: str, other: str) -> bool:
    """ "3" may be "3.1", but "3.1" is not "3.2"."""
    if round_name(label) != label and round_name(other) != other:
        return round_key(label) == round_key(other)
    return round_key(round_name(label)) == round_key(round_name(other))
