"""The rating that a file reports for each of its people at their first game in it."""

from datetime import date
from itertools import compress, groupby
from operator import or_

from ledger.importers.records import EventRecord, GameColumns, Person
from ledger.rating.model import Game
from ledger.rating.order import order_days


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
