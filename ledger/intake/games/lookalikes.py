"""New rows that may be games which the ledger has from another source, or typed."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from sqlalchemy import select

from ledger.core.extras import read_extras
from ledger.core.messages import Message
from ledger.core.names import plain_form
from ledger.core.outcome import Outcome
from ledger.core.questions import NEW, SAME
from ledger.intake.asking import EACH, Asker, games_by_id, same_choices
from ledger.intake.comparing import Cell, differences, pair_off, players, result, was_played
from ledger.intake.events.editions import GAP, EventFinder, round_of
from ledger.intake.sources.identity import Identity
from ledger.intake.sources.merge import Held
from ledger.intake.sources.rows import picked
from ledger.intake.sources.stored import Sources
from ledger.rating.model import Game
from ledger.rating.order import is_sequential, round_key, round_name
from ledger.store import models
from ledger.store.pools import load_games

_MEETING = {Cell.DAY, Cell.PLAYERS}
Key = Callable[[Game], Hashable]
Fits = Callable[[Game, Game], bool]

# The best partner first: just as it is written, then with the same result, then at all.
BY_DAY: list[Key] = [
    lambda game: (game.day, game.white, game.black, game.outcome, game.void),
    lambda game: (game.day, result(game)),
    lambda game: (game.day, game.white, game.black),
    lambda game: (game.day, players(game)),
]


@dataclass
class Matches:
    """By row, the stored game that it is."""

    held: dict[int, Game] = field(default_factory=dict)  # which stays as it is
    taken: dict[int, Game] = field(default_factory=dict)  # which the row fills in or corrects

    @property
    def games(self) -> dict[int, Game]:
        return self.held | self.taken


@dataclass
class Lookalikes:
    ask: Asker
    sources: Sources
    events: EventFinder
    pool_id: int
    identity: Identity
    as_game: Callable[[int], Game]  # a row, with its players as the ledger knows them
    is_typed: bool

    def find(self, added: Sequence[int], doubtful: Mapping[int, int]) -> Matches:
        """`doubtful` gives, by row, a game of the file's own source that it may be."""
        self.matches = Matches()
        suspects = {**self.identity.suspects, **doubtful}
        stored = self._others(self._stored_near(added))
        self.suspects = games_by_id(self.ask.change, suspects.values())
        rows = {index: self.as_game(index) for index in added} if stored or suspects else {}
        pairs: dict[int, Game] = {}

        def pair(games: Mapping[int, Game], keys: Sequence[Key], fits: Fits) -> dict[int, Game]:
            """Among the rows and games that are still free."""
            used = pairs | self.matches.games
            taken = {game.id for game in used.values()}
            free = {n: game for n, game in games.items() if n not in taken}
            found = pair_off({n: row for n, row in rows.items() if n not in used}, free, keys, fits)
            return {index: free[game] for index, game in found.items()}

        fixtures = {n: g for n, g in stored.items() if g.outcome is Outcome.PENDING and not g.void}
        played = {n: game for n, game in stored.items() if game.outcome is not Outcome.PENDING}
        pairs |= pair(played, BY_DAY, self._may_be_one_game)
        self._fill(pair(fixtures, BY_DAY[2:], _fits_fixture))
        pairs |= pair(played, [_board_of_match], self._may_be_one_game)
        self._fill(pair(fixtures, [_round_and_players], self._is_in_event_of))
        by_round = pair(played, [_round_and_players], _is_same_leg)
        if self._mostly_agree(pairs | by_round, len(added)):
            pairs |= by_round
        paired = {game.id for game in (pairs | self.matches.games).values()}
        for index in (suspects.keys() & rows.keys()) - pairs.keys() - self.matches.games.keys():
            if suspects[index] not in paired:
                pairs[index] = self.suspects[suspects[index]]
        self._judge(pairs, len(added))
        pairs.clear()  # those that turned out to be further games may yet fill a fixture
        self._fill(pair(fixtures, BY_DAY[2:], _fits_fixture))
        self._ask_about_fixtures(pair(fixtures, [players], self._may_be_moved))
        return self.matches

    def colliding(self, corrected: Mapping[int, Held]) -> list[int]:
        """Those of these rows whose new day or players are those of a game from elsewhere."""
        rows = self.ask.file.rows(sorted(corrected))
        moved = [n for n, row in rows.items() if differences(row, corrected[n].row) & _MEETING]
        stored = self._others(self._stored_near(moved)) if moved else {}
        played = {n: game for n, game in stored.items() if was_played(game) and not game.void}
        games = {index: self.as_game(index) for index in moved}
        return list(pair_off(games, played, BY_DAY, may_be_one_game))

    def _stored_near(self, added: Sequence[int]) -> list[Game]:
        """On the rows' days, pending, or in an event that their rounds could belong to."""
        games, connection = self.ask.file.games, self.ask.change.connection
        in_pool, played_on = models.Game.pool_id == self.pool_id, models.Game.played_on
        days = sorted(filter(None, set(picked(games.day, added))))
        # Asked for in order of date, they would be found by reading every game.
        pending = connection.scalars(select(models.Game.id).where(in_pool, models.PENDING)).all()
        found = list(games_by_id(self.ask.change, pending).values())
        if days:
            is_near = (
                played_on.in_(days) if len(days) < 500 else played_on.between(days[0], days[-1])
            )
            found += load_games(connection, in_pool, is_near)
        if days and not self.is_typed and any(picked(games.round, added)):
            records = filter(None, set(picked(games.event, added)))
            named = {event for record in records for event in self.events.namesakes(record)}
            for event in self.events.events.values():
                if event.gap(days[0], days[-1]) <= (GAP if event in named else timedelta(0)):
                    found += self.events.games_of[event.id]
        return found

    def _others(self, games: Collection[Game]) -> dict[int, Game]:
        """Less the file's own, and those that were withdrawn rather than voided by hand."""
        own = {each.id for each in self.identity.own}
        holders = self.sources.holders({game.id for game in games})
        return {
            game.id: game
            for game in games
            if own.isdisjoint(day.source_id for day in holders.get(game.id, ()))
            and not (game.void and (self.is_typed or game.id not in holders))
        }

    def _may_be_one_game(self, row: Game, game: Game) -> bool:
        # Whoever types another winner knows that it is another game, unless it is of one round.
        is_other = self.is_typed and differences(row, game) - {Cell.SCORE}
        is_of_round = bool(game.round) and self._is_in_event_of(row, game)
        return may_be_one_game(row, game) and (is_of_round or not is_other)

    def _may_be_moved(self, row: Game, fixture: Game) -> bool:
        """Played after its day or, if the row names its event, before it."""
        is_early = self._names_event_of(row, fixture) and _rounds_fit(row, fixture)
        is_late = (fixture.day or date.min) < (row.day or date.min)
        return row.outcome is not Outcome.PENDING and (is_late or is_early)

    def _is_in_event_of(self, row: Game, game: Game) -> bool:
        return bool(row.round) and self._names_event_of(row, game) and _rounds_fit(row, game)

    def _names_event_of(self, row: Game, game: Game) -> bool:
        record = self.ask.file.games.event[row.id]
        namesakes = self.events.namesakes(record) if record else []
        return any(event.id == game.event for event in namesakes)

    def _mostly_agree(self, pairs: Mapping[int, Game], row_count: int) -> bool:
        agreeing = sum(result(self.as_game(n)) == result(game) for n, game in pairs.items())
        is_all_known = agreeing == row_count < len(self.ask.file)
        return is_all_known or (agreeing > 1 and 2 * agreeing > row_count)

    def _fill(self, fixtures: Mapping[int, Game]) -> None:
        for index, game in fixtures.items():
            is_news = differences(self.as_game(index), game) - {Cell.COLOURS}
            (self.matches.taken if is_news else self.matches.held)[index] = game

    def _judge(self, pairs: Mapping[int, Game], row_count: int) -> None:
        is_copy = self._mostly_agree(pairs, row_count)
        asked, differ = {}, False
        for index, game in pairs.items():
            row = self.as_game(index)
            verdict = self.identity.verdict if index in self.identity.suspects else None
            if verdict not in (None, EACH) or self.identity.verdict == NEW:
                self._settle(index, game, verdict or NEW)
            elif NEW not in self.ask.answers and self._is_plainly(row, game, is_copy):
                self.matches.held[index] = game
            else:
                asked[index] = game
                differ = differ or bool(differences(row, game))
        choices = same_choices(differ=differ) | {NEW: Message("sources.further")}
        text = Message("sources.stored")
        answers = self.ask.about_each(
            "stored", text, choices, sorted(asked.items()), self.identity.verdict == EACH
        )
        for (index, game), answer in zip(sorted(asked.items()), answers, strict=True):
            self._settle(index, game, answer)

    def _is_plainly(self, row: Game, game: Game, is_copy: bool) -> bool:
        """Whether a row is this game, with no need to ask."""
        if row.outcome is Outcome.PENDING:
            return True
        cells = differences(row, game)
        if self.is_typed or cells - {Cell.DAY} or game.id in self.suspects:
            return False
        if cells:
            event = self.events.events.get(game.event or 0)
            return is_copy and bool(event and event.gap(row.day, row.day) <= timedelta(0))
        has_its_time = row.time is not None and row.time == game.time
        is_pinned = has_its_time or (bool(game.round) and self._is_in_event_of(row, game))
        return is_copy or is_pinned or not was_played(row)

    def _settle(self, index: int, game: Game, answer: str) -> None:
        if answer == SAME and not game.void and differences(self.as_game(index), game):
            self.matches.taken[index] = game
        elif answer != NEW:
            self.matches.held[index] = game

    def _ask_about_fixtures(self, pairs: Mapping[int, Game]) -> None:
        text = Message("sources.fixture")
        choices = {SAME: Message("sources.played_late"), NEW: Message("sources.another_game")}
        answers = self.ask.about_each("fixture", text, choices, sorted(pairs.items()))
        for (index, game), answer in zip(sorted(pairs.items()), answers, strict=True):
            if answer == SAME:
                self.matches.taken[index] = game


def may_be_one_game(row: Game, game: Game) -> bool:
    """Different stated rounds or times are different games."""
    has_other_time = None not in (row.time, game.time) and row.time != game.time
    return row.day is not None and not has_other_time and _rounds_fit(row, game)


def _board_of_match(game: Game) -> Hashable:
    """The other captain's card has the same boards, however it spells their players."""
    extras = read_extras(game.extras)
    if not (extras.teams and extras.board):
        return object()
    return game.day, frozenset(map(plain_form, extras.teams)), extras.board


def _round_and_players(game: Game) -> Hashable:
    return game.round and round_of(game.round), players(game)


def _rounds_fit(row: Game, game: Game) -> bool:
    """Round "3" may be "3.1", but "3.1" is not "3.2"."""
    if not (row.round and game.round):
        return True
    if round_name(row.round) != row.round and round_name(game.round) != game.round:
        return round_key(row.round) == round_key(game.round)
    return round_of(row.round) == round_of(game.round)


def _is_same_leg(row: Game, game: Game) -> bool:
    """In a round that comes once, unlike "Group A", and not the return game."""
    is_numbered = row.round is not None and is_sequential(round_of(row.round))
    return is_numbered and _rounds_fit(row, game) and Cell.COLOURS not in differences(row, game)


def _fits_fixture(row: Game, fixture: Game) -> bool:
    """With no dates, two fixtures with other colours are the two legs."""
    return _rounds_fit(row, fixture) and (row.day is not None or row.white == fixture.white)
