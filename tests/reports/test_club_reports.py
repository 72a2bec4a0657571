"""Standings, histories and profiles of one small season, worked out by hand."""

import random
from datetime import date, timedelta

import pytest

from ledger import Ledger
from tests.databases import fresh_database
from tests.stories import ratings, refused, sheet, values_of

SEASON = [
    "2023-06-01,Old Timer,Old Hand,1/2-1/2",
    "2025-01-05,Ada Lind,Ben Okoro,1-0",  # 1520 and 1480
    "2025-01-12,Cy Varga,Ada Lind,0-1",  # 1481.15 and 1538.85
    "2025-02-02,Ben Okoro,Ada Lind,1/2-1/2",  # Ada expects 0.583891: 1483.36 and 1535.49
]


@pytest.fixture(scope="module")
def club():
    with fresh_database() as target:
        ledger = Ledger(target)
        ledger.import_games(sheet(*SEASON))
        yield ledger


def cells(table, *keys):
    return [tuple(row[key] for key in keys) for row in table]


def test_standings(club):
    keys = "rank", "rating", "exact", "change", "wins", "draws", "losses", "peak", "provisional"
    assert cells(club.standings(), *keys) == [
        (1, 1535, 1535.49, -3.36, 2, 1, 0, 1539, True),
        (2, 1483, 1483.36, 3.36, 0, 1, 1, 1500, True),
        (3, 1481, 1481.15, 0, 0, 0, 1, 1500, True),
    ]


def test_the_inactive_are_counted_and_equals_share_a_rank(club):
    assert values_of("reports.inactive", *club.standings().notes)[0]["count"] == 2
    assert [row["rank"] for row in club.standings(all=True)] == [1, 2, 2, 4, 5]


def test_standings_as_of_a_day_include_that_days_games(club):
    assert cells(club.standings(as_of="2025-01-05"), "player", "exact", "change") == [
        ("Ada Lind", 1520, 20),
        ("Ben Okoro", 1480, -20),
    ]


def test_history_head_to_head_with_totals(club):
    table = club.history("ada", against="Okoro")
    assert cells(table, "colour", "score", "opponent_rating", "games_before", "delta") == [
        ("white", 1, 1500, 0, 20),
        ("black", 0.5, 1480, 2, -3.36),
    ]
    assert table[0]["k_reason"] == "under 30 games"
    assert values_of("reports.totals", *table.footer) == [
        {"count": 2, "wins": 1, "draws": 1, "losses": 0, "score": 1.5, "change": 16.64}
    ]
    assert cells(club.history("#3", start="2025-01-12", end="2025-01-12"), "game_id") == [(3,)]


def test_a_profile(club):
    table = club.player("Lind, Ada")
    keys = "peak", "peak_date", "longest_win_streak", "longest_unbeaten_streak", "current_streak"
    assert cells(table, *keys) == [(1539, date(2025, 1, 12), 2, 3, "1 drawn")]
    assert cells(table, "white_score", "black_score", "best_win") == [(1, 1.5, "Ben Okoro")]
    assert [rating for _, rating in table.chart] == [1500, 1520, 1538.85, 1535.49]


def test_a_periods_list_has_everybody_with_a_rating(club):
    assert cells(club.periods(), "period", "games") == [
        ("2023-06", 1),
        ("2025-01", 2),
        ("2025-02", 1),
    ]
    assert cells(club.period("2025-02"), "games", "period_games") == [
        *[(3, 1), (1, 0), (1, 0), (2, 1), (1, 0)]
    ]


def test_an_unknown_or_ambiguous_name_is_refused_with_candidates(club):
    with refused("lookup.nearest", names=["Ada Lind"]):
        club.history("Ada Lindt")
    with refused("lookup.several_players", choices=["#1 Old Timer", "#2 Old Hand"]):
        club.history("old")
    with refused("lookup.no_player"):
        club.merge("Lind", "Varga", yes=True)


def test_a_guest_is_rated_but_not_listed(ledger):
    ledger.add_player("Ada Lind", guest=True)
    ledger.import_games(sheet(SEASON[1]))
    assert ratings(ledger) == {"Ben Okoro": 1480}
    assert cells(ledger.period("2025-01"), "rank", "player") == [(1, "Ben Okoro")]
    assert ledger.player("Ada")[0]["exact"] == 1520


def test_a_game_dated_in_the_future_does_not_make_the_club_inactive(ledger):
    slip = date.today() + timedelta(days=3650)
    receipt = ledger.import_games(sheet(*SEASON[1:], f"{slip},Dee,Eli,1-0"))
    assert "future" in receipt.notes[0]
    assert str(ledger.standings().title.values["day"]) == "2025-02-02"
    assert len(ledger.standings()) == 5
    ledger.adjust("Dee", 5, date="2025-02-03")
    (later,) = values_of("reports.later_facts", *ledger.standings().footer)
    assert (later["games"], later["count"]) == (1, 1)
    assert not values_of("reports.later_facts", *ledger.standings(as_of="2025-02-02").footer)


@pytest.mark.parametrize("day", ["2024-06-10", "2025-03-15", "2025-08-20"])
def test_the_top_of_a_past_list_is_the_whole_lists(ledger, day):
    rng = random.Random(5)
    names = [f"{given} {family}" for given in ("Ada", "Cyrus", "Emil") for family in (
        "Lind", "Okoro", "Varga", "Marsh", "Stone", "Quill", "Petrakis", "Ueda", "Juniper", "Hale"
    )]  # fmt: skip
    days = [date(2024, 1, 1) + timedelta(rng.randrange(620)) for _ in range(90)]
    ledger.import_games(sheet(*(f"{d},{','.join(sorted(rng.sample(names, 2)))},1-0" for d in days)))
    whole = ledger.standings(as_of=day)
    for limit in (1, 3, 8):
        top = ledger.standings(as_of=day, limit=limit)
        assert (top.rows, top.total, top.notes) == (whole.rows[:limit], len(whole), whole.notes)


def test_rules_still_to_come_make_nobody_established_yet(ledger, tmp_path):
    ledger.import_games(sheet(SEASON[1]))
    (tmp_path / "next.toml").write_text('base = "elo"\nprovisional_under = 1\n')
    ledger.set_rules("next.toml", start="2025-09-01", yes=True)
    for table in (ledger.standings(), ledger.players(), ledger.player("Ada")):
        assert table[0]["provisional"]


def test_standings_after_a_round_name_that_round(ledger):
    rows = "2025-01-05,Ada,Ben,1-0,1", "2025-01-19,Cy,Ada,1-0,3", "2025-01-26,Ben,Cy,1-0,4"
    ledger.import_games(sheet(*rows, header="date,white,black,result,round"), event="Cup")
    assert ledger.event_standings("Cup", after_round=3).title.values["round"] == "3"


def test_no_figure_is_made_up_for_a_pool_without_games(ledger):
    ledger.add_player("Ada", rating=1700, games=40)
    assert "Change is since" not in str(ledger.standings())
    assert "1700.00 now" in ledger.explain("Ada").title
    ledger.add_pool("blitz")
    assert str(ledger.in_pool("blitz").explain("Ada")).strip() == "Ada: no rating yet"


def test_a_listed_player_whose_games_have_gone_is_given_no_rating_now(ledger):
    ledger.add_game("Ada", "Ben", "1-0", date="2026-01-05", new=True)
    ledger.publish("2026-01")
    ledger.void_game(1, yes=True)
    statement = ledger.explain("Ada")
    assert statement.title == "Ada: 1520.00 on the published list for 2026-01, no rated game now"
    assert [row["delta"] for row in statement] == [-20]
