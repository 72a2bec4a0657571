"""What each system needs from the ledger. Its library is loaded only when it is used."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import Connection, select

from ledger.core.errors import LedgerError
from ledger.core.extras import read_extras
from ledger.core.outcome import Outcome, Status, System
from ledger.formats.records import EntrantRecord, EventRecord, GameColumns, Person
from ledger.formats.trf.writer import write_trf
from ledger.pairing.berger import cycle_length, round_robin
from ledger.pairing.boards import Board, Round
from ledger.pairing.recent import PastBoard, recent_past
from ledger.rating.order import order_games
from ledger.rating.units import shown
from ledger.reports.event_data import EventData
from ledger.store.bulk import among, read_rows
from ledger.store.models import Game
from ledger.store.pools import PoolView, load_games
from ledger.store.seats import involving
from ledger.store.states import positions_on
from ledger.tournament.event import Event
from ledger.tournament.rounds import number_rounds

_MOST_GAMES = 20_000  # a round robin of 200
_RECENT_GAMES = 10  # looked at for each player who is here
_MEETINGS = [each for each in Outcome if each.status not in (Status.BYE, Status.FORFEIT)]


def pair_swiss(event: Event, playing: Sequence[int], rounds_left: int, top_colour: str) -> Round:
    """Every entrant has a start number. `rounds_left` includes this one."""
    from ledger.pairing.swiss import swiss_round

    people: dict[int | None, Person] = {e.player: Person(str(e.player)) for e in event.entrants}
    entrants = [
        EntrantRecord(people[e.player], e.start_no, e.rating, e.bonus) for e in event.entrants
    ]
    numbers, games = number_rounds(event.pairings), GameColumns()
    for at, (game, number) in enumerate(zip(event.pairings, numbers, strict=True)):
        sides = people.get(game.white), people.get(game.black)
        games.add(at, *sides, game.outcome, round=str(number), coloured=True)
    played = max(numbers, default=0)
    details = System.SWISS, played + rounds_left, None, event.scoring, entrants
    trf = write_trf(EventRecord("Swiss", None, None, *details), games)
    present = {e.start_no or 0: e.player for e in event.entrants if e.player in playing}
    return swiss_round(trf, played + 1, present, top_colour)


def pair_round_robin(playing: Sequence[int], rounds: int | None) -> list[Round]:
    length = cycle_length(len(playing))
    cycles, rest = divmod(rounds or length, length)
    if rest:
        raise LedgerError("pairing.cycles", players=len(playing), once=length, twice=2 * length)
    if cycles * length * (len(playing) // 2) > _MOST_GAMES:
        raise LedgerError("pairing.most_games", most=_MOST_GAMES)
    return round_robin(playing, cycles)


def pair_free(
    connection: Connection, pool: PoolView, playing: Sequence[int], day: date, *, doubles: bool
) -> Round:
    from ledger.pairing.free import doubles_round, free_round

    positions = positions_on(connection, pool, day, playing)
    known = {player: position.state.rating for player, position in positions.items()}
    start = pool.timeline.on(day).starting_rating
    ratings = {player: shown(known.get(player) or start) for player in playing}
    recent = recent_past(_past_boards(connection, pool, playing, day), day)
    return (doubles_round if doubles else free_round)(ratings, recent)


def plays_doubles(connection: Connection, data: EventData) -> bool:
    """As most of the event's latest games were or, if it has none, the pool's."""
    own = Game.event_id == data.id if data.games else Game.pool_id == data.pool.id
    query = select(Game.extras).where(own, Game.black_id.is_not(None), ~Game.void)
    latest = read_rows(connection, query.order_by(Game.id.desc()).limit(20))
    seats = ([seat.side for seat in read_extras(text).others] for (text,) in latest)
    return 2 * sum(each == [0, 1] for each in seats) > len(latest)


def _past_boards(
    connection: Connection, pool: PoolView, players: Sequence[int], day: date
) -> list[PastBoard]:
    """In any of the pool's events. Byes are sought apart, as a turn comes round slowly."""
    theirs = select(Game.id).where(
        Game.pool_id + 0 == pool.id, involving(players), Game.played_on <= day, ~Game.void
    )
    theirs = theirs.order_by(Game.played_on.desc(), Game.id.desc())
    ids = [
        game
        for outcomes in (_MEETINGS, [Outcome.PAIRING_BYE])
        for game in connection.scalars(
            theirs.where(Game.outcome.in_(outcomes)).limit(_RECENT_GAMES * len(players))
        )
    ]
    return [
        PastBoard(Board(*map(tuple, game.sides)), game.day, game.coloured)
        for game in order_games(load_games(connection, among(Game.id, ids)))
        if game.outcome is Outcome.PAIRING_BYE or (len(game.sides) == 2 and all(game.sides))
    ]
