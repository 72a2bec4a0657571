"""Many reports from one consistent reading of a ledger, as a page or a whole site needs."""

import threading
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection

from ledger.api.base import LedgerBase
from ledger.api.reading import Reports
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.output.table import Row, Table
from ledger.reports import (
    browsing,
    events,
    highlights,
    history,
    players,
    profile,
    proposals,
    standings,
    statement,
    teams,
    tonight,
)
from ledger.reports.categories import Category
from ledger.reports.event_data import EventData, Ranking, load_event
from ledger.reports.history import Step
from ledger.reports.round_sheet import (
    Progress,
    RoundSheet,
    likely_players,
    paired_events,
    progress_of,
    round_sheet,
)
from ledger.reports.unrated import Unrated, unrated_games
from ledger.requests.fields import reference
from ledger.store import states
from ledger.store.bulk import batches
from ledger.store.links import members_key
from ledger.store.lookup import find_event, find_player
from ledger.store.pools import PoolHabits, PoolView, all_pools, pool_habits, today
from ledger.store.shown_names import PUBLIC_NAMES, public_names

T = TypeVar("T")

_HISTORIES_AT_ONCE = 500


class Memory:
    """The latest costly results, which hold for as long as the ledger stays as it is."""

    def __init__(self, size: int = 32) -> None:
        self._size = size
        self._mark: Hashable = None
        self._kept: dict[Hashable, Any] = {}
        self._lock = threading.Lock()

    def recall(self, mark: Hashable, key: Hashable, work: Callable[[], T]) -> T:
        with self._lock:
            if mark != self._mark:
                self._mark, self._kept = mark, {}
            kept = self._kept
            found = kept.pop(key, None)
        result: T = work() if found is None else found
        with self._lock:
            kept[key] = result
            if len(kept) > self._size:
                del kept[next(iter(kept))]
        return result


@dataclass(frozen=True)
class Career:
    """One player's reports, all from one reading of their history."""

    steps: list[Step]
    unrated: list[Unrated]
    totals: list[str]
    profile: Table
    opponents: Table
    statement: Table
    actions: dict[int, str]  # of the journal entries that the statement cites
    names: dict[int, str]  # of everybody met, at least
    events: dict[int | None, str]


class Viewer(Reports):
    """The reports of one pool, all read in the same transaction."""

    def __init__(
        self,
        connection: Connection,
        pools: list[PoolView],
        pool: PoolView,
        memory: Memory,
        is_public: bool,
    ) -> None:
        self.pool, self.view, self.all_pools = pool.name, pool, pools
        self._connection, self._memory = connection, memory
        self.club, self._mark = browsing.identity(connection)
        self.is_public = is_public
        if is_public:
            key = "public names", date.today()
            names = memory.recall(self._mark, key, partial(public_names, connection))
            connection.execution_options(**{PUBLIC_NAMES: names})

    @contextmanager
    def _reading(self) -> Iterator[tuple[Connection, PoolView]]:
        yield self._connection, self.view

    def of_pool(self, pool: PoolView) -> "Viewer":
        return Viewer(self._connection, self.all_pools, pool, self._memory, self.is_public)

    def remember(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result is shared with later pages, so it must not be altered."""
        return self._memory.recall(
            self._mark, (self.view.id, self.is_public, date.today(), key), work
        )

    def members(self, among: Collection[int] | None = None) -> set[int]:
        return browsing.members(self._connection, self.view, among)

    def next_games(self) -> tuple[date, dict[int, tonight.NextGame]]:
        """The day that `predict` takes, and what each member's game would then be rated on."""
        day = players.next_day(self._connection, self.view)
        return day, tonight.next_games(self._connection, self.view, day, sorted(self.members()))

    def latest_day(self) -> date | None:
        return today(self._connection, self.view)

    def ranks(self) -> dict[int, int]:
        return self.remember("ranks", partial(standings.ranks, self._connection, self.view))

    def risers(self, day: date, limit: int) -> Table:
        return highlights.risers(self._connection, self.view, day, limit)

    def current_events(self, day: date, limit: int) -> Table:
        return highlights.current_events(self._connection, self.view, day, limit)

    def lineups(self, games: Collection[int]) -> dict[int, list[list[tuple[int, str]]]]:
        return browsing.lineups(self._connection, games)

    def _event_data(self, event: int) -> EventData:
        return self.remember(("event data", event), partial(load_event, self._connection, event))

    def event_tables(self, event: int, **options: Any) -> dict[str, Table]:
        """An event's standings and crosstable, and its teams' too, from one reading of it."""
        data = self._event_data(event)
        category = Category(**{f.name: options.pop(f.name, None) for f in fields(Category)})
        ranking, tables = Ranking(**options), {}
        if data.has_teams:
            # Typed tie-breaks are for the players: teams have other codes.
            of_teams = Ranking(after_round=ranking.after_round)
            tables["teams"] = teams.team_standings(data, of_teams)
            tables["team-crosstable"] = teams.teams_crosstable(data, of_teams, by_start_no=False)
            tables["matches"] = teams.match_cards(data)
        tables["standings"] = events.event_standings(self._connection, data, ranking, category)
        tables["crosstable"] = events.event_crosstable(data, ranking, by_start_no=False)
        return tables

    def board_tables(self, event: int) -> list[Table]:
        data = self._event_data(event)
        return [
            events.event_standings(self._connection, data.on_board(board), Ranking(), Category())
            for board in data.boards
        ]

    def eligibility(self, event: int, rating_limit: int | None = None, tolerance: int = 0) -> Table:
        return teams.eligibility(self._event_data(event), limit=rating_limit, tolerance=tolerance)

    def tiebreak_workings(self, event: int) -> dict[int, Table]:
        return events.tiebreak_workings(self._event_data(event))

    def player_id(self, reference: str) -> int:
        return find_player(self._connection, reference)

    def some_players(self, ids: Sequence[int]) -> Table:
        return players.player_list(self._connection, self.view, ids)

    def search(self, text: str, limit: int) -> Table:
        find = browsing.search_in_public if self.is_public else browsing.search
        return self.some_players(find(self._connection, text, limit))

    def references(self, rows: Sequence[Row]) -> list[str]:
        """How to name each of these players in a form: with their number if they share a name."""
        shared = browsing.namesakes(self._connection, [row["player"] for row in rows])
        return [
            f"{row['player']} #{row['player_id']}" if row["player"] in shared else row["player"]
            for row in rows
        ]

    def roll(self, offset: int, limit: int) -> Table:
        ids, total = browsing.roll(self._connection, offset, limit)
        return replace(self.some_players(ids), total=total)

    def game(self, game: int) -> Row:
        if row := browsing.one_game(self._connection, game):
            return row
        raise LedgerError("games.missing", game=game)

    def members_key(self) -> str | None:
        return members_key(self._connection)

    def report_choices(self, phone: str, game: int | None) -> proposals.Choices:
        return proposals.choices(self._connection, self.view, phone, game)

    def entry_stamped(self, start: str) -> tuple[int, str] | None:
        """The entry whose token starts so, and the whole of that token."""
        return browsing.entry_stamped(self._connection, start)

    def habits(self) -> PoolHabits:
        return pool_habits(self._connection, self.view.id)

    def player_details(self, player: int) -> Row:
        return players.editable_details(self._connection, self.view, player)

    def progress(self, event: str | int) -> Progress:
        """Of an event of this pool by its whole name, or of any by its number."""
        found = find_event(self._connection, reference(event), self.view, partial=False)
        return progress_of(load_event(self._connection, found))

    def round_sheet(self, event: int, label: str) -> RoundSheet:
        return round_sheet(self._connection, load_event(self._connection, event), label)

    def likely_players(self) -> list[int]:
        return self.remember("likely", lambda: likely_players(self._connection, self.view))

    def paired_events(self) -> dict[int, str]:
        return paired_events(self._connection, self.view)

    def latest_anonymising(self) -> int:
        return browsing.latest_anonymising(self._connection)

    def career(self, player: int) -> Career:
        return self.remember(("career", player), lambda: self._careers([player])[player])

    def each_career(self, ids: Sequence[int]) -> Iterator[int]:
        """Go through many players, with each one's career ready in its turn."""
        for some in batches(ids, _HISTORIES_AT_ONCE):
            careers = self._careers(some)
            for player in some:
                self.remember(("career", player), partial(careers.pop, player))
                yield player

    def _careers(self, ids: Sequence[int]) -> dict[int, Career]:
        connection, pool = self._connection, self.view
        histories = states.histories(connection, pool, ids)
        profiles = profile.profiles(connection, pool, histories)
        statements = statement.statements(connection, pool, histories, None)
        cited = {row["entry"] for moves in statements.values() for row in moves if row["entry"]}
        actions = browsing.entry_actions(connection, cited)
        unrated = unrated_games(connection, pool, histories)
        names = history.names_in(connection, histories)
        games = (step for steps in histories.values() for step in steps)
        titles = history.event_names(
            connection, (game.event_id for game in games if isinstance(game, states.PlayedGame))
        )
        return {
            player: Career(
                steps,
                unrated[player],
                history.totals(steps),
                profiles[player],
                profile.head_to_head(player, steps, names),
                statements[player],
                actions,
                names,
                titles,
            )
            for player, steps in histories.items()
        }

    def steps_table(self, career: Career, steps: Sequence[Step | Unrated]) -> Table:
        """Each row also has the number and name of those it was `against` and `beside`."""
        names, rows = career.names, []
        for step in steps:
            row = history.history_row(self.view, step, names, career.events)
            row["against"] = row["beside"] = ()
            if isinstance(step, states.PlayedGame):
                row["against"] = [(player, names[player]) for player in step.opponents]
                row["beside"] = [(player, names[player]) for player in step.partners]
            rows.append(row)
        return Table(Message("reports.games"), history.history_columns(), rows)


@contextmanager
def viewing(
    ledger: LedgerBase,
    pool_id: int | None = None,
    memory: Memory | None = None,
    *,
    is_public: bool = False,
) -> Iterator[Viewer]:
    with ledger.database.reading() as connection:
        pools = all_pools(connection)
        chosen = next((pool for pool in pools if pool_id in (None, pool.id)), None)
        if chosen is None:
            raise LedgerError("pools.no_such_pool")
        yield Viewer(connection, pools, chosen, memory or Memory(), is_public)
