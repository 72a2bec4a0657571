"""Random clubs, rated by the ledger and by a plain reading of FIDE's regulations."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from fractions import Fraction
from math import floor
from random import Random

import pytest

from tests.stories import sheet

HALF = Fraction(1, 2)
RESULTS = {"1-0": (1, 0), "0-1": (0, 1), "=": (HALF, HALF)}
UPPER_BOUNDS = """3 10 17 25 32 39 46 53 61 68 76 83 91 98 106 113 121 129 137 145 153 162 170 179
    188 197 206 215 225 235 245 256 267 278 290 302 315 328 344 357 374 391 411 432 456 484 517 559
    619 735"""
DP = """0 7 14 21 29 36 43 50 57 65 72 80 87 95 102 110 117 125 133 141 149 158 166 175 184 193 202
    211 220 230 240 251 262 273 284 296 309 322 336 351 366 383 401 422 444 470 501 538 589 677
    800"""


@dataclass
class Member:
    rating: int | None
    games: int
    born: int | None
    peak: int = 0
    has_competed: bool = False
    trial: list = field(default_factory=list)  # (month, opponent's rating, score)


def month_of(day):
    return day.year * 12 + day.month - 1


def expected(own, other, start):
    gap = abs(own - other)
    if own < 2650 or start < date(2025, 10, 1):
        gap = min(gap, 400)
    lead = Fraction(sum(gap > int(bound) for bound in UPPER_BOUNDS.split()), 100)
    return HALF + lead if own > other else HALF - lead


def k_of(member, year):
    if member.peak >= 2400:
        return 10
    is_junior = member.born and year - member.born <= 18 and member.peak < 2300
    return 40 if is_junior or member.games < 30 else 20


def first_rating(member, month, games):
    if not member.has_competed:
        debut = games[0][0]
        if sum(score for event, *_, score in games if event == debut) == 0:
            games = [game for game in games if game[0] != debut]
    member.has_competed = True
    member.trial += [(month, other, score) for *_, other, score in games]
    pooled = [game for game in member.trial if month - game[0] < 26]
    mean = Fraction(sum(game[1] for game in pooled) + 3600, len(pooled) + 2)
    percent = floor(Fraction(sum(game[2] for game in pooled) + 1, len(pooled) + 2) * 100 + HALF)
    dp = int(DP.split()[abs(percent - 50)]) * (1 if percent > 50 else -1)
    rating = min(floor(mean + dp + HALF), 2200)
    return rating if len(pooled) >= 5 and rating >= 1400 else None


def plain_lists(members, games, months):
    """The ratings at the end of each month. A game is (day, event, white, black, result)."""
    days = defaultdict(list)
    for day, event, *_ in games:
        days[event].append(day)
    valid, ends = {}, {}
    for month in months:
        valid[month] = {name: member.rating for name, member in members.items()}
        counted = defaultdict(list)
        for day, event, white, black, result in games:
            start, end = min(days[event]), max(days[event])
            if not event or (end - start).days + 1 > 30:
                start = end = day
            if result in RESULTS and month_of(end) == month:
                ratings, scores = valid[month_of(start)], RESULTS[result]
                for name, other, score in (white, black, scores[0]), (black, white, scores[1]):
                    if ratings[other]:
                        counted[name].append((event, start, ratings[name], ratings[other], score))
        for name, own in counted.items():
            member = members[name]
            if member.rating is None:
                member.rating = first_rating(member, month, own)
            else:
                member.peak = max(member.peak, member.rating)
                change = min(k_of(member, month // 12), 700 // len(own)) * sum(
                    score - expected(used or member.rating, other, start)
                    for _, start, used, other, score in own
                )
                member.rating += floor(abs(change) + HALF) * (1 if change > 0 else -1)
                if member.rating < 1400:
                    member.rating, member.has_competed, member.trial = None, False, []
            member.games += len(own)
        ends[month] = {name: member.rating for name, member in members.items() if member.rating}
    return ends


def random_club(random):
    members = {}
    for number in range(18):
        level = random.choice([None, None, 1400, 1420, 1450, 1800, 2280, 2380, 2650])
        rating = level and level + random.randint(-20, 20)
        games = random.choice([0, 25, 200]) if rating else 0
        members[f"Member {number}"] = Member(rating, games, random.choice([None, 1980, 2007, 2010]))
    games = []
    for number in range(30):
        start = date(2025, 7, 1) + timedelta(days=random.randrange(240))
        length = random.choice([0, 2, 9, 29, 30, 60])
        entrants = random.sample(sorted(members), random.randint(2, 8))
        for at in range(random.choice([3, 10, 40])):
            day = start + timedelta(days=(0, length, random.randint(0, length))[min(at, 2)])
            pair = random.sample(entrants, 2)
            # The favourite mostly wins, which takes the weakest to the floor.
            white, black = (members[name].rating or 1500 for name in pair)
            odds = [16, 1] if white > black else [1, 16]
            result = random.choices([*RESULTS, "+/-"], [*odds, 1, 1])[0]
            event = f"Event {number}" if number % 6 else ""
            games.append((day, event, *pair, result))
    return members, sorted(games, key=lambda game: game[0])


@pytest.mark.parametrize("seed", range(4))
def test_every_list_agrees(ledger, seed):
    members, games = random_club(Random(seed))
    roster = [f"{name},{m.rating or ''},{m.games},{m.born or ''}" for name, m in members.items()]
    rows = [",".join(map(str, game)) for game in games]
    ledger.init(rules="fide")
    ledger.import_players(sheet(*roster, header="name,rating,games,born"))
    # In instalments, so that events grow over the ends of months that were rated already.
    for share in (1, 2, 3):
        grown = sheet(*rows[: len(rows) * share // 3], header="date,event,white,black,result")
        ledger.import_games(grown, yes=True, allow_repeats=True)

    months = range(month_of(games[0][0]), month_of(games[-1][0]) + 1)
    for month, ratings in plain_lists(members, games, months).items():
        listed = ledger.period(f"{month // 12}-{month % 12 + 1:02}")
        assert {row["player"]: row["exact"] for row in listed} == ratings, listed.title
    assert ledger.verify() == []
