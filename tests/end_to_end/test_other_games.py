"""Scores, doubles and several sides, through every way of changing a game."""

from pathlib import Path

import pytest

from ledger import Ledger
from ledger.output.formats import as_file
from tests.stories import asked, ratings, refused, sheet

CASES = Path(__file__).parents[3] / "shared" / "cases" / "games"
HEADER = "date,red 1,red 2,blue 1,blue 2,score"
NIGHT = ["2026-03-02,Ann,Bob,Cy,Di,10-6", "2026-03-02,Ann,Cy,Bob,Di,4-10"]


def doubles(*rows):
    return sheet(*rows, header=HEADER)


def told(ledger):
    return [
        (" v ".join(map("+".join, row["sides"])), row["score"])
        for row in ledger.games()
        if row["status"] != "void"
    ]


def afresh(*rows):
    club = Ledger("afresh.db")
    club.import_games(doubles(*rows))
    return ratings(club)


@pytest.fixture
def club(ledger):
    ledger.import_games(doubles(*NIGHT), source="table")
    return ledger


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("2026-03-02,Ann,Bob,Cy,Di,10-7", ("Ann+Bob v Cy+Di", "10-7")),
        ("2026-03-02,Ann,Bob,Cy,Di,6-10", ("Ann+Bob v Cy+Di", "6-10")),
        ("2026-03-02,Ann,Ed,Cy,Di,10-6", ("Ann+Ed v Cy+Di", "10-6")),
    ],
)
def test_a_corrected_row_corrects_its_game(club, row, expected):
    club.import_games(doubles(row, NIGHT[1]), source="table", yes=True)
    assert told(club) == [expected, ("Ann+Cy v Bob+Di", "4-10")]
    assert [game["game_id"] for game in club.games()] == [1, 2]
    assert ratings(club) == afresh(row, NIGHT[1])
    club.undo(yes=True)
    assert (told(club)[0], club.verify()) == (("Ann+Bob v Cy+Di", "10-6"), [])


def test_the_same_game_typed_from_the_other_side_is_a_question(club):
    assert asked(club.add_game, "Di + Cy", "Bob + Ann", "6-10", date="2026-03-02")
    club.add_game("Ann + Di", "Bob + Cy", "10-6", date="2026-03-02")  # other partners
    assert len(club.games()) == 3


def test_an_edit_keeps_what_it_does_not_name(club):
    club.edit_game(1, result="11-9 7-11 4-11", yes=True)
    club.edit_game(2, black="Di", yes=True)
    assert told(club) == [("Ann+Bob v Cy+Di", "11-9 7-11 4-11"), ("Ann+Cy v Di", "4-10")]
    assert (club.games()[0]["points"], club.games()[0]["result"]) == ([1, 2], "0-1")


def test_a_misspelt_partner_is_merged_and_split_again(club):
    late = "2026-03-09,Ann,Robert,Cy,Di,10-2"
    club.import_games(doubles(late))
    before = ratings(club)
    club.merge("Robert", "Bob", yes=True)
    assert ratings(club) == afresh(*NIGHT, late.replace("Robert", "Bob"))
    assert [(row["partner"], row["games"]) for row in club.partners("Bob")] == [
        ("Ann", 2),
        ("Di", 1),
    ]
    club.split("Bob", spelling="Robert", yes=True)
    assert ratings(club) == before


def test_partners_cannot_be_merged_nor_anybody_play_twice(club):
    with refused("players.have_met"):
        club.merge("Bob", "Di", yes=True)
    with refused("games.named_twice"):
        club.add_game("Ann + Bob", "Cy + Ann", "10-6")
    with refused("games.one_player"):
        club.split("Di", games=[1], to="Bob", yes=True)


def test_a_statement_adds_up_for_a_partner(club):
    club.publish("2026-03")
    club.edit_game(1, result="6-10", yes=True)
    published = {row["player"]: row["exact"] for row in club.period("2026-03", published=True)}
    (line,) = club.explain("Bob")
    assert (line["kind"], line["delta"]) == ("correction", ratings(club)["Bob"] - published["Bob"])


@pytest.mark.parametrize("format", ["csv", "xlsx", "json"])
def test_the_game_list_and_an_export_bring_everything_back(club, format):
    club.add_game("Ann", "Bob", "11-9 7-11 11-4", date="2026-03-09")
    club.add_game(places="Di > Ann + Cy = Bob", date="2026-03-10")
    listed, restored = Ledger("listed.db"), Ledger("restored.db")
    listed.import_games((f"games.{format}", as_file(club.games(), format)))
    club.export("handover")
    restored.restore("handover")
    for copy in (listed, restored):
        assert (told(copy), ratings(copy), copy.verify()) == (told(club), ratings(club), [])


def test_an_events_table_has_points_for_and_against(ledger):
    ledger.import_games(doubles(*NIGHT), event="Cup")
    keys = "player", "points", "points_for", "points_against", "PD"
    assert [[row[key] for key in keys] for row in ledger.event_standings("Cup")] == [
        ["Bob", 2, 20, 10, 10],
        ["Di", 1, 16, 14, 2],
        ["Ann", 1, 14, 16, -2],
        ["Cy", 0, 10, 20, -10],
    ]
    with refused("teams.no_trf"):
        ledger.event_trf("Cup")


@pytest.mark.parametrize(
    "command",
    [
        *(["game", "list"], ["history", "Bob"], ["player", "show", "Bob"], ["explain", "Bob"]),
        *(["predict", "Ann", "Bob"], ["season"], ["game", "edit", 1, "--result", "0-1", "--yes"]),
    ],
    ids=lambda command: " ".join(command[:2]),
)
def test_a_pool_without_colours_names_none(club, run, command):
    printed = run(*command).output.lower()
    assert printed and "white" not in printed and "black" not in printed


@pytest.mark.skipif(not CASES.exists(), reason="needs the shared cases")
@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("sets_in_columns.csv", ["Una v Vik [2, 0]", "Vik v Wen [1, 2]", "Wen v Una [2, 1]"]),
        ("three_with_scores.csv", ["Wen v Una v Vik [25, 20, 19]", "Una v Wen v Vik [31, 18, 12]"]),
        (
            "singles_and_doubles.csv",
            ["Una v Vik [2, 1]", "Una+Wen v Vik+Xia [0, 2]", "Wen+Una v Xia+Vik [2, 0]"],
        ),
    ],
)
def test_shared_cases(ledger, file, expected):
    ledger.import_games(CASES / file)
    found = [
        " v ".join("+".join(name[:3] for name in side) for side in row["sides"])
        + f" {row['points']}"
        for row in ledger.games()
    ]
    assert found == expected


@pytest.mark.parametrize("day", ["2026-03-02", ""])
def test_a_sheet_that_gains_scores_is_still_its_source(ledger, day):
    pairs = ["Ann,Bob", "Cy,Di", "Ann,Cy", "Ann,Bob"]

    def imported(*results):
        rows = (f"{day},{pair},{result}" for pair, result in zip(pairs, results, strict=False))
        file = sheet(*rows, header="date,player 1,player 2,result")
        return ledger.import_games(file, date=None if day else "2026-03-02", yes=len(results) < 4)

    imported("1-0", "0-1", "1-0", "1-0")
    assert imported("3-1", "2-3", "3-0", "3-2").counts["completed"] == 4
    assert [score for _, score in told(ledger)] == ["3-1", "2-3", "3-0", "3-2"]
    imported("3-1", "2-3", "3-0")
    assert (len(told(ledger)), len(ledger.sources())) == (3, 1)


@pytest.mark.parametrize("partner", ["?", "Guest"])
def test_a_typed_game_with_an_unnamed_partner_is_not_rated(club, partner):
    before = ratings(club)
    club.add_game(f"{partner} + Ann", "Cy + Di", "10-3", date="2026-03-09")
    assert (club.games()[-1]["status"], ratings(club)) == ("unrated", before)


def test_typed_partners_are_not_taken_for_one_player(club):
    club.add_player("Ann Bob")
    club.add_game("Ann + Bob", "Cy / Di", "10-1", date="2026-03-09")
    club.add_game("Cy & Di", "Salt & Pepper", "10-2", date="2026-03-09", new=True)
    assert told(club)[2:] == [("Ann+Bob v Cy+Di", "10-1"), ("Cy+Di v Salt & Pepper", "10-2")]
    with refused("games.name_or_partners"):
        club.add_game("Ann / Eve", "Cy + Di", "10-3", new=True)
    with refused("cells.empty_side"):
        club.add_game("Ann +", "Cy + Di", "10-3")


@pytest.mark.parametrize("sign", [" - ", ", "])
def test_pairs_joined_by_a_dash_or_a_comma_are_a_question(ledger, sign):
    rows = '2026-03-02,"Ann+Bob","Cy+Di",6-4', '2026-03-09,"Ann+Cy","Bob+Di",6-2'
    file = sheet(*(row.replace("+", sign) for row in rows), header="date,pair 1,pair 2,score")
    assert asked(ledger.import_games, file).key.startswith("joined@")
    ledger.import_games(file, answers=["partners"])
    assert told(ledger) == [("Ann+Bob v Cy+Di", "6-4"), ("Ann+Cy v Bob+Di", "6-2")]


def test_a_club_after_a_dash_is_part_of_the_name(ledger):
    rows = "2026-03-02,Ann - Ely,Bob - Ely,6-4", "2026-03-09,Cy - Rye,Di - Rye,6-2"
    ledger.import_games(sheet(*rows, header="date,player 1,player 2,score"))
    assert told(ledger)[0] == ("Ann - Ely v Bob - Ely", "6-4")


def test_several_sides_are_shown_as_sides(club):
    club.add_game(places="Ann > Bob + Cy > Di", date="2026-03-09", event="Cup", round="1")
    assert club.history("Ann")[-1]["opponent"] == "Bob + Cy, Di"
    assert club.event_round("Cup")[0]["result"] == "1-2-3"


def test_a_published_list_differs_once_somebody_on_it_had_left(club):
    club.publish("2026-03", yes=True)
    club.edit_player("Di", left="2026-04-01", yes=True)
    assert not club.periods()[0]["differs"]
    club.edit_player("Di", left="2026-03-20", yes=True)
    assert club.periods()[0]["differs"]


def test_the_points_beside_each_place_are_kept(ledger):
    header = "date,1st,points,2nd,points,3rd,points"
    ledger.import_games(sheet("2026-03-02,Wen,10,Una,8,Vik,-3", header=header))
    assert (ledger.games()[0]["points"], ledger.games()[0]["places"]) == ([10, 8, -3], [1, 2, 3])


def test_two_plays_of_one_game_on_a_night_need_numbers(ledger):
    plays = [(1, "Wen,10"), (1, "Una,8"), (1, "Vik,7"), (2, "Xia,10"), (2, "Wen,6")]
    rows = [f"2026-03-02,Catan,{row},{number}" for number, row in plays]
    with refused("tables.games_run_together", name="Wen"):
        ledger.import_games(sheet(*rows, header="date,game,player,score,x"))
    ledger.import_games(sheet(*rows, header="date,game,player,score,game no"))
    assert told(ledger) == [("Wen v Una v Vik", "10-8-7"), ("Xia v Wen", "10-6")]


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_namesakes_who_are_partners_come_back_from_the_game_list(ledger, kind):
    for name in ("Jo Li", "Ann", "Bob"):
        ledger.add_player(name)
    ledger.add_player("Jo Li", namesake=True)
    ledger.add_game("Ann + #4", "Bob", "3-1", date="2026-03-02")
    ledger.add_game("#1", "Ann", "3-2", date="2026-03-03")
    ledger.add_game(places="Bob > #1 > #4", date="2026-03-04")
    file = f"games.{kind}", as_file(ledger.games(), kind)
    copy = Ledger("copy.db")
    copy.import_games(file)
    assert [sides for sides, _ in told(copy)] == [
        "Ann+Jo Li #4 v Bob",
        "Jo Li #1 v Ann",
        "Bob v Jo Li #1 v Jo Li #4",
    ]
    ledger.import_games(file)
    assert (len(ledger.games()), len(ledger.players()), len(copy.players())) == (3, 4, 4)


def test_two_partners_are_not_the_player_who_has_both_their_names(club):
    club.add_player("Ann Bob")
    assert {row["player"] for row in club.predict("Ann + Bob", "Cy")} == {"Ann", "Bob", "Cy"}
