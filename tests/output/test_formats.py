import csv
import io
import json
import zipfile
from datetime import date
from html import escape

import pytest
from markdown_it import MarkdownIt
from python_calamine import CalamineWorkbook
from rich.cells import cell_len

from ledger import Ledger
from ledger.core.receipt import Move
from ledger.output.formats import as_chat, as_file
from ledger.output.moves import by_size, moves_table
from ledger.output.table import Column, Kind, Table
from tests.stories import ratings

NAMES = ["<script>", "=1+1", "../x", "[red]", "a|b", "王小明", "Zoë *Ng*", "@sum", "<r>Bo & Co</r>"]
NAMES += ["x;=1+1", "y;'@a;-b", 'z;"+1', "O'Neil; Jo"]
COLUMNS = Column("player", "Player"), Column("exact", "Exact", Kind.EXACT)
TABLE = Table(
    "<b>List</b> #",
    [*COLUMNS, Column("day", "Day", Kind.DATE)],
    [{"player": name, "exact": -1.5, "day": date(2026, 3, 4)} for name in NAMES],
    footer=["# 1 <i>"],
)


def unquoted(page):
    return page.replace("&quot;", '"').replace("&#x27;", "'")


def test_html_and_markdown_show_every_name_as_it_is():
    markdown = MarkdownIt().enable("table").render(as_file(TABLE, "markdown").decode())
    for page in (markdown, as_file(TABLE, "html").decode()):
        assert all(f">{escape(name, quote=False)}</td>" in unquoted(page) for name in NAMES)
        assert f">{escape(TABLE.title)}</h" in page
        assert "<p># 1 &lt;i&gt;</p>" in page


def test_csv_is_marked_as_utf8_and_holds_no_formula():
    data = as_file(TABLE, "csv")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbf")
    assert rows[2] == ["'=1+1", "-1.5", "2026-03-04"]


def test_csv_holds_no_formula_when_split_at_semicolons():
    rows = csv.reader(io.StringIO(as_file(TABLE, "csv").decode("utf-8-sig")), delimiter=";")
    assert [cell for row in rows for cell in row if cell[0] in "=+-@"] == []


def test_json_keeps_numbers_and_names():
    rows = json.loads(as_file(TABLE, "json"))
    assert rows == [{"player": name, "exact": -1.5, "day": "2026-03-04"} for name in NAMES]


def test_a_workbook_has_real_numbers_and_dates_under_a_frozen_header():
    data = as_file(TABLE, "xlsx")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    sheet = zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    assert rows[1:] == [[name.replace(";'", ";''"), -1.5, date(2026, 3, 4)] for name in NAMES]
    assert b'state="frozen"' in sheet
    assert b"<f>" not in sheet


def test_the_terminal_lines_up_wide_letters():
    lines = str(TABLE).splitlines()[4 : 4 + len(NAMES)]
    assert all(line.startswith(name) for line, name in zip(lines, NAMES, strict=True))
    assert len(set(map(cell_len, lines))) == 1


def test_the_terminal_wraps_wide_letters_by_their_width():
    table = Table("", COLUMNS, [{"player": "山田太郎 佐藤花子 鈴木一郎", "exact": 1500}])
    text = table.as_text(width=24)
    assert max(map(cell_len, text.splitlines())) <= 24
    assert "鈴木一郎" in text


def test_chat_rounds_halves_away_from_zero():
    row = {"rank": 1, "player": "Ada", "rating": 1503, "provisional": False}
    table = Table("List", [], [row | {"change": change} for change in (2.5, -2.5, 0.4)])
    assert as_chat(table) == "List\n1. Ada 1503 (+3)\n1. Ada 1503 (-3)\n1. Ada 1503\n"


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_exported_games_import_unchanged(ledger, format):
    results = ["1-0", "0-1", "1/2-1/2", "+/-", "-/+"] * 3
    games = list(zip(NAMES, NAMES[1:], results, strict=False))
    ledger.add_games(games, date="2026-03-04", new=True)
    copy = Ledger("copy.db")
    copy.import_games((f"games.{format}", as_file(ledger.games(), format)))
    assert [(row["white"], row["black"], row["result"]) for row in copy.games()] == games
    assert ratings(copy) == ratings(ledger)


def test_words_too_long_to_share_a_line_overhang_their_columns():
    long = "Featherstonehaugh-Cholmondeley"
    columns = [Column("white", "White"), Column("black", "Black"), COLUMNS[1]]
    rows = [{"white": long, "black": long, "exact": 1}, {"white": "Al", "black": "Bo", "exact": 2}]
    assert Table("", columns, rows).as_text(width=40).splitlines()[3:] == [
        long,
        " " * 10 + long,
        " " * 36 + "1.00",
        "Al" + " " * 15 + "Bo" + " " * 17 + "2.00",
    ]


def test_readers_can_tell_namesakes_apart(ledger):
    ledger.add_player("Jo Lee", rating=1700)
    ledger.add_player("Jo Lee", rating=1300, namesake=True)
    ledger.add_player("Al Fry", rating=1500)
    ledger.add_games([("#1", "#2", "1-0"), ("#3", "#2", "1-0")], date="2026-01-08")
    for format in ("table", "html", "markdown", "chat"):
        text = as_file(ledger.standings(), format).decode()
        assert text.index("Jo Lee #1") < text.index("Al Fry") < text.index("Jo Lee #2")
        assert "Al Fry #" not in text
    assert str(ledger.games()).count("Jo Lee #2") == 2
    assert b"Jo Lee #" not in as_file(ledger.standings(), "json")


def test_everybody_who_moves_by_a_point_is_named_and_a_newcomer_has_a_change():
    moves = [Move(n, f"Member {n}", "standard", None, 1520, 1500) for n in range(42)]
    slight = Move(99, "Ada", "standard", 1700, 1700.5)
    assert by_size([*moves, slight]) == (moves, [slight])
    assert [row["change"] for row in moves_table(moves)] == [20] * 42
