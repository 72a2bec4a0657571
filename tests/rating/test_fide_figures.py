"""FIDE's published calculations, and each of its rules, through a whole ledger."""

from datetime import date, timedelta
from itertools import count

import pytest

from tests.end_to_end.paperwork import needs_samples, sample_rows
from tests.stories import sheet, told, values_of

RESULTS = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}


class Career:
    """Ada's games, each against a new opponent of the given rating (None: unrated)."""

    def __init__(self, ledger, rating=None, games="", born=""):
        ledger.init(rules="fide")
        self.ledger, self.rows = ledger, []
        self.roster = [f"Ada,{rating or ''},{games},{born}"]
        self.numbers = count(1000)

    def play(self, day, *games, event=""):
        for rating, score in games:
            name = f"Opponent {next(self.numbers)}"
            self.roster.append(f"{name},{rating or ''},,")
            self.rows.append(f"{day},{event},Ada,{name},{RESULTS[score]}")
        return self

    def enter(self):
        self.ledger.import_players(sheet(*self.roster, header="name,rating,games,born"))
        self.ledger.import_games(sheet(*self.rows, header="date,event,white,black,result"))
        return self

    def games(self, key):
        return [row[key] for row in self.ledger.history("Ada") if row["kind"] == "game"]

    def listed(self, period, key="rating"):
        return next((r[key] for r in self.ledger.period(period) if r["player"] == "Ada"), None)


def test_a_club_players_month(ledger):
    games = (1675, 1), (2310, 0), (1500, 1), (1884, 1), (2218, 0)
    ada = Career(ledger, 2053).play("2025-11-07", *games).enter()
    assert ada.games("expected") == [0.91, 0.18, 0.92, 0.72, 0.28]
    assert ada.games("delta") == [1.8, -3.6, 1.6, 5.6, -5.6]
    rounding = ledger.history("Ada")[-1]
    assert (rounding["kind"], rounding["delta"], rounding["rating_after"]) == (
        "rounding",
        0.2,
        2053,
    )
    assert ada.listed("2025-11") == 2053
    assert sum(row["delta"] for row in ledger.explain("Ada", since="2025-10")) == pytest.approx(0)


@pytest.mark.parametrize(
    ("day", "expected", "listed"),
    [
        ("2025-10-01", [1, 1, 0.96, 0.93, 0.86], 2810),  # -2.5 is rounded to -3
        ("2025-09-30", [0.92, 0.92, 0.92, 0.92, 0.86], 2813),
    ],
)
def test_no_cap_from_2650_for_events_from_october_2025(ledger, day, expected, listed):
    ada = Career(ledger, 2813).play(day, (1787, 1), event="Open")
    ada.play("2025-10-02", (2025, 1), (2310, 1), (2400, 1), (2505, 0.5), event="Open").enter()
    assert ada.games("expected") == expected
    assert ada.listed("2025-10") == listed
    assert ledger.history("Opponent 1003")[0]["expected"] == 0.08


@pytest.mark.parametrize(
    ("opponents", "scores", "first"),
    [
        ([1902, 1877, 1884, 2012, 1832], [0.5, 0.5, 1, 0, 1], 1922),
        ([2000] * 5, [1, 1, 1, 0, 0], 1993),
        ([2000] * 5, [1, 1, 0, 0, 0], 1893),
        ([1600] * 5, [1, 0, 0, 0, 0], 1499),
        ([1800] * 7, [1, 1, 1, 1, 0, 0, 0], 1843),
        ([2400] * 5, [1, 1, 1, 0, 0], 2200),
        ([1450] * 5, [0.5, 0, 0, 0, 0], None),
        ([1700] * 6, [1, 1, 1, 1, 0, 0], 1820),
        ([2000] * 4 + [None], [1] * 5, None),
    ],
)
def test_first_ratings(ledger, opponents, scores, first):
    ada = Career(ledger).play("2025-11-07", *zip(opponents, scores, strict=True)).enter()
    assert ada.listed("2025-11") == first
    assert ada.listed("2025-11", "k") == (first and 40)
    assert len(ledger.history("Opponent 1000")) == 0


def test_only_a_zero_in_the_very_first_event_is_dropped(ledger):
    ada = Career(ledger).play("2025-01-10", (2000, 0), (2000, 0), event="First")
    ada.play("2025-02-10", (2000, 0), (2000, 0), event="Second")
    ada.play("2025-03-10", (2000, 1), (2000, 1), (2000, 1), event="Third").enter()
    assert (ada.listed("2025-02"), ada.listed("2025-03")) == (None, 1993)


@pytest.mark.parametrize(("last", "first"), [("2026-06", 1993), ("2026-07", None)])
def test_the_five_games_must_lie_within_26_months(ledger, last, first):
    ada = Career(ledger).play("2024-05-10", (2000, 1), (2000, 1), (2000, 1))
    assert ada.play(f"{last}-10", (2000, 0), (2000, 0)).enter().listed(last) == first


@pytest.mark.parametrize(
    ("own", "opponent", "result", "k", "change"),
    [
        (2003, 2000, "win", 10, 5.0),
        (2004, 2000, "win", 10, 4.9),
        (2000, 2004, "loss", 10, -4.9),
        (2206, 2000, "win", 10, 2.4),
        (2207, 2000, "win", 10, 2.3),
        (2391, 2000, "win", 10, 0.9),
        (2392, 2000, "win", 10, 0.8),
        (1656, 2000, "loss", 10, -1.2),
        (1655, 2000, "loss", 10, -1.1),
        (1500, 2000, "draw", 20, 8.4),
        (2649, 2149, "win", 10, 0.8),
        (2650, 2150, "win", 10, 0.4),
        (2700, 1964, "win", 10, 0),
    ],
)
def test_the_edges_of_the_table(run, own, opponent, result, k, change):
    (row,) = run.rows("calc", own, opponent, result, "--k", k, "--rules", "fide")
    assert row["delta"] == change


@pytest.mark.parametrize(
    ("rating", "games", "born", "k"),
    [
        (2400, 5, 2012, 10),
        (2299, 100, 2008, 40),
        (2299, 100, 2007, 20),
        (2300, 100, 2012, 20),
        (2300, 29, 2012, 40),
        (1800, "", "", 20),
    ],
)
def test_the_order_of_k(ledger, rating, games, born, k):
    ada = Career(ledger, rating, games, born).play("2026-12-05", (rating, 0), (rating, 0)).enter()
    assert ada.games("k") == [k, k]


def test_k_changes_only_with_a_list(ledger):
    ada = Career(ledger, 2000, born=2008).play("2026-12-31", (2000, 0.5))
    assert ada.play("2027-01-01", (2000, 0.5)).enter().games("k") == [40, 20]
    assert ada.listed("2026-12", "k") == 20


def test_only_a_listed_2400_counts_and_then_for_good(ledger):
    ada = Career(ledger, 2395).play("2025-01-10", (2395, 1), (2395, 0))
    ada.play("2025-02-10", (2395, 1)).play("2025-03-10", (2405, 0), (2405, 0))
    assert ada.play("2025-04-10", (2395, 0)).enter().games("k") == [20, 20, 20, 10, 10, 10]


@pytest.mark.parametrize(("played", "k"), [(17, 40), (18, 38), (30, 23)])
def test_the_700_limit_counts_rated_games(ledger, played, k):
    ada = Career(ledger, 2000, games=0).play("2025-11-07", *[(2000, 1)] * played, (None, 1)).enter()
    assert ada.games("k") == [k] * played
    assert ada.listed("2025-11") == 2000 + (k * played + 1) // 2


@pytest.mark.parametrize(("rating", "listed"), [(1410, 1400), (1409, None)])
def test_a_rating_below_the_floor_is_removed(ledger, rating, listed):
    assert (
        Career(ledger, rating).play("2025-11-07", (rating, 0)).enter().listed("2025-11") == listed
    )


def test_a_game_that_does_not_count_removes_no_rating(ledger):
    assert Career(ledger, 1390).play("2025-11-07", (None, 1)).enter().listed("2025-11") == 1390


@pytest.mark.parametrize(
    ("last", "used", "lists"),
    [
        ("2025-11-18", [2000, 2000, 2000], [2010, 2030]),
        ("2025-11-19", [2000, 2000, 2020], [2020, 2029]),
    ],
    ids=["30 days", "31 days"],
)
def test_an_event_over_the_end_of_a_month(ledger, last, used, lists):
    ada = Career(ledger, 2000).play("2025-10-05", (2000, 1))
    ada.play("2025-10-20", (2000, 1), event="Open").play(last, (2000, 1), event="Open").enter()
    assert ada.games("rating_used") == used
    assert [ada.listed("2025-10"), ada.listed("2025-11")] == lists
    assert ledger.standings()[0]["rating"] == lists[1]


def test_an_event_held_over_still_gives_opening_ratings_and_a_season(ledger):
    ledger.init(rules="fide")
    header = "date,event,white,black,result,white rating,black rating"
    ledger.import_games(sheet("2025-10-29,Open,Ada,Ben,1-0,2000,2000", header=header))
    ledger.edit_event("Open", end="2025-11-02", yes=True)
    assert ledger.predict("Ada", "Ben")[0]["expected"] == 0.5
    assert ledger.season(min_games=1)[0]["value"] == 10
    ledger.add_game("Ada", "Ben", "1-0", date="2025-10-31")
    assert [ledger.period(month)[0]["rating"] for month in ("2025-10", "2025-11")] == [2010, 2020]
    assert ledger.verify() == []


def test_a_ledger_with_no_ratings_says_why_nothing_was_rated(ledger):
    ledger.init(rules="fide")
    receipt = ledger.import_games(sheet("2025-11-07,Ada,Ben,1-0"))
    assert told(receipt, "rules.nobody_rated")
    assert values_of("rules.nobody_rated", *ledger.standings().notes)


EVENTS = sample_rows("answers/fide_calculations_events.csv")
# FIDE's own list differs by a point from its own calculation in these two.
UNLISTED = ("F-P02", "F-P04")


@needs_samples
@pytest.mark.parametrize("case", sorted({event["case"] for event in EVENTS}))
def test_fides_own_calculations(ledger, case):
    events = [event for event in EVENTS if event["case"] == case]
    games = [g for g in sample_rows("answers/fide_calculations_games.csv") if g["case"] == case]
    month = (date.fromisoformat(events[0]["period"] + "-01") - timedelta(days=1)).replace(day=1)
    ada = Career(ledger, int(events[0]["Ro"]))
    for event in events:
        own = [game for game in games if game["event_id"] == event["event_id"]]
        for game in own:
            rating = int(game["opponent_rating_used"])
            # FIDE prints a capped opponent at the cap; the true rating was further off.
            rating += int(game["capped_400"]) * (60 if rating > int(game["Ro"]) else -60)
            day = max(event["start"], str(month)) if game is own[-1] else event["start"]
            ada.play(day, (rating, float(game["score"])), event=f"Event {event['event_id']}")
    ada.enter()
    if moved := int(events[-1]["Ro"]) - int(events[0]["Ro"]):
        ledger.adjust("Ada", moved, date=month - timedelta(days=15))

    rows = sorted((r for r in ledger.history("Ada") if r["game_id"]), key=lambda r: r["game_id"])
    assert [(row["rating_used"], row["k"], row["delta"]) for row in rows] == [
        (int(game["Ro"]), int(game["K"]), round(int(game["K"]) * float(game["chg"]), 2))
        for game in games
    ]
    for event in events:
        standings = ledger.event_standings(f"Event {event['event_id']}")
        assert {r["player"]: r["change"] for r in standings}["Ada"] == float(event["K_chg"])
    if events[0]["new_list"] and case not in UNLISTED:
        assert ada.listed(f"{month:%Y-%m}") == int(events[0]["new_list"])
