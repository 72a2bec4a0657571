"""A league of three clubs on two boards. The tables are worked out by hand."""

import pytest

from ledger.core.outcome import System
from tests.stories import refused, sheet
from tests.tournament.oracle import check
from tests.tournament.teams.oracle import load
from tests.tournament.teams.test_against_gacrux import CUP

HEADER = "date,home team,away team,board,home player,result,away player"
CARDS = [
    ["2026-10-06,Rooks,Pawns,1,Ada,1-0,Cy", "2026-10-06,Rooks,Pawns,2,Ben,1/2-1/2,Di"],
    ["2026-10-13,Pawns,Kings,1,Di,1-0,Ed", "2026-10-13,Pawns,Kings,2,Cy,1-0,Default"],
    ["2026-10-20,Kings,Rooks,1,Ed,1-0,Ada", "2026-10-20,Kings,Rooks,2,Flo,0-1,Ben"],
]


def cells(table, *keys):
    return [tuple(row[key] for key in keys) for row in table]


def table(ledger):
    rows = ledger.event_standings("League", teams=True)
    return cells(rows, "rank", "team", "matches", "match_points", "board_points")


@pytest.fixture
def league(ledger):
    ledger.import_players(sheet("Ada,1900", "Ben,1700", "Cy,1800", "Di,1650", header="name,rating"))
    cards = [sheet(*card, header=HEADER, name=f"card{n}.csv") for n, card in enumerate(CARDS)]
    for card in cards:
        ledger.import_games(card, event="League")
    return ledger


def test_cards_that_come_one_at_a_time_make_one_table(league):
    assert table(league) == [
        (1, "Rooks", 2, 3, 2.5),
        (2, "Pawns", 2, 2, 2.5),
        (3, "Kings", 2, 1, 1),
    ]
    assert cells(league.crosstable("League", teams=True), "1", "2", "3") == [
        ("*", "1½-½", "1-1"),
        ("½-1½", "*", "2-0"),
        ("1-1", "0-2", "*"),
    ]
    assert len(league.history("Cy")) == 1  # the default is not rated


def test_the_other_captains_card_adds_nothing(league):
    before = table(league)
    rows = "2026-10-06,Pawns,Rooks,1,Cy,0-1,Ada", "2026-10-06,Pawns,Rooks,2,Di,1/2-1/2,Ben"
    card = sheet(*rows, header=HEADER, name="theirs.csv")
    league.import_games(card, event="League", answers=["same"])
    assert (table(league), len(league.games())) == (before, 6)


def test_a_correction_keeps_its_board_and_teams(league):
    league.edit_game(1, result="0-1", yes=True)
    league.edit_game(4, black="Flo", result="0-1", yes=True)
    assert table(league) == [
        (1, "Pawns", 2, 3, 2.5),
        (2, "Kings", 2, 2, 2),
        (3, "Rooks", 2, 1, 1.5),
    ]


def test_the_event_keeps_its_own_match_points_and_tiebreaks(league):
    league.edit_event("League", match_scoring="3,1,0")
    assert [row[3] for row in table(league)] == [4, 3, 1]
    league.edit_event("League", team_tiebreaks="GPTS,BC")
    rows = league.event_standings("League", teams=True)
    assert cells(rows, "rank", "BC") == [(1, 4), (1, 4), (3, 1)]


def test_each_match_has_its_card(league):
    cards = league.event_matches("League")
    assert [card.title.values["match"].values["score"] for card in cards.sections] == [
        "1½-½",
        "2-0",
        "1-1",
    ]
    assert cells(cards.sections[1], "board", "player", "result", "colour") == [
        (1, "Di", "1-0", None),
        (2, "Cy", "+/-", None),
    ]


def test_a_boards_table_counts_the_games_on_that_board(league):
    rows = league.event_standings("League", board=2)
    assert cells(rows, "player", "points") == [("Ben", 1.5), ("Cy", 1), ("Di", 0.5), ("Flo", 0)]
    with refused("team_ties.no_board", boards=[1, 2]):
        league.event_standings("League", board=3)


def test_who_played_over_the_limit_or_out_of_order(league):
    league.edit_event("League", rating_limit=1850)
    assert cells(league.event_eligibility("League"), "player", "rule", "excess") == [
        ("Ada", "limit", 50),
        ("Cy", "board order", 150),
        ("Ada", "limit", 50),
    ]
    assert not league.event_eligibility("League", rating_limit=1900, tolerance=150)


@pytest.mark.skipif(not CUP.exists(), reason="needs the shared samples")
def test_fides_sample_event_from_its_file(ledger):
    ledger.import_games(CUP)
    text = CUP.read_text(encoding="latin-1")
    lines = [line for line in text.splitlines() if line.startswith("310")]
    rows = ledger.event_standings("#1", teams=True)
    assert {row["team"]: (row["match_points"], row["board_points"]) for row in rows} == {
        line[8:40].strip(): (float(line[54:60]), float(line[61:67])) for line in lines
    }
    ranks = {row["team"]: row["rank"] for row in rows}
    codes = ["EDET/P", "EMGSB/C1/P", "BH:MP/C1/P", "MPvGP"]  # the file's own list
    checked = check(load(text), System.SWISS, codes, None, "MPTS")
    assert ranks == {line[8:40].strip(): checked[int(line[4:7])][0] for line in lines}
