"""Tables of players."""

from datetime import date
from io import BytesIO

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.core.errors import LedgerError, UnknownColumns
from ledger.core.questions import Answers, Unanswered
from ledger.formats.files import read_roster
from ledger.formats.records import ListSelection, ReadOptions
from tests.formats.messages import faults, noted
from tests.stories import refused

ADA = ("Ada Quill", 185_025, 120, 1987, "2200123")


def read(content, **options):
    data = content if isinstance(content, bytes) else f"{content}\n".encode()
    return read_roster("members.csv", data, ReadOptions(**options), ListSelection())


def told(roster):
    return [
        (each.person.name, each.rating, each.games, each.person.born, each.person.fide_id)
        for each in roster.entries
    ]


@pytest.mark.parametrize(
    "content",
    [
        "name,rating,games,born,fide_id\nAda Quill,1850.25,120,1987,2200123",
        "Players\n\nFIDE ID,Last name,First name,Elo,Games played,DOB\n"
        "2200123,Quill,Ada,1850.25,120,03/04/1987",
        "Name;Vorname;DWZ;Partien;Jahrgang;FIDE-ID\nQuill;Ada;1.850,25;120;1987;2200123",
        "Nombre;Apellidos;Elo;Partidas;Nacimiento;ID FIDE\nAda;Quill;1850,25;120;1987;2200123",
        "\ufeffrank,player,player_id,rating,exact,games,k,peak,born,fide_id\n"
        "1,Ada Quill,7,1850,1850.25,120,20,1900,1987,2200123",
    ],
)
def test_one_player_written_in_many_ways(content):
    roster = read(content)
    assert (told(roster), roster.problems) == ([ADA], [])


def test_a_workbook():
    output = BytesIO()
    with xlsxwriter.Workbook(output, {"default_date_format": "dd/mm/yyyy"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Rating", "Games", "Born", "FideID"])
        sheet.write_row(1, 0, ["Ada Quill", 1850.25, 120, date(1987, 4, 3), 2200123])
    assert told(read(output.getvalue())) == [ADA]


def test_names_alone_and_unrated_players():
    assert [entry[0] for entry in told(read("Name\nAda\n'=1+1\nMarsh, Ben"))] == [
        "Ada",
        "=1+1",
        "Marsh, Ben",
    ]
    assert [entry[1] for entry in told(read("name,rating\nAda,0\nBen,unr\nCy,"))] == [None] * 3


def test_named_columns():
    assert told(read("Ada,1850\nBen,1700", columns="name=1,rating=2"))[0][:2] == ("Ada", 185_000)
    roster = read("Who,Elo,Blitz\nAda,1850,1600", columns="name=Who,rating=Blitz")
    assert told(roster) == [("Ada", 160_000, None, None, None)]


def test_every_bad_row_is_reported():
    roster = read(
        "name,rating,games,born\nAda,18500,,\nBen,,-3,\nCy,,,87\n,1500,3,\n"
        "Di,1500,,\nDi,1600,,\nMarsh, Ed,1500,3,1990\nBYE,,,\nDi,1500,,"
    )
    assert [each.place for each in roster.problems] == [
        f"members.csv:{line}" for line in (2, 3, 4, 5, 7, 8)
    ]
    assert [entry[0] for entry in told(roster)] == ["Di"]
    assert noted(roster) == ["cells.no_player"]


def test_tables_that_are_no_roster():
    with refused("rosters.unknown_names", UnknownColumns):
        read("Ada,1850")
    with refused("rosters.holds_results", UnknownColumns):
        read("player,opponent,result\nAda,Ben,1-0")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(0, 80), st.integers(0, 80), st.text('",;\n\0.-9 ', max_size=4))
def test_damage_gives_players_or_a_message(start, length, patch):
    whole = 'name,rating,games,born,fide_id\n"Quill, Ada",1850.25,120,1987,2200123\nBen,1700,3,,'
    try:
        roster = read(whole[:start] + patch + whole[start + length :])
    except LedgerError as refusal:
        assert "members.csv" in str(refusal)
    else:
        assert all(entry.person.name for entry in roster.entries)


def test_a_file_may_give_any_rating_that_can_be_typed():
    roster = read("name,rating\nAda,10000\nBen,10001")
    assert ([entry.rating for entry in roster.entries], len(roster.problems)) == ([1_000_000], 1)


@pytest.mark.parametrize(
    "content",
    [
        "Name,Rating,Last\nWei Sum,1500,1480",
        "Name,Surname,Rating\nWei Sum,Sum,1500",
        "Name,First name,Rating\nSum,Wei,1500\n# as of March,,",
        "Player #,Name,Rating\n7,Wei Sum,1500",
        "Rank,Name,Rating\n#1,Wei Sum,1500\nTotal,,1500",
        "Name,Elo,Rating\nWei Sum,1500,1500",
        "Name,Elo,Rating\nWei Sum,1500,",
        "Name,Rating change,Rating (Oct 2026)\nWei Sum,+12,1500",
        "Name,ECF rating\nWei Sum,1500",
    ],
)
def test_other_columns_are_not_taken_for_the_name_or_the_rating(content):
    roster = read(content)
    assert (told(roster), roster.problems) == ([("Wei Sum", 150_000, None, None, None)], [])


def test_two_ratings_with_an_equal_claim_are_asked_about():
    content = "Name,Start rating,Current rating\nAda,1200,1500"
    with refused("rosters.rating_column", Unanswered, heading="Current rating"):
        read(content)
    assert told(read(content, columns="rating=3"))[0][:2] == ("Ada", 150_000)


@pytest.mark.parametrize("first", ["Ada,unrated,Junior", "Ada,1400,Member"])
def test_the_first_player_is_not_taken_for_a_header(first):
    content = f"{first}\nBen,1500,Junior"
    assert [entry[0] for entry in told(read(content, columns="name=1,rating=2"))] == ["Ada", "Ben"]
    with pytest.raises(UnknownColumns):
        read(content)


def test_a_first_name_may_be_a_second_surname_too():
    assert told(read("Nombre,Apellidos\nMartín,Soler Martín"))[0][0] == "Martín Soler Martín"


def test_a_broken_formula_is_no_comment():
    assert faults(read("Name,Rating\n#REF!,1500\nBen,1400")) == ["cells.error_as_name"]


def test_figures_like_ratings_under_an_unknown_heading_are_asked_about():
    members = "Member,Member no,Club grade\nAda Quill,1001,1712\nBen Marsh,1002,\nCy Thorn,1003,980"
    with refused("rosters.rating_column", Unanswered, heading="Club grade"):
        read(members)
    assert [row[1] for row in told(read(members, columns="rating=3"))] == [171_200, None, 98_000]
    assert [row[1] for row in told(read(members, columns="name=1"))] == [None] * 3
    assert len(read("Name,Member no,Joined,Phone\nAda Quill,1001,2019,5550123").entries) == 1


@pytest.mark.parametrize("slip", ["18,500", "18.500"])
def test_a_digit_too_many_is_not_read_as_a_tiny_rating(slip):
    roster = read(f"name;rating\nAda;{slip}\nBen;1,850\nCy;18.5")
    assert [entry.rating for entry in roster.entries] == [185_000, 1850]
    assert [each.place for each in roster.problems] == ["members.csv:2"]


def test_no_column_need_be_the_rating():
    roster = read("Name,Elo,DWZ\nAda,1200,1500", answers=Answers(["no-rating"]))
    assert told(roster) == [("Ada", None, None, None, None)]


def test_the_choice_of_column_is_remembered_for_the_header(ledger):
    ledger.import_players(("a.csv", b"Name,Elo,DWZ\nAda,1200,1500\n"), answers=["rating-3"])
    ledger.import_players(("b.csv", b"Name,Elo,DWZ\nBen,1300,1600\n"))
    assert [row["rating"] for row in ledger.players()] == [1500, 1600]
