"""What the pages of a club night need besides the boards and the standings."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, select

from ledger.core.outcome import Outcome, System
from ledger.output.table import Table
from ledger.pairing.schedule import Rounds
from ledger.reports.boards import board_state, event_round
from ledger.reports.event_data import EventData
from ledger.store.bulk import read_rows
from ledger.store.members import is_member
from ledger.store.models import Entry, Event, Game, Import, Player, Rating
from ledger.store.pools import PoolView, pool_habits
from ledger.tournament.system import event_format

_OFFERED_PLAYERS, _OFFERED_EVENTS = 300, 8


@dataclass(frozen=True)
class Progress:
    """How far an event has come."""

    id: int
    name: str
    pool: PoolView
    system: System | None
    planned: int | None
    rounds: Rounds
    entrants: list[int]
    expected: set[int]  # those who were in its latest round

    @property
    def can_go_on(self) -> bool:
        is_over = self.planned and self.rounds.next_number > self.planned
        return not (is_over or (self.system is System.ROUND_ROBIN and self.rounds.names))


@dataclass(frozen=True)
class RoundSheet:
    name: str
    boards: Table
    states: dict[int, str]  # by game
    has_scores: bool
    entry: int | None  # of the journal, if it paired this round


def progress_of(data: EventData) -> Progress:
    rounds, entrants = Rounds(data.event), [each.player for each in data.event.entrants]
    latest = (data.games[at] for name in rounds.names[-1:] for at in rounds.positions[name])
    expected = {player for game in latest for player in game.players} or set(entrants)
    system = event_format(data.event).system if data.games else data.event.system
    planned = data.event.planned_rounds
    return Progress(data.id, data.name, data.pool, system, planned, rounds, entrants, expected)


def round_sheet(connection: Connection, data: EventData, label: str | None) -> RoundSheet:
    rounds = Rounds(data.event)
    name = rounds.find(label)
    games = [data.games[at] for at in rounds.positions[name]]
    paired = select(Entry.id).join_from(Import, Entry).where(Entry.action == "event pair")
    return RoundSheet(
        name,
        event_round(connection, data, name),
        {game.id: board_state(game) for game in games},
        pool_habits(connection, data.pool.id).has_scores,
        connection.scalar(paired.where(Import.id == games[0].source)),
    )


def likely_players(connection: Connection, pool: PoolView) -> list[int]:
    """The members, and guests who have not left; in a large ledger, those who played last."""
    today = date.today()
    is_guest = Player.guest & (Player.left_on.is_(None) | (Player.left_on > today))
    query = (
        select(Player.id)
        .outerjoin(Rating, (Rating.player_id == Player.id) & (Rating.pool_id == pool.id))
        .where(Player.merged_into.is_(None), ~Player.anonymised, is_member(today) | is_guest)
        .order_by(Rating.last_played.desc().nulls_last(), Player.id.desc())
    )
    return list(connection.scalars(query.limit(_OFFERED_PLAYERS)))


def paired_events(connection: Connection, pool: PoolView) -> dict[int, str]:
    """The names of those that were paired here or have games to play, the latest first."""
    batches = select(Import.id).join_from(Import, Entry).where(Entry.action == "event pair")
    games = select(Game.id).where(Game.event_id == Event.id, ~Game.void)
    games = games.where(Game.import_id.in_(batches) | (Game.outcome == Outcome.PENDING))
    latest = select(Event.id).where(Event.pool_id == pool.id).order_by(Event.id.desc()).limit(200)
    query = select(Event.id, Event.name).where(Event.id.in_(latest), games.exists())
    return dict(read_rows(connection, query.order_by(Event.id.desc()).limit(_OFFERED_EVENTS)))
