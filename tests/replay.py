"""A plain replay of the club rules, written from their description and sharing no code with ours.

It works in decimals and in whole points, one game at a time, and is as slow as it is simple.
"""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise

from sqlalchemy import select

from ledger.store import models

HALF, CENT = Decimal("0.5"), Decimal("0.01")
SCORES = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (HALF, HALF)}
CLASSIC_TABLE = [
    (0, 50), (20, 53), (40, 58), (60, 62), (80, 66), (100, 69), (120, 73), (140, 76), (160, 79),
    (180, 82), (200, 84), (300, 93), (400, 97),
]  # fmt: skip


@dataclass
class Game:
    number: int
    day: date
    white: object
    black: object
    result: str
    event: object = None
    round: str | None = None
    time: int | None = None
    reported: dict = field(default_factory=dict)  # the ratings that its file gave, by player
    others: list = field(default_factory=list)  # a side's number and a player, for each
    places: list = field(default_factory=list)

    @property
    def sides(self):
        sides = defaultdict(list, {0: [self.white], 1: [self.black]})
        for side, player in self.others:
            sides[side].append(player)
        return [sides[number] for number in sorted(sides)]

    def has(self, name):
        return any(name in side for side in self.sides)

    def score(self, side, other):
        if not self.places:
            return SCORES[self.result][side]
        own, theirs = self.places[side], self.places[other]
        return HALF if own == theirs else int(own < theirs)


@dataclass
class Player:
    rating: Decimal
    games: int
    peak: Decimal
    rows: list = field(default_factory=list)  # game, before, games before, K, delta
    after_day: dict = field(default_factory=dict)  # rating and games


def elo(player, own, opposing):
    """From the ratings of the player's side and of another."""
    expected = 1 / (1 + Decimal(10) ** ((opposing - own) / 400))
    has_reached_2400 = player.peak.quantize(1, ROUND_HALF_UP) >= 2400
    return expected, 40 if player.games < 30 else 10 if has_reached_2400 else 20, CENT


def classic(player, own, opposing):
    gap = min(abs(own - opposing), Decimal(400))
    for (near, low), (far, high) in pairwise(CLASSIC_TABLE):
        if near <= gap <= far:
            higher = (low + (high - low) * (gap - near) / (far - near)) / 100
    k = min(max(130 - player.rating / 20, Decimal(10)), Decimal(30)).quantize(CENT, ROUND_HALF_UP)
    return higher if own >= opposing else 1 - higher, k, Decimal(1)


def in_order(games):
    """By date, time and entry; an event's rounds go together where its first game that day is."""

    def place(game):
        return -1 if game.time is None else game.time, game.number

    def key(game):
        if not game.round:
            return game.day, place(game), [], ()
        together = [g for g in games if g.round and (g.day, g.event) == (game.day, game.event)]
        parts = [int(part) for part in game.round.split(".")]
        return game.day, min(map(place, together)), parts, place(game)

    return sorted(games, key=key)


def replay(games, openings=None, adjustments=(), rules=elo):
    """`openings` gives a player's rating and games; an adjustment is a day, a player, and
    points or a dated list's rating and games.
    """
    players = {}
    rated = [game for game in in_order(games) if game.result in SCORES]

    def find(name):
        if name not in players:
            own = (game for game in rated if game.has(name))
            reported = next((game.reported.get(name) for game in own), None)
            rating, count = (openings or {}).get(name, (None, None))
            debut = next((game.day for game in rated if game.has(name)), date.max)
            lines = [a for a in adjustments if a[1] == name and isinstance(a[2], tuple)]
            first = min((a for a in adjustments if a[1] == name), key=lambda a: a[0], default=None)
            if first in lines and first[0] < debut and rating is None:
                reported, count = first[2][0], first[2][1] if count is None else count
            rating = Decimal(next(r for r in (rating, reported, 1500) if r is not None))
            players[name] = Player(rating, count or 0, rating)
        return players[name]

    def move(player, delta, day):
        player.rating += delta
        player.peak = max(player.peak, player.rating)
        player.after_day[day] = player.rating, player.games

    days = defaultdict(list)
    for game in rated:
        days[game.day].append(game)
    for day in sorted({*days, *(each[0] for each in adjustments)}):
        for game in days[day]:
            sides = [[find(name) for name in side] for side in game.sides]
            means = [sum(player.rating for player in side) / len(side) for side in sides]
            for own, side in enumerate(sides):
                others = [other for other in range(len(sides)) if other != own]
                for player in side:
                    terms = {other: rules(player, means[own], means[other]) for other in others}
                    surprise = sum(game.score(own, other) - terms[other][0] for other in others)
                    _, k, unit = terms[others[0]]
                    delta = (k * surprise / len(others)).quantize(unit, ROUND_HALF_UP)
                    player.rows.append((game.number, player.rating, player.games, k, delta))
                    player.games += 1
                    move(player, delta, day)
        for when, name, points in adjustments:
            if when == day and isinstance(points, tuple):
                player = find(name)
                player.games = player.games if points[1] is None else points[1]
                move(player, points[0] - player.rating, day)
            elif when == day:
                move(find(name), points, day)
    for name in openings or {}:
        find(name)
    return players


def _points(hundredths):
    return None if hundredths is None else Decimal(hundredths) / 100


def stored_facts(ledger):
    """The arguments of `replay`, read straight from a ledger's tables. Players go by ID."""
    with ledger.database.reading() as connection:
        games, openings, adjustments = (
            connection.execute(select(model.__table__).order_by(model.id)).all()
            for model in (models.Game, models.Opening, models.Adjustment)
        )
    reported = defaultdict(dict)
    for row in openings:
        reported[row.import_id].setdefault(row.player_id, _points(row.rating))
    return (
        [
            Game(
                *(row.id, row.played_on, row.white_id, row.black_id),
                "void" if row.void else str(row.outcome),
                *(row.event_id, row.round, row.time, reported[row.import_id]),
                [seat[:2] for seat in json.loads(row.extras or "{}").get("others", [])],
                json.loads(row.extras or "{}").get("places", []),
            )
            for row in games
            if row.played_on
        ],
        {r.player_id: (_points(r.rating), r.games) for r in openings if r.import_id is None},
        [
            (
                row.day,
                row.player_id,
                (_points(row.rating), row.games) if row.rating else _points(row.points),
            )
            for row in adjustments
        ],
    )


def assert_agrees(ledger, players, key="player_id"):
    """Every current rating and every recorded change is the replay's."""
    listed = [row for row in ledger.players() if row["exact"] is not None]
    assert {row[key]: (row["exact"], row["games"]) for row in listed} == {
        name: (float(player.rating), player.games) for name, player in players.items()
    }
    keys = "game_id", "rating_before", "games_before", "k", "delta"
    for row in listed:
        games = [each for each in ledger.history(row["player_id"]) if each["kind"] == "game"]
        assert [[game[name] for name in keys] for game in games] == [
            list(map(float, each)) for each in players[row[key]].rows
        ]
