"""Doubles, several sides and shares of the points. The figures are worked out by hand."""

from random import Random

import pytest

from ledger import Ledger, calc
from tests.stories import ratings, refused, sheet

DAY = "2026-03-02"


def members(ledger, **openings):
    rows = (f"{name},{rating},{0 if name == 'Bob' else 30}" for name, rating in openings.items())
    ledger.import_players(sheet(*rows, header="name,rating,games"))


def deltas(receipt):
    return {move.player: move.change for move in receipt.moves}


def test_partners_share_a_surprise_and_keep_their_own_k(ledger):
    members(ledger, Ann=1600, Bob=1400, Cy=1550, Di=1500)
    forecast = ledger.predict("Ann + Bob", "Cy + Di")
    moved = deltas(ledger.add_game("Ann + Bob", "Cy + Di", "10-6", date=DAY))
    assert moved == {"Ann": 10.72, "Bob": 21.44, "Cy": -10.72, "Di": -10.72}
    assert {row["player"]: row["delta"] for row in forecast if row["result"] == "1-0"} == moved
    (game,) = ledger.history("Bob")
    assert (game["partners"], game["opponents"], game["k"]) == (["Ann"], ["Cy", "Di"], 40)
    assert round(game["expected"], 4) == 0.4641
    assert calc("1600+1400", "1550+1500", "win")[0]["delta"] == 10.72


def test_each_of_three_is_rated_against_both_the_others(ledger):
    members(ledger, Wen=1400, Una=1600, Vik=1500)
    moved = deltas(ledger.add_game(places="Wen > Una > Vik", date=DAY))
    assert moved == {"Wen": 14, "Una": -4, "Vik": -10}
    assert calc(1600, "1400,1500", "loss,win")[0]["delta"] == -4


def test_first_alone_is_a_win_and_shared_first_a_draw(ledger):
    ledger.add_game(places="Wen > Una = Vik > Xia", date=DAY, new=True)
    ledger.add_game(places="Una = Vik > Wen", date="2026-03-09")
    totals = {r["player"]: (r["wins"], r["draws"], r["losses"]) for r in ledger.standings()}
    assert totals == {"Wen": (1, 0, 1), "Una": (0, 1, 1), "Vik": (0, 1, 1), "Xia": (0, 0, 1)}


@pytest.mark.parametrize("update", ["game", "period"])
def test_a_share_of_the_points(ledger, tmp_path, update):
    (tmp_path / "share.toml").write_text(f'score = "share"\nupdate = "{update}"\n')
    ledger.init(rules="share.toml")
    members(ledger, Ann=1500, Cy=1600)
    assert deltas(ledger.add_game("Ann", "Cy", "10-6", date=DAY)) == {"Ann": 5.3, "Cy": -5.3}


@pytest.mark.parametrize("rules", ["elo", "classic", "period.toml"])
def test_a_score_alone_changes_no_rating(rules, tmp_path):
    """Games with scores take the general rule, and those without the quick loop."""
    (tmp_path / "period.toml").write_text('update = "period"\n')
    random, bare, scored = Random(5), [], []
    for day in range(1, 29):
        for _ in range(8):
            white, black = random.sample(["Ann", "Bob", "Cy", "Di", "Ed"], 2)
            result, score = random.choice([("1-0", "3-1"), ("0-1", "0-3"), ("1/2-1/2", "2-2")])
            bare.append(f"2026-02-{day:02},{white},{black},{result}")
            scored.append(f"2026-02-{day:02},{white},{black},{score}")
    clubs = Ledger("bare.db"), Ledger("scored.db")
    for club, rows in zip(clubs, (bare, scored), strict=True):
        club.init(rules=rules)
        members(club, Ann=2395, Bob=2300, Cy=2200)
        club.import_games(sheet(*rows, header="date,player1,player2,score"))
    assert clubs[1].games()[0]["points"] and not clubs[0].games()[0]["points"]
    assert ratings(clubs[0]) == ratings(clubs[1])


@pytest.mark.parametrize(
    "game", [{"white": "Ann + Bob", "black": "Cy + Di", "result": "1-0"}, {"places": "Ann>Bob>Cy"}]
)
def test_fides_rules_refuse_them(ledger, game):
    ledger.init(rules="fide")
    with refused("rules.fide_singles"):
        ledger.add_game(**game, date=DAY, new=True)
    assert not ledger.games() and not ledger.players()
