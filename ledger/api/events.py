"""The reports of a `Ledger` that are about events."""

from typing import TYPE_CHECKING, TypedDict, Unpack

from ledger.api.base import LedgerBase, player_of
from ledger.api.checking import checking_methods
from ledger.core.errors import LedgerError
from ledger.core.outcome import System
from ledger.output.table import Table
from ledger.reports.categories import Category
from ledger.requests.fields import Reference
from ledger.store.shown_names import player_names

if TYPE_CHECKING:
    from ledger.reports.event_data import Ranking


class InCategory(TypedDict, total=False):
    under: int | None  # only those rated under this
    on_list: str | None  # the period whose list `under` is read from
    born_since: int | None
    group: str | None


class RankedBy(TypedDict, total=False):
    tiebreaks: str | None
    edition: int | None
    system: str | None
    after_round: int | None
    unrated_as: int | None


class RankedInCategory(RankedBy, InCategory, total=False):
    pass


def _ranking(options: RankedBy) -> "Ranking":
    from ledger.reports.event_data import Ranking
    from ledger.tournament.event import checked_edition

    system, edition = options.get("system"), checked_edition(options.get("edition"))
    if system and system not in set(System):
        raise LedgerError("core.not_a_choice", text=system, choices=list(System))
    return Ranking(
        options.get("tiebreaks"),
        edition,
        next(each for each in System if each == system) if system else None,
        options.get("after_round"),
        options.get("unrated_as"),
    )


@checking_methods
class EventReports(LedgerBase):
    def events(self) -> Table:
        from ledger.reports.events import event_list

        with self._reading() as view:
            return event_list(*view)

    def event_standings(
        self,
        event: Reference,
        *,
        teams: bool = False,
        board: int | None = None,
        **options: Unpack[RankedInCategory],
    ) -> Table:
        """Of the players, of those on one `board`, or of the `teams`."""
        from ledger.reports.event_data import load_event
        from ledger.reports.events import event_standings
        from ledger.reports.teams import team_standings

        category = Category(
            options.get("under"),
            options.get("on_list"),
            options.get("born_since"),
            options.get("group"),
        )
        with self._reading() as (connection, _):
            data = load_event(connection, self._event(connection, event))
            if teams and (category or board):
                raise LedgerError("teams.only_players")
            if teams:
                return team_standings(data, _ranking(options))
            data = data if board is None else data.on_board(board)
            return event_standings(connection, data, _ranking(options), category)

    def event_why(self, event: Reference, player: Reference, **ranking: Unpack[RankedBy]) -> Table:
        """The working of one player's tie-breaks, and which decided their place."""
        from ledger.reports.event_data import load_event
        from ledger.reports.events import event_why

        with self._reading() as (connection, _):
            data = load_event(connection, self._event(connection, event))
            entrant = player_of(connection, player)
            if entrant not in data.names:
                name = player_names(connection, [entrant])[entrant]
                raise LedgerError("events.not_an_entrant", player=name, event=data.name)
            return event_why(data, _ranking(ranking), entrant)

    def crosstable(
        self,
        event: Reference,
        *,
        by_start_no: bool = False,
        teams: bool = False,
        **ranking: Unpack[RankedBy],
    ) -> Table:
        from ledger.reports.event_data import load_event
        from ledger.reports.events import event_crosstable
        from ledger.reports.teams import teams_crosstable

        with self._reading() as (connection, _):
            data = load_event(connection, self._event(connection, event))
        report = teams_crosstable if teams else event_crosstable
        return report(data, _ranking(ranking), by_start_no=by_start_no)

    def event_matches(self, event: Reference) -> Table:
        """Each team match's card: a row for each board."""
        from ledger.reports.event_data import load_event
        from ledger.reports.teams import match_cards

        with self._reading() as (connection, _):
            return match_cards(load_event(connection, self._event(connection, event)))

    def event_eligibility(
        self, event: Reference, *, rating_limit: int | None = None, tolerance: int = 0
    ) -> Table:
        """Who played over the rating limit, or below a team-mate weaker by over `tolerance`."""
        from ledger.reports.event_data import load_event
        from ledger.reports.teams import eligibility

        with self._reading() as (connection, _):
            data = load_event(connection, self._event(connection, event))
        return eligibility(data, limit=rating_limit, tolerance=tolerance)

    def event_round(self, event: Reference, *, round: str | int | None = None) -> Table:
        """A row for each player of a round, by board, with what each result is worth to them."""
        from ledger.reports.boards import event_round
        from ledger.reports.event_data import load_event

        with self._reading() as (connection, _):
            data = load_event(connection, self._event(connection, event))
            return event_round(connection, data, None if round is None else str(round))

    def event_trf(self, event: Reference) -> str:
        """The event as the text of a FIDE Tournament Report File."""
        from ledger.reports.event_data import load_event
        from ledger.reports.event_export import event_trf

        with self._reading() as (connection, _):
            return event_trf(connection, load_event(connection, self._event(connection, event)))

    def series(
        self,
        *events: Reference,
        place_points: str | None = None,
        best: int | None = None,
        **category: Unpack[InCategory],
    ) -> Table:
        """Several events added up: by game points, or by `place_points` such as "10,7,5"."""
        from ledger.reports.event_data import load_event
        from ledger.reports.series import series

        with self._reading() as (connection, _):
            data = [load_event(connection, self._event(connection, event)) for event in events]
            return series(
                connection,
                data,
                place_points=place_points,
                best=best,
                category=Category(**category),
            )
