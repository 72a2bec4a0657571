"""A club's own rules in a ledger: changing them, pools, predictions and the comparison."""

import math
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal

import pytest

from ledger import Ledger
from tests.end_to_end.paperwork import SAMPLES, column, needs_samples, sample_rows, saved
from tests.stories import ratings, refused, sheet

TWO_WINS = sheet("2026-03-03,Ada,Ben,1-0", "2026-03-17,Ada,Ben,1-0")
BY_PERIOD = 'k = 25\nupdate = "period"\nround_to = 1'


@pytest.mark.parametrize(
    ("arguments", "expected", "k", "delta", "rating"),
    [
        ("1500 1600 win", 0.3599, 20, 12.8, 1513),
        ("1900 1500 draw", 0.9091, 20, -8.18, 1892),
        ("1500 1500 loss --games 29", 0.5, 40, -20, 1480),
        ("2400 2400 win", 0.5, 10, 5, 2405),
        ("2400 2600 draw --rules classic", 0.16, 10, 3, 2403),
        ("2600 2400 draw --rules classic", 0.84, 10, -3, 2597),
        ("2210 2200 win --rules classic", 0.515, 19.5, 9, 2219),
        ("1500 2100 win --rules classic", 0.03, 30, 29, 1529),
        ("2053 1884 win --rules fide", 0.72, 20, 5.6, 2059),
    ],
)
def test_the_calculator(run, arguments, expected, k, delta, rating):
    (row,) = run.rows("calc", *arguments.split())
    assert row["expected"] == pytest.approx(expected, abs=0.00005)
    assert (row["k"], row["delta"], row["rating"]) == (k, delta, rating)


@pytest.mark.parametrize(
    ("rules", "ada"),
    [
        ("start = 1200\nk = 32", 1230.53),  # 16, then 32 x 0.454078
        (BY_PERIOD, 1525),
        (BY_PERIOD + '\nround_each = "game"', 1526),
        ("k = [{ k = 60, age_up_to = 12 }, { k = 20 }]", 1556.56),  # 30, then 60 x 0.442688
    ],
)
def test_a_clubs_rules(ledger, rules, ada):
    ledger.init(rules=saved("club.toml", rules))
    ledger.add_player("Ada", born=2014)
    ledger.import_games(TWO_WINS)
    assert ratings(ledger)["Ada"] == ada
    assert ledger.history("Ada")[-1]["rating_after"] == ada


def test_new_rules_are_previewed_applied_and_undone(ledger, run):
    ledger.import_games(TWO_WINS)
    before = {"Ada": 1537.71, "Ben": 1462.29}  # 20, then 40 x 0.442688
    assert "Ada" in run("rules", "set", "classic", exit_code=1).output
    assert ratings(ledger) == before
    run("rules", "set", "classic", "--yes")
    assert ratings(ledger) == {"Ada": 1528, "Ben": 1472}  # 15, then 30 x 0.445
    run("undo", "--yes")
    assert ratings(ledger) == before


@pytest.mark.parametrize(
    ("first", "then", "start", "ada"),
    [
        ("elo", "classic", "2026-03-17", 1533),  # 20, then 30 x 0.42
        ("elo", "classic", "2026-03-18", 1537.71),
        ("elo", "fide", "2026-03-10", 1538),  # 20, then 40 x 0.44
        ("fide", "elo", "2026-03-10", 1537.71),
        ("club.toml", "classic", "2026-03-10", 1527),  # 12.5 is 13, then 30 x 0.455
    ],
)
def test_rules_from_a_day_within_a_period(ledger, run, first, then, start, ada):
    saved("club.toml", BY_PERIOD)
    ledger.init(rules=first)
    ledger.import_players(sheet("Ada,1500,0", "Ben,1500,0", header="name,rating,games"))
    ledger.import_games(TWO_WINS)
    run("rules", "set", then, "--from", start, "--yes")
    assert ratings(ledger)["Ada"] == ada
    assert {row["from"] for row in run.rows("rules", "show")} == {None, start}
    assert ledger.verify() == []


def test_going_back_to_the_earlier_rules_leaves_the_period_whole(ledger):
    ledger.init(rules=saved("club.toml", BY_PERIOD))
    ledger.import_games(TWO_WINS)
    ledger.set_rules("elo", start="2026-03-10", yes=True)
    ledger.set_rules("club.toml", start="2026-03-10", yes=True)
    assert ratings(ledger)["Ada"] == 1525


def test_a_pool_has_its_own_rules_and_can_open_from_another(ledger, run):
    ledger.import_games(sheet("2026-03-03,Ada,Ben,1-0"))
    run("pool", "add", "blitz", "--rules", "classic", "--open-from", "standard")
    run("pool", "add", "rapid")
    for pool in ("blitz", "rapid"):
        run("game", "add", "Ben", "Ada", "1-0", "--date", "2026-03-10", "--pool", pool)
    assert ratings(ledger) == {"Ada": 1520, "Ben": 1480}
    assert ratings(ledger.in_pool("blitz")) == {"Ada": 1503, "Ben": 1497}  # 30 x 0.58
    assert ratings(ledger.in_pool("rapid")) == {"Ada": 1480, "Ben": 1520}
    rules = column(run.rows("pool", "list"), "rules", by="pool")
    assert rules == {"standard": "elo", "blitz": "classic", "rapid": "elo"}
    assert "already" in run("pool", "add", "Blitz", exit_code=1).stderr


@pytest.mark.parametrize(
    ("rules", "day", "expected"),
    [
        ("elo", "2026-03-18", 0.6069),
        ("classic", "2026-03-18", 0.612),
        ("fide", "2026-03-18", 0.5),
        ("fide", "2026-04-01", 0.56),
        ("club.toml", "2026-03-18", 0.5),
    ],
)
def test_a_prediction_is_what_the_game_then_does(ledger, run, rules, day, expected):
    saved("club.toml", BY_PERIOD)
    ledger.init(rules=rules)
    ledger.import_players(sheet("Ada,1500", "Ben,1500", header="name,rating"))
    ledger.import_games(TWO_WINS)
    rows = run.rows("predict", "Ada", "Ben", *(["--date", day] if day > "2026-04" else []))
    assert rows[0]["expected"] == pytest.approx(expected, abs=0.00005)
    for result in ("1-0", "1/2-1/2", "0-1"):
        ledger.add_game("Ada", "Ben", result, date=day)
        predicted = [row for row in rows if row["result"] == result]
        assert column(predicted, "rating") == column(ledger.standings(), "rating")
        ledger.undo(yes=True)


def test_nothing_is_predicted_for_an_unrated_player(ledger, run):
    ledger.init(rules="fide")
    ledger.import_players(sheet("Ada,1500", "Ben,", header="name,rating"))
    with refused("reports.cannot_predict", player="Ben"):
        Ledger(run.db).predict("Ada", "Ben")


def test_a_comparison_of_few_games_says_so_and_changes_nothing(ledger, run):
    ledger.import_games(TWO_WINS)
    rows = run.rows("rules", "compare", "elo", "classic")
    assert column(rows, "brier", by="rules") == pytest.approx(
        {"elo": (0.25 + 0.442688**2) / 2, "classic": (0.25 + 0.445**2) / 2}, abs=1e-6
    )
    assert rows[1]["log_loss"] == pytest.approx(-math.log(0.5 * 0.555) / 2)
    assert Ledger(run.db).compare_rules(k=[16, 24, 32]).notes[0].code == "reports.too_few_games"
    assert len(ledger.log()) == 1


def plain_scores(matches, k):
    """The Brier score and log loss of Elo with this K, or with the default steps."""
    rating, played = defaultdict(lambda: Decimal(1500)), defaultdict(int)
    brier = loss = 0
    for match in sorted(matches, key=lambda match: match["date"]):
        home, away = match["home_team"], match["away_team"]
        margin = int(match["home_score"]) - int(match["away_score"])
        score = 0.5 if margin == 0 else float(margin > 0)
        expected = 1 / (1 + 10 ** (float(rating[away] - rating[home]) / 400))
        brier += (score - expected) ** 2
        loss -= score * math.log(expected) + (1 - score) * math.log(1 - expected)
        for team, surprise in (home, score - expected), (away, expected - score):
            change = (k or (40 if played[team] < 30 else 20)) * surprise
            rating[team] += Decimal(change).quantize(Decimal("0.01"), ROUND_HALF_UP)
            played[team] += 1
    assert max(rating.values()) < 2400
    return pytest.approx([brier / len(matches), loss / len(matches)], abs=1e-7)


@needs_samples
def test_the_comparison_on_international_football(run):
    file = SAMPLES / "tables" / "football_results.csv"
    assert "added 49,520 rated games" in run("import", file).stdout
    assert "added 0 games." in run("import", file).stdout
    matches = [m for m in sample_rows("tables/football_results.csv") if m["home_score"].isdigit()]
    rows = run.rows("rules", "compare", "elo", saved("club.toml", "k = 32"))
    for row, k in zip(rows, (None, 32), strict=True):
        assert [row["brier"], row["log_loss"]] == plain_scores(matches, k)
    assert [row["verdict"] for row in rows] == ["clearly worse", "best"]
