"""What holds for any season, against a replay that shares no code with the ledger."""

import random
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

import pytest

from tests import replay
from tests.stories import ratings, sheet

HEADER = "date,time,white,black,result,event,round"
OPENINGS = {"Ada": (2385, 27), "Ben": (2410, 60), "Cy": (2150, 10), "Dee": (1300, None)}
SEEDS = pytest.mark.parametrize("seed", range(2))


def season(seed):
    """Long enough for everybody to pass 30 games, and entered in no order."""
    dice = random.Random(seed)
    days = [date(2024, 11, 1) + timedelta(days=dice.randrange(150)) for _ in range(12)]
    games = []
    for number in range(1, 181):
        white, black = dice.sample([*OPENINGS, "Eli", "Fay"], 2)
        result = dice.choice(["1-0", "0-1", "1/2-1/2"] * 3 + ["+/-"])
        day, time = dice.choice(days), dice.choice([None, None, 9, 20])
        event = dice.choice([None, f"Cup {day}", f"Open {day}"])
        label = event and dice.choice([None, "1", "2", "3.9", "3.10", "10"])
        games.append(replay.Game(number, day, white, black, result, event, label, time))
    return games


def as_file(games):
    rows = [
        (g.day, g.time and f"{g.time}:00", g.white, g.black, g.result, g.event, g.round)
        for g in games
    ]
    return sheet(*(",".join(str(cell or "") for cell in row) for row in rows), header=HEADER)


def start(ledger, **options):
    ledger.init(**options)
    rows = (f"{name},{rating},{games or ''}" for name, (rating, games) in OPENINGS.items())
    ledger.import_players(sheet(*rows, header="name,rating,games"))


@SEEDS
@pytest.mark.parametrize("rules", ["elo", "classic"])
def test_stored_rows_equal_a_plain_replay(ledger, rules, seed):
    start(ledger, rules=rules)
    ledger.import_games(as_file(season(seed)))
    expected = replay.replay(season(seed), OPENINGS, rules=getattr(replay, rules))
    replay.assert_agrees(ledger, expected, key="player")


@SEEDS
def test_files_for_different_days_give_the_same_ratings_in_any_order(ledger, seed):
    start(ledger)
    games = season(seed)
    days = sorted({game.day for game in games})
    for day in random.Random(seed).sample(days, len(days)):
        ledger.import_games(as_file([game for game in games if game.day == day]))
    expected = replay.replay(games, OPENINGS)
    assert ratings(ledger) == {name: float(player.rating) for name, player in expected.items()}


@SEEDS
def test_equal_k_conserves_points(ledger, seed):
    Path("flat.toml").write_text('base = "elo"\nk = 25\n')
    start(ledger, rules="flat.toml")
    ledger.import_games(as_file(season(seed)))
    total = sum(Decimal(str(rating)) for rating in ratings(ledger).values())
    assert total == 2385 + 2410 + 2150 + 1300 + 2 * 1500


@pytest.mark.parametrize(("seed", "period"), [(0, "monthly"), (1, "weekly")])
def test_every_snapshot_and_past_list_equals_the_history_at_that_date(ledger, seed, period):
    start(ledger, period=period)
    games = season(seed)
    ledger.import_games(as_file(games))
    players = replay.replay(games, OPENINGS)

    def replayed(day):
        states = {name: (rating, count or 0) for name, (rating, count) in OPENINGS.items()}
        for name, player in players.items():
            for when, (rating, count) in player.after_day.items():
                if when <= day:
                    states[name] = float(rating), count
        return states

    def listed(table):
        return {row["player"]: (row["exact"], row["games"]) for row in table}

    assert len(ledger.periods()) >= 3
    for row in ledger.periods():
        assert listed(ledger.period(row["period"])) == replayed(row["end"])
    for day in {game.day for game in games}:
        assert listed(ledger.standings(as_of=day, all=True)) == replayed(day)
