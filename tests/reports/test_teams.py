"""A league of three clubs on two boards. The tables are worked out by hand."""

import pytest

from ledger import Ledger
from ledger.core.outcome import System
from tests.stories import asked, refused, sheet, values_of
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


def line_ups(ledger):
    return [cells(card, "player", "opponent") for card in ledger.event_matches("League").sections]


def test_players_who_change_places_keep_their_teams(league):
    before = table(league), line_ups(league)
    league.edit_game(2, white="Di", black="Ben", yes=True)
    league.edit_game(6, white="Ben", black="Flo", result="1-0", yes=True)
    assert (table(league), line_ups(league)) == before


def test_a_swap_of_colours_keeps_the_teams(ledger):
    rows = "2026-10-06,Rooks,Pawns,1,Ada,,Cy,1", "2026-10-06,Rooks,Pawns,2,Ben,,Di,1"
    ledger.import_games(sheet(*rows, header=f"{HEADER},round"), event="League")
    ledger.swap_players("League", "Ben", "Di", yes=True)
    assert line_ups(ledger) == [[("Ada", "Cy"), ("Ben", "Di")]]


@pytest.mark.parametrize("day", ["2026-10-01", "2026-10-09", "2026-12-01"])
def test_a_board_played_on_another_day_stays_in_its_match(league, day):
    rows = "2026-11-03,Pawns,Rooks,1,Cy,1-0,Ada", "2026-11-03,Pawns,Rooks,2,Di,1-0,Ben"
    league.import_games(sheet(*rows, header=HEADER, name="return.csv"), event="League")
    league.edit_game(2, date=day, yes=True)
    assert table(league) == [
        (1, "Pawns", 3, 4, 4.5),
        (2, "Rooks", 3, 3, 2.5),
        (3, "Kings", 2, 1, 1),
    ]


def exported(ledger, event):
    text = ledger.event_trf(event)
    copy = Ledger("copy.db")
    copy.import_games(("league.trf", text.encode()))
    return text, copy


def test_teams_travel_in_a_trf_file(league):
    league.edit_event("League", match_scoring="3,1,0")
    text, copy = exported(league, "League")
    expected = [(1, "Rooks", 2, 4, 2.5), (2, "Pawns", 2, 3, 2.5), (3, "Kings", 2, 1, 1)]
    assert (table(copy), cells(copy.event_standings("League", board=2), "player")) == (
        expected,
        [("Ben",), ("Cy",), ("Di",), ("Flo",)],
    )
    checked = check(load(text), System.ROUND_ROBIN, ["MPvGP"], None, "MPTS")
    assert checked == {3: (1, [4, 2.5]), 2: (2, [3, 2.5]), 1: (3, [1, 1])}


def test_a_player_of_two_teams_leaves_a_trf_file_without_them(league):
    league.edit_game(6, white="Cy", yes=True)
    text, copy = exported(league, "League")
    assert ("\n310 " in text, len(copy.games())) == (False, 6)


@pytest.mark.skipif(not CUP.exists(), reason="needs the shared samples")
def test_fides_sample_event_is_written_as_it_was_read(ledger):
    ledger.import_games(CUP)
    text, copy = exported(ledger, "#1")
    assert list(copy.event_standings("#1", teams=True)) == list(
        ledger.event_standings("#1", teams=True)
    )
    codes = ["EDET/P", "EMGSB/C1/P", "BH:MP/C1/P", "MPvGP"]
    ours, theirs = (
        check(load(each), System.SWISS, codes, None, "MPTS")
        for each in (text, CUP.read_text(encoding="latin-1"))
    )
    # One player is in the file only for a forfeited match, and the ledger has no team for them.
    assert [team for team in theirs if ours[team] != theirs[team]] == [27]
    assert ours[27][0] == theirs[27][0]


def test_a_card_that_spells_the_players_otherwise_is_asked_about(league):
    rows = "2026-10-06,Pawns,Rooks,1,C Fox,0-1,A Lind", "2026-10-06,Pawns,Rooks,2,D Ek,1/2,B Oak"
    card, before = sheet(*rows, header=HEADER, name="theirs.csv"), table(league)
    assert asked(league.import_games, card, event="League").key.startswith("stored@")
    league.import_games(card, event="League", answers=["keep"])
    assert (table(league), len(league.games())) == (before, 6)


def test_a_misspelt_team_is_pointed_out_and_put_right(league):
    def doubts():
        notes = league.event_standings("League", teams=True).notes
        return values_of("team_ties.close_names", *notes)

    rows = "2026-11-03,{},Kings,1,Ada,1-0,Ed", "2026-11-03,{},Kings,2,Ben,1-0,Flo"
    for team, expected in (("Rooks A", [{"one": "Rooks", "other": "Rooks A"}]), ("Rooks", [])):
        card = sheet(*(row.format(team) for row in rows), header=HEADER, name="late.csv")
        league.import_games(card, event="League", yes=True)
        assert doubts() == expected
    assert (table(league)[0], len(league.sources())) == ((1, "Rooks", 3, 5, 4.5), 4)
