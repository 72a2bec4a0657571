"""Reading crosstables. Rows are written here with `|` between cells."""

from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.core.errors import AmbiguousDates, LedgerError
from ledger.core.outcome import System
from ledger.core.questions import Answers, Unanswered
from ledger.formats.crosstable.reader import is_crosstable, read_crosstable
from ledger.formats.records import ReadOptions
from tests.formats.messages import faults, has, noted
from tests.stories import refused

SWISS = """\
From the Tournament-Database of Chess-Results https://chess-results.com
Harbour Open 2026
Date : 2026/03/14 to 2026/03/28
Last update 29.03.2026 18:17:32
Final Ranking crosstable after 3 Rounds
Rk.||Name|Rtg|FED|1.Rd|2.Rd|3.Rd|Pts. |TB1
1|WFM|Ada *)|2105|NOR| 2w1|-1| 3b½|2,5|4
2||Ben |1840|ENG| 1b0| 3w+|0|1|3
||Cy|0|GER|  -½| 2b-| 1w½|1|3

Annotation:
Tie Break1: Buchholz|(variabel|with parameter)
Chess-Tournament-Results-Server: Chess-Results"""
SWISS_GAMES = [
    ("1", "Ada", "Ben", "1-0"),
    ("1", "Cy", None, "half-point bye"),
    ("2", "Ben", "Cy", "+/-"),
    ("2", "Ada", None, "bye"),
    ("3", "Cy", "Ada", "1/2-1/2"),
    ("3", "Ben", None, "zero-point bye"),
]
GRID = """\
No.|Name|Rtg|1|2|3|Pts.
1|Ada|2105|*|1|½|1.5
2|Ben|1840|0|*|+|1
3|Cy||0.5|-|*|0.5"""
GRID_GAMES = [
    (None, "Ada", "Ben", "1-0"),
    (None, "Ada", "Cy", "1/2-1/2"),
    (None, "Ben", "Cy", "+/-"),
]


def rows_of(text):
    return [line.split("|") if line else [] for line in text.split("\n")]


def read(text, **options):
    return read_crosstable("table.csv", rows_of(text), ReadOptions(**options))


def games_of(reading):
    games = reading.games
    return [
        (round_no, white and white.name, black and black.name, outcome.value)
        for round_no, white, black, outcome in zip(
            games.round, games.white, games.black, games.outcome, strict=True
        )
    ]


def entrants_of(reading):
    return [(e.person.name, e.start_no, e.rating) for e in reading.games.event[0].entrants]


def test_a_chess_results_ranking():
    assert is_crosstable(rows_of(SWISS))
    reading = read(SWISS)
    event = reading.games.event[0]
    assert (games_of(reading), reading.problems, reading.notes) == (SWISS_GAMES, [], [])
    assert (event.name, event.system) == ("Harbour Open 2026", System.SWISS)
    assert (event.start, event.end) == (date(2026, 3, 14), date(2026, 3, 28))
    assert entrants_of(reading) == [("Ada", None, 2105), ("Ben", None, 1840), ("Cy", None, None)]
    assert (reading.games.line[:2], reading.games.black_rating[0]) == ([7, 9], 1840)


def test_the_time_of_upload_is_not_the_date_of_play():
    assert set(read(SWISS.replace("Date : 2026/03/14 to 2026/03/28", "")).games.day) == {None}


@pytest.mark.parametrize(
    "changes",
    [
        {"½": "0.5", "-1": "-1.0"},
        {"-1": "'-1", "|0|1|3": "|-0|1|3"},
        {"1b0": "1s0", "2b-": "2s-", "3b½": "3s½", "Pts.": "Pkt.", "Rk.": "Rg."},
        {"1b": "1n", "2b": "2n", "3b": "3n", "1w": "1b", "2w": "2b", "3w": "3b"},
        {"Pts. ": "Club"},
        {"\n2|": "\nRk.||Name|Rtg|FED|1.Rd|2.Rd|3.Rd|Pts. |TB1\n2|"},
    ],
)
def test_other_spellings(changes):
    text = SWISS
    for old, new in changes.items():
        text = text.replace(old, new)
    reading = read(text)
    assert (games_of(reading), reading.problems, reading.notes) == (SWISS_GAMES, [], [])


def test_a_result_spread_over_three_columns():
    reading = read("Rank|Name|1.Rd.|||Pts\n1|Ada|2|b|1|1\n2|Ben|1|w|0|0\n3|Cy|-|-|½|½")
    assert games_of(reading) == [("1", "Ben", "Ada", "0-1"), ("1", "Cy", None, "half-point bye")]


@pytest.mark.parametrize("cells", [("1w1", "3b0", "-0"), ("2w1", "1b0", "-0")])
def test_opponents_are_starting_numbers_or_places_whichever_fits(cells):
    reading = read("No.|Name|1.Rd\n3|Ada|{}\n1|Ben|{}\n2|Cy|{}".format(*cells))
    assert games_of(reading)[0] == ("1", "Ada", "Ben", "1-0")
    assert sorted(entrants_of(reading)) == [("Ada", 3, None), ("Ben", 1, None), ("Cy", 2, None)]
    assert (reading.games.event[0].name, reading.games.event[0].system) == ("table", None)


def test_unfinished_unrated_and_uncoloured_games():
    reading = read("No.|Name|R1|R2|R3\n1|Ada|2w|2b1u|2-½\n2|Ben|1b|1w0u|1-½")
    assert [game[3] for game in games_of(reading)] == ["*", "0-1 unrated", "1/2-1/2"]
    assert reading.games.coloured == [True, True, False]


@pytest.mark.parametrize("label", ["Pts. |TB1", "TB1|TB2"])
def test_a_bye_shown_as_one_but_counted_as_a_half(label):
    reading = read(SWISS.replace("2,5", "2").replace("Pts. |TB1", label))
    assert reading.games.event[0].scoring.pairing_bye == Fraction(1, 2)


def test_swiss_perfect():
    reading = read(
        "No|Name|Intl Id|Loc Id|Total| 1  | 2  \n\n"
        "1 |Ada|99000001|12|1.5| 2:W| 0:=\n"
        "2 |Ben||13|1| 1:L| 3:+\n"
        "3 |Cy||14|0|  : | 2:-"
    )
    assert games_of(reading) == [
        ("1", "Ada", "Ben", "1-0"),
        ("2", "Ben", "Cy", "+/-"),
        ("2", "Ada", None, "half-point bye"),
    ]
    assert (reading.games.white[0].fide_id, reading.games.black[0].fide_id) == ("99000001", None)
    assert not any(reading.games.coloured)


@pytest.mark.parametrize("diagonal", ["*", "X", ""])
def test_a_round_robin_grid(diagonal):
    reading = read(GRID.replace("*", diagonal))
    assert (games_of(reading), reading.problems, reading.notes) == (GRID_GAMES, [], [])
    assert reading.games.event[0].system is System.ROUND_ROBIN
    assert not any(reading.games.coloured)


def test_a_grid_sorted_by_rank_with_columns_by_starting_number():
    reading = read("No.|Name|1|2|3\n2|Ada|1|*|½\n3|Cy||½|*\n1|Ben|*|0|")
    assert sorted(games_of(reading)) == GRID_GAMES[:2]


def test_several_games_in_a_cell():
    reading = read("No.|Name|1|2\n1|Ada|* *|1 ½ 1\n2|Ben|0 1/2 0|* *")
    assert [game[3] for game in games_of(reading)] == ["1-0", "1/2-1/2", "1-0"]


def test_byes_beside_a_grid():
    reading = read("No.|Name|1|2|Other|Pts.\n1|Ada|*|1||1\n2|Ben|0|*|-1 -½|1.5")
    assert [game[3] for game in games_of(reading)] == ["1-0", "bye", "half-point bye"]
    assert (reading.problems, reading.notes) == ([], [])


def test_a_grid_in_three_point_scoring():
    reading = read("Rk.|Name|1|2|3|Pts.\n1|Ada|*|3|1|4\n2|Ben|0|*|+|3\n3|Cy|1|-|*|1")
    assert (games_of(reading), reading.games.event[0].scoring.win) == (GRID_GAMES, 3)


@pytest.mark.parametrize(
    ("text", "place", "code", "kept"),
    [
        (SWISS.replace("1b0", "1b1"), "table.csv:7", "charts.results_differ", SWISS_GAMES[1:]),
        (SWISS.replace("1b0", "lost"), "table.csv:8", "charts.bad_round", SWISS_GAMES[1:]),
        (GRID.replace("1840|0", "1840|½"), "table.csv:2", "charts.results_differ", GRID_GAMES[1:]),
        (GRID.replace("1840|0", "1840|"), "table.csv:2", "charts.one_sided", GRID_GAMES[1:]),
        (GRID.replace("1840|0", "1840|lost"), "table.csv:3", "charts.bad_square", GRID_GAMES[1:]),
    ],
)
def test_a_faulty_cell_is_located_and_costs_one_game(text, place, code, kept):
    reading = read(text)
    (problem,) = reading.problems
    assert (problem.place, games_of(reading)) == (place, kept)
    assert has(code, problem.message)


@pytest.mark.parametrize(
    "text",
    [
        SWISS.partition("\n||Cy")[0],
        SWISS.partition("| 1w½")[0],
        GRID[:-8],
        "No|Name|1\n1|Ada|2:W\n2|Ben|1:",
    ],
)
def test_a_cut_off_table_is_refused(text):
    with pytest.raises(LedgerError) as refusal:
        read(text)
    assert refusal.value.code in ("charts.cut_before_opponent", "charts.cut_in_last_row")


@pytest.mark.parametrize(
    "text",
    [
        "white|black|result\nAda|Ben|1-0",
        "No.|Name|Rtg\n1|Ada|2105",
        "Name|1|2|3\nAda|1|0|1\nBen|0|1|0",
        "Player|1|2|Result\nAda|11|9|1:0",
        "",
    ],
)
def test_other_tables_are_not_crosstables(text):
    assert not is_crosstable(rows_of(text))
    with refused("charts.no_crosstable"):
        read(text)


EDITS = st.lists(
    st.tuples(st.integers(0, 400), st.integers(0, 9), st.text("|\n0139wb:½+-*²٣ ", max_size=4)),
    max_size=3,
)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.sampled_from([SWISS, GRID]), EDITS, st.integers(0, 150))
def test_damage_gives_a_message_or_sound_games(text, edits, cut):
    for position, length, insertion in edits:
        start = position % (len(text) + 1)
        text = text[:start] + insertion + text[start + length :]
    try:
        reading = read(text[: len(text) - cut % (len(text) // 2 + 1)])
    except LedgerError as refusal:
        assert str(refusal).startswith("table.csv")
        return
    assert all(problem.place.startswith("table.csv:") for problem in reading.problems)
    assert {game[3] for game in games_of(reading) if game[:3] == SWISS_GAMES[0][:3]} <= {"1-0"}


def test_a_whole_result_in_a_grid_is_not_three_games():
    reading = read("No.|Name|1|2|3\n1|Ada|*|1-0|½ - ½\n2|Ben|0-1|*|1\n3|Cy|½ - ½|0|*")
    assert games_of(reading) == [(None, "Ben", "Cy", "1-0")]
    assert set(faults(reading)) == {"charts.bad_square"}


def test_a_forfeit_between_two_games_of_a_grid():
    reading = read("No.|Name|1|2\n1|Ada|*|1 - 0\n2|Ben|0 + 1|*")
    assert [game[3] for game in games_of(reading)] == ["1-0", "-/+", "0-1"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{GRID}\n\nSection B\n{GRID}", 8),
        (f"{GRID}\n\n1|Dee||*|1\n2|Eli||0|*", 6),
        (f"{GRID}\n\nName|1|2\nDee|*|1\nEli|0|*", 6),
        ("Name|1|2\nAda|*|1\nBen|0|*\n\nName|1|2\nDee|*|1\nEli|0|*", 6),
        ("No|Name|R1\n1|Ada|2w1\n2|Ben|1b0\nNo|Name|R1\n1|Dee|2w1\n2|Eli|1b0", 5),
    ],
)
def test_a_second_section_is_refused_rather_than_lost(text, line):
    with refused("charts.second_table", place=f"table.csv:{line}"):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "No|Name|R1|R2|Final\n1|Ada|2w1|2b1|2w0\n2|Ben|1b0|1w0|1b1",
        "No|Name|R1|R2|R2\n1|Ada|2w1|2b1|2w0\n2|Ben|1b0|1w0|1b1",
        "No|Name|1|2|1|2\n1|Ada|*|1|*|0\n2|Ben|0|*|1|*",
    ],
)
def test_results_outside_the_numbered_columns_are_refused_rather_than_lost(text):
    with refused("charts.unnumbered_results", place="table.csv:1", column=5):
        read(text)


def test_first_names_and_school_classes():
    reading = read("Nr|Name|Vorname|Klasse|R1\n1|Quill|Ada|2b|2w1\n2|Quill|Ben|1b|1s0")
    assert games_of(reading) == [("1", "Ada Quill", "Ben Quill", "1-0")]


def test_one_mistyped_colour_does_not_reverse_the_others():
    reading = read("No|Name|R1|R2\n1|Ada|2w1|2n1\n2|Ben|1b0|1w0")
    assert games_of(reading)[0] == ("1", "Ada", "Ben", "1-0")


@pytest.mark.parametrize(
    "line", ["Date|2026-03-14", "Datum: 14.03.2026 bis 02.04.2026", "Date:|March 14|2026"]
)
def test_the_date_line_as_people_write_it(line):
    event = read(f"{line}\nHarbour Open\n{GRID}").games.event[0]
    assert (event.name, event.start) == ("Harbour Open", date(2026, 3, 14))


def test_an_ambiguous_date_line_is_asked_about():
    with refused("cells.which_order", AmbiguousDates):
        read(f"Date: 03/04/2026\n{GRID}")


def test_a_rating_that_cannot_be_read_is_asked_about_and_an_id_is_left_out():
    table = "No.|Name|Rtg|FideID|1|2\n1|Ada|18OO|77|*|1\n2|Ben|1840|7x|0|*"
    with refused("files.unread_ratings", Unanswered) as asked:
        read(table)
    assert asked.value.question.rows == [("2", "Ada", "18OO")]
    reading = read(table, answers=Answers(["no-rating"]))
    assert entrants_of(reading) == [("Ada", 1, None), ("Ben", 2, 1840)]
    assert (noted(reading), reading.notes[0].values["place"]) == (
        ["cells.fide_id_left_out"],
        "table.csv:3",
    )
