"""An event as a FIDE Tournament Report File."""

from dataclasses import replace

from sqlalchemy import Connection, select

from ledger.core.errors import LedgerError
from ledger.core.names import name_key
from ledger.formats.records import EntrantRecord, EventRecord, GameColumns, Person
from ledger.formats.trf.writer import write_trf
from ledger.reports.event_data import EventData
from ledger.store.bulk import among, read_rows
from ledger.store.models import OutsideId, Player
from ledger.tournament.rounds import number_rounds
from ledger.tournament.system import event_format


def event_trf(connection: Connection, data: EventData) -> str:
    event, names = data.event, data.names
    if not event.pairings:
        raise LedgerError("reports.nothing_to_export", event=data.name)
    if any(pairing.sides for pairing in event.pairings):
        raise LedgerError("teams.no_trf", event=data.name)
    ids = select(OutsideId.player_id, OutsideId.value).where(among(OutsideId.player_id, names))
    fide_ids = dict(read_rows(connection, ids.order_by(OutsideId.id.desc())))
    born = dict(
        read_rows(connection, select(Player.id, Player.born).where(among(Player.id, names)))
    )
    people: dict[int | None, Person] = {
        p: Person(name, fide_ids.get(p), born[p]) for p, name in names.items()
    }
    order = sorted(
        event.entrants,
        key=lambda e: (
            e.start_no is None,
            e.start_no or -(e.rating or 0),
            name_key(names[e.player]),
        ),
    )
    entrants = [
        EntrantRecord(people[e.player], n, e.rating, e.bonus) for n, e in enumerate(order, 1)
    ]
    if len({each.start_no for each in order} - {None}) == len(order):
        entrants = [
            replace(new, start_no=e.start_no) for new, e in zip(entrants, order, strict=True)
        ]
    details = event_format(event).system, event.planned_rounds, data.tiebreaks, event.scoring
    record = EventRecord(data.name, event.start, data.end, *details, entrants)
    games = GameColumns()
    for game in data.games:
        sides = people.get(game.white), people.get(game.black)
        games.add(
            game.id,
            *sides,
            game.outcome,
            coloured=game.coloured,
            day=game.day,
            time=game.time,
            event=record,
            round=game.round,
        )
    return write_trf(record, games, number_rounds(event.pairings))
