"""An event as a FIDE Tournament Report File."""

from dataclasses import replace

from sqlalchemy import Connection, select

from ledger.core.errors import LedgerError
from ledger.core.names import name_key
from ledger.formats.records import EntrantRecord, EventRecord, GameColumns, Person
from ledger.formats.trf.team_writer import TeamWriter
from ledger.formats.trf.writer import write_trf
from ledger.reports.event_data import EventData, Ranking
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
    start_nos = {e.player: new.start_no or 0 for e, new in zip(order, entrants, strict=True)}
    rounds, teams = _rounds_and_teams(data, start_nos)
    if teams:
        record.system, record.tiebreaks = None, data.teams.tiebreaks
    games = GameColumns()
    for game in map(data.games.__getitem__, sorted(rounds)):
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
    return write_trf(record, games, [rounds[at] for at in sorted(rounds)], teams)


def _rounds_and_teams(
    data: EventData, start_nos: dict[int, int]
) -> tuple[dict[int, int], list[str]]:
    """By its position, each game's round; and the team records if the format can hold them."""
    if data.has_teams:
        writer = TeamWriter(data.event, data.teams, data.ranked_teams(Ranking()), start_nos)
        if rounds := writer.rounds():
            return rounds, list(writer.records())
    return dict(enumerate(number_rounds(data.event.pairings))), []
