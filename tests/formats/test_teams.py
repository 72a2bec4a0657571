"""Teams and boards, from league cards, PGN and TRF."""

from fractions import Fraction

import pytest

from ledger.core.outcome import Outcome, Scoring
from ledger.tournament.teams.details import MATCH_SCORING, Team, TeamDetails, UnplayedMatch
from tests.formats.messages import faults, noted
from tests.formats.tables.test_reader import read, sides, told
from tests.formats.trf.test_reader import games_of, player

CARD = "Home Team,Away Team,Board,Home Player,Result,Away Player"
TEAMS = "Rooks", "Pawns"


def seats(reading):
    return [own and (own.teams, own.board) for own in reading.games.particulars]


def test_a_league_card():
    reading = read(CARD, "Rooks,Pawns,1,Ada,0-1,Cy", ",,2,Default,0-1,Di", "rooks,PAWNS,3,Ed,,Flo")
    assert told(reading) == [("Ada", "Cy", "0-1"), (None, "Di", "-/+"), ("Ed", "Flo", "*")]
    assert seats(reading) == [(TEAMS, 1), (TEAMS, 2), (TEAMS, 3)]
    assert reading.games.coloured == [False] * 3


@pytest.mark.parametrize(
    ("header", "row", "answer"),
    [
        ("Brett,Heim,Gast,Spieler Heim,Spieler Gast,Ergebnis", "2,Rooks,Pawns,Ada,Cy,1-0", None),
        ("Bd,Black,BlackTeam,White,WhiteTeam,Result", "2,Cy,Pawns,Ada,Rooks,1-0", None),
        ("Bo.,Team,White,Result,Black,Team", "2,Rooks,Ada,1-0,Cy,Pawns", None),
        ("x,y,z,White,Black,Result", "Pawns,Rooks,2,Ada,Cy,1-0", "team1=y,team2=x,board=z"),
    ],
)
def test_other_headings(header, row, answer):
    reading = read(header, row, columns=answer)
    assert (told(reading), seats(reading)) == ([("Ada", "Cy", "1-0")], [(TEAMS, 2)])


def test_stated_colours_put_white_first():
    rows = (
        "Rooks,Pawns,1,Ada,1-0,Cy,B",
        "Rooks,Pawns,2,Ben,1-0,Di,white",
        "Rooks,Pawns,3,Ed,1-0,Flo,",
    )
    reading = read(f"{CARD},Home colour", *rows)
    assert told(reading)[:2] == [("Cy", "Ada", "0-1"), ("Ben", "Di", "1-0")]
    assert seats(reading)[:2] == [(("Pawns", "Rooks"), 1), (TEAMS, 2)]
    assert reading.games.coloured == [True, True, False]


def test_doubles_on_a_card():
    reading = read(CARD, "Rooks,Pawns,1,Ada,3-1,Cy", "Rooks,Pawns,2,Ada / Ben,3-2,Cy / Di")
    assert (sides(reading)[1], seats(reading)[1]) == ("Ada + Ben; Cy + Di", (TEAMS, 2))


def test_what_makes_no_match():
    assert seats(read("board,white,black,result", "1,Ada,Cy,1-0")) == [None]
    assert seats(read("white,white club,black,black club,result", "Ada,X,Cy,Y,1-0")) == [None]
    assert noted(read(CARD, "Rooks,,1,Ada,1-0,Cy")) == ["tables.teams_left_out"]


def test_teams_are_the_players_where_there_are_no_others():
    reading = read("x,y,result", "Rooks,Pawns,1-0", columns="team1=x,team2=y")
    assert (told(reading), seats(reading)) == ([(*TEAMS, "1-0")], [None])


def test_pgn():
    game = '[White "Ada"]', '[Black "Cy"]', '[Result "1-0"]'
    teams = '[WhiteTeam "Rooks"]', '[BlackTeam "Pawns"]', '[Board "3"]'
    assert seats(read(*game, *teams, "1-0", *game, "1-0")) == [(TEAMS, 3), None]


PLAYERS = [
    player(1, "Ada", "", "3 w 1", "0000 - +", "0000 - -"),
    player(2, "Ben", "", "4 b =", "3 w 0", "0000 - -"),
    player(3, "Cy", "", "1 b 0", "2 b 1", "5 w 1"),
    player(4, "Di", "", "2 w =", "0000 - -", "0000 - -"),
    player(5, "Ed", "", "0000 - -", "0000 - -", "3 b 0"),
]
SQUADS = {"Rooks": "   1    2", "Pawns": "   3    4", "Kings": "   5"}


def squads_310():
    return [f"310 {n:3} {name:65}{own}" for n, (name, own) in enumerate(SQUADS.items(), 1)]


@pytest.mark.parametrize(
    "squads", [squads_310(), [f"013 {t:32}{own}" for t, own in SQUADS.items()]]
)
def test_trf_games_have_teams_and_boards(squads):
    reading = read(*squads, *PLAYERS)
    seated = [
        (game, seat) for game, seat in zip(games_of(reading), seats(reading), strict=True) if seat
    ]
    assert seated == [
        (("1", "Ada", "Cy", "1-0"), (TEAMS, 1)),
        (("1", "Di", "Ben", "1/2-1/2"), (("Pawns", "Rooks"), 2)),
        (("2", "Ben", "Cy", "0-1"), (TEAMS, 2)),
        (("2", "Ada", None, "+/-"), (TEAMS, 1)),
        (("3", "Cy", "Ed", "1-0"), (("Pawns", "Kings"), 1)),
    ]
    event = reading.games.event[0]
    assert event.teams.teams == [Team("Rooks", 1), Team("Pawns", 2), Team("Kings", 3)]
    assert (event.teams.boards, event.teams.scoring, event.teams.unplayed) == (2, MATCH_SCORING, [])


def test_trf_team_records():
    records = [
        *("362 TW 3     TD 1     TL 0", "202 EDET,BH:MP", "300   1   1   2    2    1"),
        *(
            "320  2.0  1.5   3",
            "240 H   2    3",
            "330 -+   3   1   3",
            "299    -1.0  -0.5  000    2",
        ),
    ]
    reading = read(*squads_310(), *records, *PLAYERS)
    details, half = reading.games.event[0].teams, Fraction(1, 2)
    assert [board for _, board in seats(reading)[:2]] == [2, 1]
    assert (details.scoring, details.tiebreaks) == (Scoring(3, 1, 0, 2), "EDET,BH:MP")
    assert details.unplayed == [
        UnplayedMatch("Kings", None, Outcome.PAIRING_BYE, "1"),
        UnplayedMatch("Kings", None, Outcome.HALF_BYE, "2"),
        UnplayedMatch("Rooks", "Kings", Outcome.BLACK_BY_FORFEIT, "3"),
    ]
    assert (details.teams[1], details.bye_board_points) == (Team("Pawns", 2, -1, -half), 3 * half)
    assert TeamDetails.parse(details.text) == details


def test_bad_trf_team_records():
    records = f"310   4 {'Queens':65}   1    9", "310   4 Knights", "240 F   1    7"
    assert faults(read(*squads_310(), *records, *PLAYERS)) == [
        *("trf.two_teams", "trf.no_such_number", "trf.bad_team", "trf.no_such_team")
    ]


@pytest.mark.parametrize("teams", [",", "Rooks,Pawns"])
def test_a_card_gives_its_date_round_and_event_once(teams):
    rows = "Rooks,Pawns,1,Ada,1-0,Cy,2026-10-06,3,Cup", f"{teams},2,Ben,0-1,Di,,,"
    games = read(f"{CARD},Date,Round,Event", *rows).games
    shared = zip(map(str, games.day), games.round, games.event, strict=True)
    assert [(day, label, event.name) for day, label, event in shared] == [
        ("2026-10-06", "3", "Cup")
    ] * 2


def test_a_board_that_was_put_off_stays_undated():
    rows = "Rooks,Pawns,1,Ada,1-0,Cy,2026-10-06", "Rooks,Pawns,2,Ben,,Di,"
    assert read(f"{CARD},Date", *rows).games.day[1] is None


def test_a_card_without_boards_runs_to_the_next_date():
    header = "Date,Home Team,Away Team,Home Player,Away Player,Score"
    rows = "2026-10-06,Rooks,Pawns,Ada,Cy,3-1", ",,,Ben,Di,3-2", "2026-10-07,,,Ada,Ben,3-0"
    assert seats(read(header, *rows)) == [(TEAMS, None), (TEAMS, None), (None, None)]


def test_a_board_that_both_teams_default_is_no_question():
    rows = "Rooks,Pawns,1,Ada,1-0,Cy", ",,2,Ben,0-0,Default", ",,3,Default,0-0,Default"
    assert told(read(CARD, *rows)) == [("Ada", "Cy", "1-0"), ("Ben", None, "-/-")]


def test_a_captains_own_card():
    reading = read("Team,Opponent team,Board,Player,Result,Opponent", "Rooks,Pawns,2,Ada,1-0,Cy")
    assert (told(reading), seats(reading)) == ([("Ada", "Cy", "1-0")], [(TEAMS, 2)])
