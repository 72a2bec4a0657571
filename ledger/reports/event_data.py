"""One stored event, in the form that the tie-breaks take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import compress

from sqlalchemy import Connection, select

from ledger.core.errors import LedgerError
from ledger.core.extras import read_extras
from ledger.core.messages import Message
from ledger.core.outcome import Scoring, System
from ledger.rating import model
from ledger.rating.order import order_games
from ledger.rating.periods import ONE_DAY
from ledger.rating.units import shown
from ledger.store.bulk import among, read_rows
from ledger.store.lists import publications, ratings_listed
from ledger.store.models import Entrant, Event, EventSpan, Game, Rating
from ledger.store.pools import PoolView, find_pool, load_games
from ledger.store.shown_names import player_names
from ledger.store.states import played_games, positions_on
from ledger.tournament import event as pure
from ledger.tournament.codes import Tiebreak, known_tiebreaks, parse_tiebreaks
from ledger.tournament.ranking import RankedEvent, rank_event
from ledger.tournament.teams.details import TeamDetails
from ledger.tournament.teams.ranking import RankedTeams, rank_teams


@dataclass(frozen=True)
class Ranking:
    """How to rank an event. What is None is the event's own choice, or is inferred."""

    tiebreaks: str | None = None
    edition: int | None = None
    system: System | None = None
    after_round: int | None = None
    unrated_as: int | None = None


@dataclass(frozen=True)
class EventData:
    id: int
    name: str
    pool: PoolView
    end: date | None
    event: pure.Event
    games: list[model.Game]  # one for each of the event's pairings
    names: dict[int, str]
    tiebreaks: str | None
    edition: int | None
    ratings_from: Message
    teams: TeamDetails
    rating_limit: int | None

    @property
    def has_teams(self) -> bool:
        return any(pairing.teams for pairing in self.event.pairings)

    @property
    def boards(self) -> list[int]:
        return sorted({pairing.board for pairing in self.event.pairings if pairing.board})

    def on_board(self, board: int) -> "EventData":
        """The games of one board, as an event of their own."""
        if board not in self.boards:
            code = "team_ties.no_board" if self.boards else "team_ties.no_boards"
            raise LedgerError(code, board=board, boards=self.boards)
        is_there = [pairing.board == board for pairing in self.event.pairings]
        games = list(compress(self.games, is_there))
        players = {player for game in games for player in game.players}
        event = replace(
            self.event,
            entrants=[each for each in self.event.entrants if each.player in players],
            pairings=list(compress(self.event.pairings, is_there)),
            system=System.FREE,  # players come and go, so a round missed is no absence
        )
        name = Message("teams.on_board", event=self.name, board=board)
        return replace(self, name=name, event=event, games=games)

    def ranked(self, ranking: Ranking) -> RankedEvent:
        tiebreaks, notes = _chosen(ranking.tiebreaks, self.tiebreaks, teams=False)
        table = rank_event(
            replace(self.event, system=ranking.system or self.event.system),
            tiebreaks,
            edition=self._edition(ranking),
            after_round=ranking.after_round,
            unrated_as=ranking.unrated_as,
        )
        table.notes[:0] = notes
        return table

    def ranked_teams(self, ranking: Ranking) -> RankedTeams:
        tiebreaks, notes = _chosen(ranking.tiebreaks, self.teams.tiebreaks, teams=True)
        table = rank_teams(
            replace(self.event, system=ranking.system or self.event.system),
            tiebreaks,
            details=self.teams,
            edition=self._edition(ranking),
            after_round=ranking.after_round,
        )
        table.notes[:0] = notes
        return table

    def _edition(self, ranking: Ranking) -> pure.TiebreakEdition | None:
        edition = ranking.edition or self.edition
        return pure.TiebreakEdition(edition) if edition else None


def _chosen(
    typed: str | None, stored: str | None, *, teams: bool
) -> tuple[Sequence[Tiebreak] | None, list[str]]:
    """A typed list must be wholly right; of a file's, what is not known gets a note."""
    if typed is not None:
        return parse_tiebreaks(typed, teams=teams), []
    known, notes = known_tiebreaks(stored or "", teams=teams)
    return known or None, notes


def load_event(connection: Connection, event_id: int) -> EventData:
    query = select(Event.__table__, EventSpan.first_day, EventSpan.last_day).join(EventSpan)
    stored = connection.execute(query.where(Event.id == event_id)).one()
    pool = find_pool(connection, stored.pool_id)
    games = [
        g for g in order_games(load_games(connection, Game.event_id == event_id)) if not g.void
    ]
    listed = select(Entrant.player_id, Entrant.start_no, Entrant.rating, Entrant.bonus)
    entrants = [
        pure.Entrant(player, start_no, rating, Fraction(bonus or 0))
        for player, start_no, rating, bonus in read_rows(
            connection, listed.where(Entrant.event_id == event_id).order_by(Entrant.id)
        )
    ]
    paired = {player for game in games for player in game.players}
    # Without a start number, somebody is an entrant only through games that may since have gone.
    entrants = [each for each in entrants if each.start_no is not None or each.player in paired]
    # A file that gives nobody a rating has reported none, rather than shown everybody as unrated.
    is_reported = any(each.rating for each in entrants)
    reported = {each.player for each in entrants if is_reported}
    entrants += map(pure.Entrant, sorted(paired - {each.player for each in entrants}))
    others = {each.player for each in entrants} - reported
    ratings = _ratings_at_start(connection, pool, event_id, stored.first_day, others)
    entrants = [each._replace(rating=ratings.get(each.player, each.rating)) for each in entrants]
    period = stored.list_period or _list_in_force(connection, pool, stored.first_day)
    ratings_from = Message("reports.ratings_of_file" if reported else "reports.ratings_at_start")
    if period:
        on_list = ratings_listed(connection, pool, period)
        entrants = [each._replace(rating=on_list.get(each.player)) for each in entrants]
        code = (
            "reports.ratings_published"
            if period in publications(connection, pool)
            else "reports.ratings_at_end"
        )
        ratings_from = Message(code, period=pool.calendar.label(period))
    event = pure.Event(
        entrants,
        list(map(_pairing, games)),
        Scoring.parse(stored.scoring) if stored.scoring else Scoring(),
        stored.system,
        stored.rounds,
        stored.first_day,
    )
    names = player_names(connection, [each.player for each in entrants])
    teams = TeamDetails.parse(stored.team_details)
    details = stored.tiebreaks, stored.edition, ratings_from, teams, stored.rating_limit
    return EventData(event_id, stored.name, pool, stored.last_day, event, games, names, *details)


def _pairing(game: model.Game) -> pure.Pairing:
    extras = read_extras(game.extras)
    return pure.Pairing(
        game.white,
        game.black,
        game.outcome,
        game.coloured,
        game.round,
        game.day,
        points=extras.score.points if extras.score else (),
        sides=tuple(map(tuple, game.sides)) if extras.others else (),
        places=extras.places,
        teams=(extras.teams[0], extras.teams[1]) if extras.teams else None,
        board=extras.board,
    )


def _list_in_force(connection: Connection, pool: PoolView, day: date | None) -> date | None:
    """The period of the latest list that was published to apply by that day."""
    dated = [
        (each.applies_from, each.period)
        for each in publications(connection, pool).values()
        if each.applies_from
    ]
    return max((each for each in dated if day and each[0] <= day), default=(None, None))[1]


def _ratings_at_start(
    connection: Connection, pool: PoolView, event: int, start: date | None, players: set[int]
) -> dict[int, int]:
    """The ledger's as the event began: under rules that fix ratings for a period, its list."""
    if not players:
        return {}
    query = select(Rating.player_id, Rating.opening if start else Rating.rating)
    ratings = dict(
        read_rows(
            connection, query.where(Rating.pool_id == pool.id, among(Rating.player_id, players))
        )
    )
    rules = pool.timeline.on(start or date.max)
    if start:
        day = start if rules.update == "game" else pool.calendar.start(start)
        positions = positions_on(connection, pool, day - ONE_DAY, players)
        ratings |= {player: position.state.rating for player, position in positions.items()}
    if start and rules.update == "game":
        # Other games may have come earlier on the same day.
        first_day = played_games(connection, Game.event_id == event, Game.played_on == start)
        latest_first = sorted(first_day, key=lambda game: -(game.own.games or 0))
        ratings |= {game.player: game.own.before for game in latest_first}
    newcomer = rules.newcomer_rating
    return {p: shown(r) for p in players if (r := ratings.get(p, newcomer)) is not None}
