"""After a change, rating again from its period gives what a separate replay of everything does."""

import os
import random
from datetime import date, timedelta
from pathlib import Path

import pytest

from ledger import LedgerError
from ledger.derived import rerate
from tests import replay
from tests.stories import sheet

SEEDS = range(int(os.environ.get("LEDGER_TEST_EXAMPLES", 1)))
HEADER = "date,white,black,result,event,round,WhiteElo,BlackElo"
NAMES = [f"{given} {family}" for given in ("Ada", "Ben", "Cyrus", "Dolores") for family in (
    "Lind", "Okoro", "Varga", "Marsh", "Stone", "Quill", "Petrakis", "Ueda", "Juniper", "Hale",
    "Fitzwalter", "Esposito", "Dunmore", "Brightwell", "Adeyemi",
)]  # fmt: skip
STEEP = """
base = "elo"
floor = 1480
white_advantage = 30
[[k]]
k = 12
peak_from = 1530
[[k]]
k = 50
games_under = 8
[[k]]
k = 24
"""


def some_day(rng):
    # No game is in March at first, so periods appear and vanish.
    return date(2025, rng.choice([1, 1, 2, 2, 4, 4, 5, 5, 3]), 1) + timedelta(7 * rng.randrange(4))


def some_row(rng, day):
    event, round = rng.choice([("", ""), ("", ""), ("Cup", "1"), ("Cup", "2"), ("League", "2")])
    result = rng.choice(["1-0", "0-1", "1/2-1/2", "1-0", "0-1", "+/-"])
    reported = [rng.choice(["", "", "1450", "1700"]) for _ in range(2)]
    return ",".join([str(day), *rng.sample(NAMES, 2), result, event, round, *reported])


def act_at_random(ledger, rng):
    game, player = rng.randint(1, 200), rng.choice(NAMES)
    late = [some_row(rng, some_day(rng)) for _ in range(3)]
    rng.choice([
        lambda: ledger.edit_game(game, result=rng.choice(["1-0", "0-1", "1/2-1/2"]), yes=True),
        lambda: ledger.edit_game(game, date=some_day(rng), yes=True),
        lambda: ledger.edit_game(game, round=rng.choice(["", "1", "3"]), yes=True),
        lambda: ledger.edit_game(game, event=rng.choice(["", "Cup"]), yes=True),
        lambda: ledger.edit_game(game, white=player, yes=True),
        lambda: ledger.void_game(game, yes=True),
        lambda: ledger.adjust(player, rng.choice([-40, 0.01, 25]), date=some_day(rng), yes=True),
        lambda: ledger.edit_player(player, rating=rng.choice([1490, 2395]), games=28, yes=True),
        lambda: ledger.import_games(sheet(*late, header=HEADER), allow_repeats=True, yes=True),
        lambda: ledger.merge(player, rng.choice(NAMES), yes=True),
        lambda: ledger.undo(yes=True) if len(ledger.log()) > 4 else None,
    ])()  # fmt: skip


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", ["elo", "classic", "steep.toml"])
def test_any_change_ends_where_rating_everybody_would(ledger, rules, seed):
    rng = random.Random(f"{rules} {seed}")
    Path("steep.toml").write_text(STEEP)
    ledger.init(rules=rules)
    days = [day for day in (some_day(rng) for _ in range(260)) if day.month != 3]
    ledger.import_games(sheet(*(some_row(rng, day) for day in days), header=HEADER))
    if rules == "steep.toml":
        ledger.set_rules("classic", start="2025-04-10", yes=True)
    for _ in range(20):
        try:
            act_at_random(ledger, rng)
        except LedgerError:
            continue
        assert ledger.verify() == []
    if rules != "steep.toml":
        expected = replay.replay(*replay.stored_facts(ledger), rules=getattr(replay, rules))
        replay.assert_agrees(ledger, expected)


@pytest.mark.parametrize("rules", ["elo", "classic", "steep.toml", "period.toml", "fide"])
def test_night_after_night_ends_where_one_replay_would(ledger, rules, monkeypatch):
    rng, replays = random.Random(rules), []
    Path("steep.toml").write_text(STEEP)
    Path("period.toml").write_text('update = "period"')
    ledger.init(rules=rules)
    whole = rerate.replay
    monkeypatch.setattr(rerate, "replay", lambda *a, **k: replays.append(day) or whole(*a, **k))
    days = [date(2025, 1, 3) + timedelta(6 * night) for night in range(14)]
    for day in days:
        rows = [some_row(rng, day + timedelta(rng.randrange(3))) for _ in range(12)]
        bye = f"{day},{rng.choice(NAMES)},,bye,,,,"
        ledger.import_games(sheet(*rows, bye, header=HEADER), allow_repeats=True, yes=True)
        if day == date(2025, 3, 10):
            ledger.adjust(ledger.standings()[0]["player"], 10, date=day, yes=True)
        assert ledger.verify() == []
    # A month's first night is replayed, as is one that runs into the next or follows an adjustment.
    spared = {str(day)[5:] for day in days if day not in replays}
    by_game = {"01-09", "01-15", "01-21", "01-27", "02-08", "02-14", "02-20", "02-26"}
    assert spared == (set() if rules in ("period.toml", "fide") else by_game)


def test_a_correction_reaches_later_opponents(ledger):
    others = ["2025-01-05,Ed Hale,Flo Ueda,1-0"] * 30
    chain = "2025-01-05,Ada Lind,Ben Okoro,1-0", "2025-01-06,Ben Okoro,Cy Varga,1/2-1/2"
    ledger.import_games(sheet(*chain, *others))
    moves = ledger.edit_game(1, result="0-1", yes=True).moves
    # Ben meets Cy on 1520, not 1480, so the draw costs him 40 x 0.02875 instead of gaining it.
    assert {move.player: (move.before, move.after) for move in moves} == {
        "Ada Lind": (1520, 1480),
        "Ben Okoro": (1481.15, 1518.85),
        "Cy Varga": (1498.85, 1501.15),
    }


def test_a_changed_round_reorders_the_games_of_others_that_day(ledger):
    """The Cup's games are rated where its first stands: before the casual game, then after it."""
    rows = [
        "2025-01-05,Ada Lind,Ben Okoro,1-0,Cup,1,,",
        "2025-01-05,Cy Varga,Dee Marsh,1-0,,,,",
        "2025-01-05,Cy Varga,Eli Stone,0-1,Cup,1,,",
    ]
    ledger.import_games(sheet(*rows, *["2025-01-06,Ed Hale,Flo Ueda,1-0,,,,"] * 30, header=HEADER))
    assert [game["game_id"] for game in ledger.history("Cy Varga")] == [3, 2]
    ledger.edit_game(1, date="2025-01-07", yes=True)
    assert [game["game_id"] for game in ledger.history("Cy Varga")] == [2, 3]
    assert ledger.verify() == []


@pytest.mark.parametrize("game", [1, 2])
def test_a_period_that_loses_its_only_game_loses_its_snapshots(ledger, game):
    lone = "2025-02-05,Ada Lind,Ben Okoro,1-0", "2025-04-05,Ada Lind,Ben Okoro,1-0"
    ledger.import_games(sheet(*lone, *["2025-03-06,Ed Hale,Flo Ueda,1-0"] * 30))
    ledger.edit_game(game, date="2025-03-01", yes=True)
    assert len(ledger.periods()) == 2
    assert ledger.verify() == []


def test_an_opponent_who_once_reached_2400_keeps_k_10(ledger):
    roster = "Ada Lind,2400,50", "Ben Okoro,2400,50", "Cy Varga,2395,50", "Dee Marsh,2000,50"
    ledger.import_players(sheet(*roster, header="name,rating,games"))
    rows = "2025-01-05,Ada Lind,Ben Okoro,0-1", "2025-02-07,Cy Varga,Dee Marsh,1-0"
    others = ["2025-02-07,Ed Hale,Flo Ueda,1-0"] * 30
    ledger.import_games(sheet(*rows, "2025-02-06,Cy Varga,Ada Lind,1/2-1/2", *others))
    ledger.edit_game(2, result="0-1", yes=True)
    assert [(game["rating_before"], game["k"]) for game in ledger.history("Ada Lind")] == [
        (2400, 10),
        (2395, 10),
    ]
