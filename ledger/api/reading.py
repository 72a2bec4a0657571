"""The reports of a `Ledger`. Each loads its own code, so that no command pays for the others."""

from collections.abc import Sequence
from typing import Unpack

from ledger.api.base import Day, as_day, player_of, side_of
from ledger.api.checking import checking_methods
from ledger.api.events import EventReports, InCategory
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.output.table import Table
from ledger.reports.categories import Category
from ledger.requests.fields import FilePath, Reference


@checking_methods
class Reports(EventReports):
    def standings(
        self,
        *,
        as_of: Day | None = None,
        all: bool = False,
        limit: int | None = None,
        offset: int = 0,
        min_games: int | None = None,
        active_months: int | None = None,
        **category: Unpack[InCategory],
    ) -> Table:
        """The club by rating. `all` includes leavers, the inactive and those with few games."""
        from ledger.reports.standings import standings

        with self._reading() as view:
            return standings(
                *view,
                as_of=as_day(as_of),
                everybody=all,
                limit=limit,
                offset=offset,
                category=Category(**category),
                min_games=min_games,
                active_months=active_months,
            )

    def history(
        self,
        player: Reference,
        *,
        start: Day | None = None,
        end: Day | None = None,
        against: Reference | None = None,
    ) -> Table:
        """Each rated game with its change, oldest first, and any move that belongs to no game."""
        from ledger.reports.history import player_history

        with self._reading() as (connection, pool):
            return player_history(
                connection,
                pool,
                player_of(connection, player),
                first=as_day(start),
                last=as_day(end),
                against=None if against is None else player_of(connection, against),
            )

    def explain(self, player: Reference, *, since: str | None = None) -> Table:
        """Everything that has moved a rating since a list; the deltas add up to the whole move."""
        from ledger.reports.statement import explain

        with self._reading() as (connection, pool):
            return explain(connection, pool, player_of(connection, player), since)

    def players(self) -> Table:
        from ledger.reports.players import player_list

        with self._reading() as view:
            return player_list(*view)

    def player(self, player: Reference) -> Table:
        """One row: rating, peak, streaks and score by colour."""
        from ledger.reports.profile import profile

        with self._reading() as (connection, pool):
            return profile(connection, pool, player_of(connection, player))

    def opponents(self, player: Reference) -> Table:
        """The player's record against each opponent."""
        from ledger.reports.profile import opponents

        with self._reading() as (connection, pool):
            return opponents(connection, pool, player_of(connection, player))

    def partners(self, player: Reference) -> Table:
        """The player's record with each partner."""
        from ledger.reports.profile import partners

        with self._reading() as (connection, pool):
            return partners(connection, pool, player_of(connection, player))

    def duplicates(self) -> Table:
        """Players with close names who have never met."""
        from ledger.reports.players import duplicates

        with self._reading() as (connection, _):
            return duplicates(connection)

    def games(
        self,
        *,
        player: Reference | None = None,
        event: Reference | None = None,
        start: Day | None = None,
        end: Day | None = None,
        latest: int | None = None,
    ) -> Table:
        """Games, byes and fixtures in rating order. `latest` keeps that many from the end."""
        from ledger.reports.games import game_list

        with self._reading() as (connection, pool):
            return game_list(
                connection,
                pool,
                player=None if player is None else player_of(connection, player),
                event=None if event is None else self._event(connection, event),
                first=as_day(start),
                last=as_day(end),
                latest=latest,
            )

    def periods(self) -> Table:
        from ledger.reports.periods import periods

        with self._reading() as view:
            return periods(*view)

    def period(
        self,
        period: str,
        *,
        published: bool = False,
        revision: int | None = None,
        limit: int | None = None,
        offset: int = 0,
        **category: Unpack[InCategory],
    ) -> Table:
        """The list at a period's end, as now known or as published."""
        from ledger.reports.periods import period_show

        with self._reading() as view:
            return period_show(
                *view,
                period,
                published=published,
                revision=revision,
                limit=limit,
                offset=offset,
                category=Category(**category),
            )

    def period_table(self, *, start: str | None = None, end: str | None = None) -> Table:
        """A row for each player in each period in which they were active."""
        from ledger.reports.periods import period_table

        with self._reading() as view:
            return period_table(*view, start, end)

    def season(
        self,
        *,
        start: Day | None = None,
        end: Day | None = None,
        min_games: int = 10,
        limit: int = 5,
    ) -> Table:
        """Most improved, most active, upsets and streaks; by default over the last 12 months."""
        from ledger.reports.season import season

        with self._reading() as view:
            return season(*view, as_day(start), as_day(end), min_games=min_games, limit=limit)

    def pools(self) -> Table:
        from ledger.reports.rules import pool_list

        with self._reading() as (connection, _):
            return pool_list(connection)

    def rules(self) -> Table:
        from ledger.reports.rules import rules_show

        with self._reading() as (_, pool):
            return rules_show(pool)

    def rules_toml(self) -> str:
        """The current rules as the text of a rules file."""
        from ledger.rating.settings import as_toml

        with self._reading() as (_, pool):
            return as_toml(pool.current_rules) + "\n"

    def compare_rules(
        self,
        *rules: FilePath,
        k: Sequence[float] = (),
        start: Day | None = None,
        end: Day | None = None,
    ) -> Table:
        """How well each rule set, or each `k` on the pool's own rules, predicts the games."""
        from ledger.formats.rules_file import load_rules
        from ledger.rating.settings import with_k
        from ledger.reports.comparison import compare

        with self._reading() as (connection, pool):
            named = {tidy(str(name)): load_rules(name) for name in rules}
            if k:
                bases = {f"{name}, ": each for name, each in named.items()} or {
                    "": pool.current_rules
                }
                named = {
                    f"{name}K {value:g}": with_k(each, value)
                    for name, each in bases.items()
                    for value in k
                }
            elif not named:
                raise LedgerError("pools.name_the_rules")
            if pool.current_rules not in named.values():
                named[Message("reports.current_rules")] = pool.current_rules
            return compare(connection, pool, named, as_day(start), as_day(end))

    def predict(
        self, white: Reference, black: Reference, *further: Reference, date: Day | None = None
    ) -> Table:
        """The expected score, and what each result would do. A side may be "Ann + Bob".

        By default the game is played on the day after the latest one.
        """
        from ledger.reports.rules import predict

        with self._reading() as (connection, pool):
            sides = [side_of(connection, each) for each in (white, black, *further)]
            return predict(connection, pool, sides, as_day(date))

    def sources(self) -> Table:
        """The sheets and files that the pool's games came from."""
        from ledger.reports.sources import source_list

        with self._reading() as view:
            return source_list(*view)

    def source(self, name: str) -> Table:
        """One row: what a source holds, and when it last changed."""
        from ledger.reports.sources import source_show

        with self._reading() as view:
            return source_show(*view, name)

    def settings(self) -> Table:
        """One row: what holds for the whole club."""
        from ledger.reports.settings import settings

        with self._reading() as (connection, _):
            return settings(connection)

    def officers(self) -> Table:
        from ledger.reports.officers import officers

        with self._reading() as (connection, _):
            return officers(connection)

    def proposals(self) -> Table:
        """The results that members have reported and that are waiting, in every pool."""
        from ledger.reports.proposals import proposals

        with self._reading() as (connection, _):
            return proposals(connection)

    def log(self, *, latest: int | None = None) -> Table:
        from ledger.reports.journal import log

        with self._reading() as (connection, _):
            return log(connection, latest)

    def verify(self) -> list[str]:
        """Replay every game and describe each stored row that differs. Empty if all is well."""
        from concurrent.futures import ThreadPoolExecutor

        from ledger.derived.verify import file_faults, find_faults

        def check_file() -> list[Message]:
            with self.database.reading() as connection:
                return file_faults(connection)

        # SQLite's own checks take a third of the time, and can have another core.
        with ThreadPoolExecutor(1) as beside, self._reading() as (connection, _):
            in_file = beside.submit(check_file)
            in_ratings = find_faults(connection, self._progress)
        return [*in_file.result(), *in_ratings]
