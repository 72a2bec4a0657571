"""One season saved in every way, real samples, and files that are damaged or something else."""

import csv
import zipfile
from datetime import date, datetime
from io import BytesIO, StringIO
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.core.errors import LedgerError
from ledger.core.outcome import Status
from ledger.core.questions import Answers, Unanswered
from ledger.formats.files import load, read_results, read_roster
from ledger.formats.limits import MAX_FILE_BYTES
from ledger.formats.records import ListSelection, ReadOptions
from ledger.formats.workbook import book as workbook
from tests.formats.messages import has
from tests.stories import refused

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "tables"
HEADER = ("Date", "White", "Black", "Result")
SEASON = [
    (date(2026, 3, 5), "José Núñez", "Ada Quill", "1-0"),
    (date(2026, 3, 5), "Marsh, Ben", "Zoë Brandt", "1/2-1/2"),
    (date(2026, 3, 19), "Ada Quill", "Marsh, Ben", "0-1"),
    (date(2026, 4, 2), "Zoë Brandt", "José Núñez", "0-1"),
    (date(2026, 4, 23), "Ada Quill", "Zoë Brandt", "1-0"),
    (date(2026, 4, 23), "Ada Quill", "Zoë Brandt", "1-0"),
]


def text(rows, encoding="utf-8", before="", **dialect):
    output = StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return (before + output.getvalue()).encode(encoding)


def respelled(header, dates="%Y-%m-%d", results=("1-0", "0-1", "1/2-1/2")):
    spelling = dict(zip(("1-0", "0-1", "1/2-1/2"), results, strict=True))
    rows = [
        (day.strftime(dates), white, black, *spelling[result].format(white, black).split("|"))
        for day, white, black, result in SEASON
    ]
    return [header.split(","), *rows]


def xlsx(hidden=(), **sheets):
    output = BytesIO()
    with xlsxwriter.Workbook(output, {"default_date_format": "dd/mm/yyyy"}) as book:
        book.set_properties({"created": datetime(2026, 5, 1)})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 1, row)
            if name in hidden:
                sheet.hide()
    return output.getvalue()


def zipped(**parts):
    output = BytesIO()
    with zipfile.ZipFile(output, "w") as package:
        for name, content in parts.items():
            package.writestr(zipfile.ZipInfo(name), content)
    return output.getvalue()


def ods(rows, after=""):
    def cell(value):
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        words = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string">{words}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="A">'
        f"{body}{after}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        mimetype="application/vnd.oasis.opendocument.spreadsheet",
        **{"content.xml": content, "META-INF/manifest.xml": "<manifest:manifest/>"},
    )


PLAIN = [HEADER, *SEASON]
SAVED = {
    "comma": text(PLAIN),
    "unix": text(PLAIN, lineterminator="\n").rstrip(),
    "old mac": text(PLAIN, lineterminator="\r"),
    "all quoted": text(PLAIN, quoting=csv.QUOTE_ALL),
    "byte-order mark": text(PLAIN, "utf-8-sig"),
    "utf-16 tabs": text(PLAIN, "utf-16", delimiter="\t"),
    "utf-16 unmarked": text(PLAIN, "utf-16-le", delimiter="\t"),
    "sep line": text(PLAIN, before="sep=;\r\n", delimiter=";"),
    "title and gaps": text([["Club, season 2026"], [], HEADER, *SEASON[:2], [""] * 4, *SEASON[2:]]),
    "reordered": text([("x", *reversed(row), "y") for row in PLAIN]),
    "no header": text(SEASON, delimiter="\t"),
    "spanish": text(
        respelled("FECHA,BLANCAS,NEGRAS,RESULTADO", "%d/%m/%y", ("1 – 0", "0 – 1", "tablas")),
        "cp1252",
        delimiter=";",
    ),
    "german": text(
        respelled("Datum,Weiß,Schwarz,Ergebnis", "%d.%m.%Y", ("1:0", "0:1", "0,5:0,5")),
        "utf-8-sig",
        delimiter=";",
    ),
    "french": text(respelled("Date,Blancs,Noirs,Résultat", "%Y%m%d", ("1-0", "0-1", "½-½"))),
    "winner": text(respelled("date,player1,player2,winner", "%m/%d/%Y", ("{0}", "{1}", "draw"))),
    "scores": text(
        respelled("date,home,away,homeScore,awayScore", "%d %b %Y", ("1|0", "0|1", "0,5|0,5")),
        delimiter=";",
    ),
    "xlsx": xlsx(Season=PLAIN),
    "xlsx by month": xlsx(
        Notes=[["Keys are with Ada"]],
        March=[["March"], [], HEADER, *SEASON[:3]],
        April=[row[::-1] for row in (HEADER, *SEASON[3:])],
    ),
    "xls": (Path(__file__).parent / "data" / "season.xls").read_bytes(),
    "ods": ods(PLAIN),
}


def read(data, **options):
    return read_results("season", data, ReadOptions(**options))


def told(reading):
    games = reading.games
    rows = zip(games.day, games.white, games.black, games.outcome, strict=True)
    return [(day, white.name, black.name, str(result)) for day, white, black, result in rows]


@pytest.mark.parametrize("way", SAVED)
def test_one_season_saved_in_every_way(way):
    reading = read(SAVED[way])
    assert (told(reading), reading.problems) == (SEASON, [])


@pytest.mark.parametrize(
    ("name", "played", "problems"),
    [
        ("club_swiss.csv", 42, 0),
        ("club_ladder.csv", 12, 0),
        ("club_blitz_undated.csv", 56, 0),
        ("league_no_header.txt", 48, 0),
        ("ladder_winner_named.csv", 796, 32),
        ("swissperfect_crosstable.txt", 56, 0),
        ("football_results.csv", 49_520, 0),
        ("table_tennis_scores.xlsx", 89, 0),
    ],
)
def test_real_samples(name, played, problems):
    if not (SAMPLES / name).exists():
        pytest.skip("the sample files are not part of the repository")
    reading = read(load(SAMPLES / name))
    assert sum(outcome.status is Status.PLAYED for outcome in reading.games.outcome) == played
    assert len(reading.problems) == problems


def test_any_encoding_can_be_named():
    assert told(read(text(PLAIN, "cp850"), encoding="cp850")) == SEASON
    with refused("files.wrong_encoding"):
        read(SAVED["spanish"], encoding="utf-8")
    for encoding in ("klingon", "hex"):
        with refused("files.unknown_encoding", encoding=encoding):
            read(SAVED["spanish"], encoding=encoding)


def test_an_accent_far_into_a_file():
    data = ("winner,loser\n" + "Ada,Ben\n" * 40_000 + "José,Ben\n").encode()
    assert read(data).games.white[-1].name == "José"


def test_every_sheet_is_read_unless_one_is_chosen():
    reading = read(SAVED["xlsx by month"])
    assert reading.games.sheet[2:4] == ["March", "April"]
    assert list(reading.games.line[2:4]) == [6, 2]
    assert reading.notes == []
    assert told(read(SAVED["xlsx by month"], sheet="april")) == SEASON[3:]
    with refused("workbooks.no_such_sheet", sheets=['"Notes"', '"March"', '"April"']):
        read(SAVED["xlsx by month"], sheet="May")


def test_unread_tables_and_hidden_sheets_are_noted():
    reading = read(xlsx(Games=PLAIN, Fees=[("Ada", "paid")], Old=PLAIN, hidden=["Old"]))
    assert has("workbooks.sheets_without_results", *reading.notes, sheets=['"Fees"'])
    assert has("workbooks.hidden_sheets", *reading.notes, sheets=['"Old"'])


def test_one_sheet_settles_the_date_order_for_another():
    rows = respelled(",".join(HEADER), "%d/%m/%Y")
    assert told(read(xlsx(One=rows[:3], Two=[rows[0], *rows[3:]]))) == SEASON


def test_a_sheet_of_all_games_is_not_added_to_the_monthly_ones():
    sheets = {"March": PLAIN[:4], "April": [HEADER, *SEASON[3:]], "All": PLAIN}
    with refused("workbooks.repeated_sheet", sheet="All"):
        read(xlsx(**sheets))
    assert told(read(xlsx(hidden=["All"], **sheets))) == SEASON


def test_a_sheet_of_results_under_a_broken_header_is_not_passed_over():
    reading = read(xlsx(March=PLAIN[:4], April=[("Date", "White", "Blakc", "Result"), *SEASON[3:]]))
    assert [problem.place for problem in reading.problems] == ["season[April]:1"]


def test_scores_under_a_broken_header_are_not_passed_over_but_a_members_list_is():
    scores = [("Hoem", "Awya", "For", "Agst"), ("Ada", "Ben", 3, 1), ("Ben", "Cy", 2, 2)]
    members = [("Who", "Club", "Won", "Lost"), ("Ada", "Bay", 3, 1), ("Ben", "Cove", 2, 2)]
    reading = read(xlsx(March=PLAIN, April=scores, Members=members))
    assert [problem.place for problem in reading.problems] == ["season[April]:1"]


def test_a_crosstable_beside_a_list_is_asked_about_unless_it_repeats_the_list():
    def with_crosstable(opponent):
        grid = [("No.", "Name", 1, 2), (1, "Ada Quill", "*", 1), (2, opponent, 0, "*")]
        return xlsx(Games=PLAIN, Table=grid)

    assert told(read(with_crosstable("Zoë Brandt"))) == SEASON
    with refused("workbooks.extra_crosstable", Unanswered, file="season[Table]", count=1):
        read(with_crosstable("Cy Thorn"))
    remembered = read(with_crosstable("Cy Thorn"), answers=Answers(["skip-sheet"])).to_remember
    assert told(read(with_crosstable("Cy Thorn"), remembered=remembered)) == SEASON


def test_a_result_that_became_a_date():
    (problem,) = read(xlsx(March=[HEADER, (*SEASON[0][:3], date(2026, 1, 2))])).problems
    assert problem.place == "season[March]:2"
    assert problem.message.code == "cells.result_became_date"


def test_a_formula_error_is_no_player():
    (problem,) = read(text([HEADER, (date(2026, 3, 5), "#REF!", "Ben", "1-0")])).problems
    assert has("cells.error_as_name", problem.message, text="#REF!")


def test_a_workbook_that_unpacks_too_far(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_WORKBOOK_BYTES", 1000)
    with refused("workbooks.too_large"):
        read(SAVED["xlsx"])


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "files.empty"),
        (b"white,black,result\n", "tables.no_games"),
        (b"%PDF-1.7\n", "files.is_pdf"),
        (b"\x89PNG\r\n\x1a\n", "files.is_picture"),
        (b"<!DOCTYPE html><table>", "files.is_web_page"),
        (b'[{"white": "Ada"', "files.bad_json"),
        (bytes(range(32)) * 9, "files.not_text"),
        (b"Dear all\nSee you on Thursday\n", "columns.no_table"),
        (b"a," * 60_000, "files.long_line"),
        (zipped(**{"word/document.xml": ""}), "workbooks.other_zip"),
        (SAVED["xlsx"][:2000], "workbooks.damaged"),
        (SAVED["xls"][:2000], "workbooks.damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_gets_one_sentence(data, code, capfd):
    with refused(code) as refusal:
        read(data)
    assert "\n" not in str(refusal.value)
    assert capfd.readouterr().err == ""


def test_files_that_cannot_be_loaded(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    codes = {"absent.csv": "files.missing", "": "files.folder", "huge.csv": "files.too_large"}
    for name, code in codes.items():
        with refused(code):
            load(tmp_path / name)


@pytest.mark.parametrize("way", ["comma", "all quoted", "spanish", "german", "winner", "scores"])
def test_a_file_cut_anywhere_gives_no_wrong_game(way):
    encoding = "cp1252" if way == "spanish" else "utf-8"
    for length in range(len(SAVED[way])):
        try:
            reading = read(SAVED[way][:length], encoding=encoding)
        except LedgerError:
            continue
        played = [game for game in told(reading) if game[3] != "*"]
        assert played == SEASON[: len(played)], SAVED[way][:length]


DAMAGE = st.sampled_from([b"", b'"', b",", b";", b"\n", b"\0", b"\xff", b"-", b"9", b"\t", b" "])


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.sampled_from(sorted(SAVED)),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), DAMAGE), min_size=1, max_size=4),
    st.sampled_from([None, None, "white=2,black=3,result=4,date=1", "winner=B,loser=C"]),
)
def test_damage_gives_games_or_a_message(way, wounds, columns):
    data = SAVED[way]
    for where, length, patch in wounds:
        start = int(where * len(data))
        data = data[:start] + patch + data[start + length :]
    for reader in (read_results, lambda *given: read_roster(*given, ListSelection())):
        try:
            found = reader("season", data, ReadOptions(columns=columns))
        except LedgerError as refusal:
            assert "season" in str(refusal) or "--columns" in str(refusal)
        else:
            assert all(problem.place.startswith("season") for problem in found.problems)
