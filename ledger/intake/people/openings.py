"""The rating that a file reports for each of its people at their first game in it."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from datetime import date
from itertools import compress, groupby
from operator import or_

from sqlalchemy import select

from ledger.core.messages import Message
from ledger.formats.records import EventRecord, GameColumns, Person, Reading
from ledger.intake.people.in_file import PeopleInFile
from ledger.intake.sources.rows import picked
from ledger.intake.sources.stored import Source
from ledger.intake.summary import Tally
from ledger.journal.change import Change
from ledger.rating.model import Game
from ledger.rating.order import order_days
from ledger.rating.rules import ESTABLISHED_GAMES
from ledger.rating.units import POINT
from ledger.requests.imports import ImportGames
from ledger.store.bulk import among
from ledger.store.models import Import, Opening, RowState


def report_openings(
    pool_id: int,
    import_id: int,
    reading: Reading,
    rows: Sequence[int],
    in_file: PeopleInFile,
    request: ImportGames,
    tally: Tally,
) -> None:
    """Keep each player's earliest rating in these rows. It counts if their first game is here."""
    change = in_file.change
    if request.use_ratings is False or not (rows and _has_ratings(reading.games)):
        return
    if reading.online_ratings and not request.use_ratings:
        if not change.source:
            change.notes.append(Message("imports.online_ratings", file=reading.file_name))
        return
    columns = (getattr(reading.games, column.name) for column in fields(GameColumns))
    games = GameColumns(*(list(picked(column, rows)) for column in columns))
    ratings = _by_player(games, in_file.player_of.get)
    shared = {"pool_id": pool_id, "import_id": import_id}
    brought = ESTABLISHED_GAMES if request.established else None
    change.insert_rows(
        Opening,
        [{**shared, "player_id": p, "rating": r, "games": brought} for p, r in ratings.items()],
    )
    tally.reported.update(ratings)


def revise_openings(change: Change, source: Source, in_file: PeopleInFile) -> None:
    """Follow a rating that was corrected in the file, provided that it still has all its rows."""
    if not _has_ratings(in_file.games) or any(day.state is RowState.KEPT for day in source.days):
        return
    ratings = _by_player(in_file.games, in_file.known_player)
    imports = select(Import.id).where(Import.source_id == source.id)
    stored = change.rows(Opening, Opening.import_id.in_(imports), among(Opening.player_id, ratings))
    earliest = dict(zip(stored["player_id"][::-1], stored["id"][::-1], strict=True))
    revised = {row: ratings[player] for player, row in earliest.items()}
    change.update_columns(
        Opening, sorted(revised), {"rating": [revised[n] for n in sorted(revised)]}
    )


def _has_ratings(games: GameColumns) -> bool:
    return any(games.white_rating) or any(games.black_rating)


def _by_player(games: GameColumns, player_of: Callable[[Person], int | None]) -> dict[int, int]:
    """In hundredths."""
    ratings: dict[int, int] = {}
    for person, rating in first_ratings(games).items():
        if player := person and player_of(person):
            ratings.setdefault(player, rating * POINT)
    return ratings


def first_ratings(games: GameColumns) -> dict[Person | None, int]:
    """Earliest first, in the order in which games are rated, however the file is sorted."""
    sides = (games.white, games.white_rating), (games.black, games.black_rating)
    waiting = {*compress(*sides[0]), *compress(*sides[1])}
    day_of = [day or date.max for day in games.day].__getitem__
    ratings: dict[Person | None, int] = {}
    for _, group in groupby(sorted(range(len(games)), key=day_of), day_of):
        rows = list(group)
        # Only the rows of somebody still to be found are put in order.
        white, black = (map(waiting.__contains__, map(p.__getitem__, rows)) for p, _ in sides)
        for row in _in_order(games, list(compress(rows, map(or_, white, black)))):
            for people, reported in sides:
                if (rating := reported[row]) and people[row] in waiting:
                    waiting.remove(people[row])
                    ratings[people[row]] = rating
        if not waiting:
            break
    return ratings


def _in_order(games: GameColumns, rows: list[int]) -> list[int]:
    """One day's rows. Only their times, events and rounds bear on the order."""
    events: dict[EventRecord | None, int] = {}
    stand_ins = []
    for row in rows:
        event = events.setdefault(games.event[row], len(events))
        stand_ins.append(
            Game(row, date.min, 0, 0, games.outcome[row], games.time[row], event, games.round[row])
        )
    return [game.id for game in order_days(stand_ins)]
