"""The `elo` rules. Expected figures are the club rules' examples, or worked out by hand."""

import pytest

from ledger import calc
from tests.stories import ratings, sheet, values_of


def figures(*arguments, **options):
    row = calc(*arguments, **options)[0]
    return round(row["expected"], 4), row["k"], row["delta"], row["exact"], row["rating"]


def ks(ledger, player):
    return [row["k"] for row in ledger.history(player)]


def test_the_worked_examples():
    assert figures(1500, 1600, "win") == (0.3599, 20, 12.80, 1512.80, 1513)
    assert figures(1900, 1500, "win")[0] == 0.9091
    assert figures(1500, 1500, "win", games=0) == (0.5, 40, 20, 1520, 1520)
    assert figures(1500, 1500, "loss", games=0) == (0.5, 40, -20, 1480, 1480)


def test_the_difference_has_no_cap():
    assert figures(2300, 1500, "loss")[:3] == (0.9901, 20, -19.80)


def test_half_a_hundredth_goes_away_from_zero_and_half_a_point_is_shown_up():
    assert figures(1500, 1500, "win", k=10.01)[2] == 5.01
    assert figures(1500, 1500, "loss", k=10.01)[2] == -5.01
    assert figures(1500, 1500, "loss", k=3)[3:] == (1498.5, 1499)


@pytest.mark.parametrize(
    ("rating", "games", "k"),
    [(1500, 29, 40), (1500, 30, 20), (2399.49, 30, 20), (2399.5, 30, 10), (2500, 29, 40)],
)
def test_the_first_line_of_the_k_table_that_fits(rating, games, k):
    assert calc(rating, 1500, "draw", games=games)[0]["k"] == k


def test_game_30_has_k_40_and_game_31_has_not(ledger):
    unplayed = ["2025-01-01,Ada,Ben,+/-", "2025-01-01,Ada,BYE,1-0", "2025-01-01,Ada,?,1-0"]
    ledger.import_games(sheet(*unplayed, *["2025-01-05,Ada,Ben,1/2-1/2"] * 30))
    assert [(row["k"], row["provisional"]) for row in ledger.standings()] == [(20, False)] * 2
    ledger.add_game("Ada", "Ben", "1-0", date="2025-02-02")
    assert ks(ledger, "Ada") == [40] * 30 + [20]
    assert ratings(ledger) == {"Ada": 1510, "Ben": 1490}
    ledger.void_game(4, yes=True)
    assert ratings(ledger) == {"Ada": 1520, "Ben": 1480}


def test_k_stays_10_after_a_fall_back_below_2400(ledger):
    for name in ("Ada", "Ben", "Cy", "Dee"):
        ledger.add_player(name, rating=2390, games=30)
    rows = "2025-01-05,Ada,Ben,1-0", "2025-01-06,Ada,Cy,0-1", "2025-03-07,Ada,Dee,0-1"
    ledger.import_games(sheet(*rows))
    # 2400 loses to 2390: 10 x -0.514387. Then 2394.86 does: 10 x -0.506994.
    assert [row["rating_after"] for row in ledger.history("Ada")] == [2400, 2394.86, 2389.79]
    assert ks(ledger, "Ada") == [20, 10, 10]
    assert values_of("rules.if_peak_from", ledger.history("Ada")[2]["k_reason"]) == [
        {"count": 2400}
    ]


@pytest.mark.parametrize(("rating", "expected"), [(2399.49, [20, 20]), (2399.5, [10, 10])])
def test_2400_counts_as_shown_and_for_good_with_black_too(ledger, rating, expected):
    ledger.add_player("Ada", rating=rating, games=30)
    ledger.import_games(sheet("2025-01-05,Ben,Ada,1-0", "2025-01-06,Cy,Ada,1-0"))
    assert ks(ledger, "Ada") == expected


def test_2400_is_remembered_when_a_later_month_is_entered_on_its_own(ledger):
    ledger.add_player("Ada", rating=2400, games=30)
    for day in ("2025-01-05", "2025-03-02"):
        ledger.add_game("Ada", "Ben", "0-1", date=day, new=True)
    assert ks(ledger, "Ada") == [10, 10]


def test_2400_reached_by_an_adjustment_counts_for_good(ledger):
    ledger.add_player("Ada", rating=2390, games=30)
    ledger.adjust("Ada", 10, date="2025-01-05")
    ledger.adjust("Ada", -50, date="2025-01-06")
    ledger.add_game("Ada", "Ben", "0-1", date="2025-03-02", new=True)
    assert ks(ledger, "Ada")[-1] == 10


def test_each_player_uses_their_own_k(ledger):
    ledger.add_player("Ada", rating=2400, games=30)
    ledger.add_player("Ben", rating=2400)
    ledger.add_game("Ada", "Ben", "0-1", date="2025-01-05")
    assert ratings(ledger) == {"Ben": 2420, "Ada": 2395}


def test_the_organisers_opening_comes_first_then_the_earliest_file_then_1500(ledger):
    def file(row):
        return sheet(row, header="date,white,black,result,WhiteElo,black rating")

    def opened():
        return [ledger.history(name)[0]["rating_before"] for name in ("Ada", "Ben", "Cy")]

    ledger.add_player("Ada", rating=1700)
    receipt = ledger.import_games(file("2025-02-02,Ada,Ben,1-0,1800,1900"))
    assert "1 newcomer with a rating starts on K 40" in receipt.details[-1]
    ledger.import_games(file("2025-03-02,Ben,Cy,1-0,2000,2100"), use_ratings=False)
    ledger.import_games(file("2025-04-02,Ben,Cy,1-0,2000,2100"))
    assert opened() == [1700, 1900, 1500]
    older = file("2025-01-02,Ben,Dee,1-0,1850,1600")
    assert ledger.import_games(older, dry_run=True).rewrites_past
    ledger.import_games(older, established=True, yes=True)
    assert (opened(), ks(ledger, "Dee")) == ([1700, 1850, 1500], [20])


def test_the_opening_is_the_first_rounds_rating_in_a_file_that_lists_the_latest_first(ledger):
    rows = "2025-01-05,Cup,2,Cy,Ada,0-1,1500,1820", "2025-01-05,Cup,1,Ada,Ben,1-0,1800,1500"
    ledger.import_games(
        sheet(*rows, header="date,event,round,white,black,result,WhiteElo,BlackElo")
    )
    assert ledger.history("Ada")[0]["rating_before"] == 1800


def test_an_adjusted_newcomer_opens_as_the_earliest_round_reports(ledger):
    header = "date,white,black,result,WhiteElo,round,event"
    ledger.add_player("Ada")
    ledger.adjust("Ada", 10, date="2025-01-05")
    for row in ("2025-03-02,Ada,Cy,1-0,1700,2,Cup", "2025-03-02,Ada,Ben,1-0,1900,1,Cup"):
        ledger.import_games(sheet(row, header=header), yes=True)
    first = next(row for row in ledger.history("Ada") if row["game_id"])
    assert (first["opponent"], first["rating_before"], ledger.verify()) == ("Ben", 1910, [])


def test_an_adjustment_ahead_of_the_first_game_does_not_settle_the_opening(ledger):
    header = "date,white,black,result,WhiteElo,BlackElo"
    ledger.add_player("Ada")
    ledger.adjust("Ada", 10, date="2025-01-05")
    assert ratings(ledger) == {"Ada": 1510}
    ledger.import_games(sheet("2025-03-02,Ada,Ben,1/2-1/2,1900,1910", header=header), yes=True)
    assert (ratings(ledger), ledger.verify()) == ({"Ada": 1910, "Ben": 1910}, [])
    ledger.void_game(1, yes=True)
    assert (ratings(ledger), ledger.verify()) == ({"Ada": 1510}, [])
