"""Merged cells, formulas with no saved value, and workbooks that would take too much memory."""

import re
import zipfile
from datetime import date
from io import BytesIO
from pathlib import Path

import pytest
import xlsxwriter

from ledger.formats.files import read_results, read_roster
from ledger.formats.records import ListSelection, ReadOptions
from ledger.formats.workbook import size
from tests.formats.messages import has
from tests.stories import refused

HEADER = ["Date", "White", "Black", "Result", "Event"]
DAY = "2026-03-05"
FIRST = [DAY, "Ada", "Ben", "1-0", "Cup"]
BOTH = [(DAY, "Ada", "Ben", "1-0"), (DAY, "Cy", "Di", "0-1")]
XLS = (Path(__file__).parents[1] / "data" / "merged.xls").read_bytes()


def xlsx(*rows, merged=(), cells=None, sheets=1):
    """Each merged range keeps what `rows` has in its first cell."""
    output = BytesIO()
    with xlsxwriter.Workbook(output) as book:
        for _ in range(sheets):
            sheet = book.add_worksheet()
            for cell_range in merged:
                sheet.merge_range(cell_range, "")
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
            for address, value in (cells or {}).items():
                if isinstance(value, tuple):
                    sheet.write_formula(address, value[0], None, value[1])
                else:
                    sheet.write(address, value)
    return output.getvalue()


def zipped(parts):
    output = BytesIO()
    with zipfile.ZipFile(output, "w") as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return output.getvalue()


def rewritten(data, pattern, replacement):
    """The workbook as another program would have written its sheets."""
    with zipfile.ZipFile(BytesIO(data)) as package:
        parts = {name: package.read(name).decode() for name in package.namelist()}
    sheets = {n: re.sub(pattern, replacement, x) for n, x in parts.items() if "sheets/" in n}
    return zipped(parts | sheets)


def cell(text, attributes=""):
    words = f"<text:p>{text}</text:p>"
    return f'<table:table-cell office:value-type="string" {attributes}>{words}</table:table-cell>'


def row(*cells, times=1):
    content = "".join(each if each.startswith("<") else cell(each) for each in cells)
    return f'<table:table-row table:number-rows-repeated="{times}">{content}</table:table-row>'


def ods(*rows):
    table = f'<table:table table:name="Sheet1">{row(*HEADER)}{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
            "META-INF/manifest.xml": "<manifest:manifest/>",
        }
    )


def read(data, **options):
    return read_results("club", data, ReadOptions(**options))


def told(reading):
    games = reading.games
    rows = zip(games.day, games.white, games.black, games.outcome, strict=True)
    return [(str(day), white.name, black.name, str(result)) for day, white, black, result in rows]


COVERED, TALL = "<table:covered-table-cell/>", 'table:number-rows-spanned="2"'


@pytest.mark.parametrize(
    "data",
    [
        xlsx(HEADER, FIRST, ["", "Cy", "Di", "0-1"], merged=["A2:A3", "E2:E3"]),
        ods(
            row(cell(DAY, TALL), "Ada", "Ben", "1-0", cell("Cup", TALL)),
            row(COVERED, "Cy", "Di", "0-1", COVERED),
        ),
    ],
    ids=["xlsx", "ods"],
)
def test_a_merged_cell_holds_its_value_in_every_row(data):
    reading = read(data)
    assert (told(reading), reading.problems, reading.notes) == (BOTH, [], [])
    assert [event.name for event in reading.games.event] == ["Cup", "Cup"]


def test_merged_cells_dates_and_times_in_the_old_format():
    reading = read(XLS)
    assert (told(reading), reading.problems) == (BOTH, [])
    assert (reading.games.day[0], reading.games.time[0]) == (date(2026, 3, 5), 19 * 3600 + 30 * 60)


def test_a_merge_ends_where_it_ends():
    later = ["2026-03-12", "Ada", "Cy", "1-0"]
    data = xlsx(HEADER, FIRST, [DAY, "Cy", "Di", "0-1"], later, merged=["E2:E3"])
    assert [event and event.name for event in read(data).games.event] == ["Cup", "Cup", None]


def test_merged_titles_and_captions_are_no_games():
    rows = [["Harbour Club"], [], HEADER, FIRST, ["", "Round 2"], [], ["", "Cy", "Di", "0-1"]]
    reading = read(xlsx(*rows, merged=["A1:E2", "A4:A7", "B5:D6"]))
    assert (told(reading), reading.problems, reading.games.round) == (BOTH, [], [None, "2"])


def test_a_game_two_rows_tall_is_one_game():
    rows = [[*HEADER, "Remark"], [*FIRST, "Adjourned"], [""] * 5 + ["and resumed"]]
    assert told(read(xlsx(*rows, merged=[f"{c}2:{c}3" for c in "ABCDE"]))) == BOTH[:1]


def test_merged_players_with_two_results_played_twice():
    reading = read(xlsx(HEADER, FIRST, ["", "", "", "0-1"], merged=["A2:A3", "B2:B3", "C2:C3"]))
    assert told(reading) == [BOTH[0], (DAY, "Ada", "Ben", "0-1")]


def test_a_roster_has_merged_cells_and_formulas_too():
    rows = [["Surname", "First name", "Rating"], ["Quill", "Ada", 1800], ["", "Ben", 1500]]
    data = xlsx(*rows, ["Thorn", "Cy", "=C2"], merged=["A2:A3"])
    roster = read_roster("club", data, ReadOptions(), ListSelection())
    assert [entry.person.name for entry in roster.entries] == ["Ada Quill", "Ben Quill"]
    assert [problem.place for problem in roster.problems] == ["club[Sheet1]:4"]


FORMULAS = xlsx(HEADER, FIRST, ["=A2", "=C2", "=B2", "=D2"])
NO_VALUES = rewritten(FORMULAS, "</f><v>0</v>", "</f><v/>")


@pytest.mark.parametrize(
    "data",
    [
        FORMULAS,
        NO_VALUES,
        rewritten(FORMULAS, "</f><v>0</v>", "</f>"),
        rewritten(NO_VALUES, r' r="\w+"', ""),
        ods(row(*FIRST), row('<table:table-cell table:formula="of:=[.A2]"/>', "Cy", "Di", "0-1")),
    ],
    ids=["zeros", "empty", "absent", "no addresses", "ods"],
)
def test_a_formula_with_no_saved_value_is_a_bad_row(data):
    reading = read(data)
    (problem,) = reading.problems
    assert (told(reading), problem.place) == (BOTH[:1], "club[Sheet1]:3")
    assert has("workbooks.unsaved_formula", problem.message, column="A")


@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, ["=X1", "=X2", "=X3", "=X4"]],
        [["=X1", "=X2", "=X3"]],
        [["No.", "Name", "1", "2"], [1, "Ada", "*", 1], [2, "Ben", "=1-D2", "*"]],
    ],
    ids=["every game", "every cell", "crosstable"],
)
def test_a_sheet_that_cannot_be_read_without_its_formulas_says_so(rows):
    with refused("workbooks.unsaved_formula"):
        read(xlsx(*rows))


def test_formulas_that_are_saved_or_not_needed_are_no_fault():
    empty_text = '<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>'
    for data in (
        xlsx(HEADER, FIRST[:3], cells={"D2": ("=X1", "1-0")}),
        xlsx([*HEADER, "Running total"], [*FIRST, "=X1"]),
        rewritten(xlsx(HEADER, FIRST, cells={"B3": ("=X1", "gone")}), "gone", ""),
        ods(row(*FIRST), row(empty_text)),
    ):
        reading = read(data)
        assert (told(reading), reading.problems) == (BOTH[:1], [])


def test_a_stray_cell_is_passed_over_while_the_sheet_is_small():
    assert told(read(xlsx(HEADER, FIRST, cells={"H50000": "x"}))) == BOTH[:1]


PADDING = row('<table:table-cell table:number-columns-repeated="1024"/>', times=99_997)


@pytest.mark.parametrize(
    ("data", "sheet", "corner"),
    [
        (xlsx(HEADER, FIRST, cells={"Z1048576": "x"}), None, (1_048_576, "Z")),
        (ods(row(*FIRST), PADDING, row(*["x"] * 52)), None, (100_000, "AZ")),
        (XLS, "Stray", (65_536, "IV")),
    ],
    ids=["xlsx", "ods", "xls"],
)
def test_a_cell_far_outside_the_table_is_named(data, sheet, corner):
    with refused("workbooks.nearly_empty", row=corner[0], column=corner[1]):
        read(data, sheet=sheet)


def test_empty_rows_after_the_last_value_do_not_count():
    assert told(read(ods(row(*FIRST), PADDING))) == BOTH[:1]


def test_the_limits_hold_for_all_sheets_together():
    data = xlsx(HEADER, FIRST, cells={"J100000": "x"}, sheets=6)
    with refused("workbooks.nearly_empty", sheet="Sheet6"):
        read(data)
    assert told(read(data, sheet="Sheet2")) == BOTH[:1]


NOTE = "n" * 32_000


@pytest.mark.parametrize(
    "data",
    [xlsx(HEADER, *[[*FIRST, NOTE]] * 3200), ods(row(*FIRST, NOTE, times=3200))],
    ids=["xlsx", "ods"],
)
def test_a_long_note_counts_for_every_row_that_shares_it(data):
    with refused("workbooks.too_much_text", most=100_000_000):
        read(data)


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("MAX_WORKBOOK_TEXT", "workbooks.too_much_text"),
        ("MAX_WORKBOOK_CELLS", "workbooks.too_many_cells"),
    ],
)
def test_the_old_format_has_the_same_limits(monkeypatch, limit, code):
    monkeypatch.setattr(size, limit, 20)
    with refused(code, most=20):
        read(XLS)


def test_a_workbook_with_a_password():
    manifest = "<manifest:manifest><manifest:encryption-data/></manifest:manifest>"
    with refused("workbooks.password"):
        read(zipped({"content.xml": "\x01\x02", "META-INF/manifest.xml": manifest}))
