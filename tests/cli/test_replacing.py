"""--output replaces the ledger's own reports, and other files only with consent."""

import io
import json
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from ledger import Ledger, calc
from ledger.cli import console
from ledger.output.formats import EXTENSIONS, as_file
from ledger.output.ownership import is_ours
from ledger.output.table import Column, Table
from tests.stories import sheet

EXAMPLES = Path(__file__).parents[2] / "examples"
FORMATS = sorted(set(EXTENSIONS.values()))
HEADER, GAME = ["date", "white", "black", "result"], ["2026-01-05", "Ada Lind", "Ben Okoro", "1-0"]
RESULTS = sheet(",".join(GAME))[1]


@pytest.fixture
def club(run):
    Path("results.csv").write_bytes(RESULTS)
    run("import", "results.csv", "--event", "Cup")
    return run


def reports(club):
    return [
        *(club.standings(), club.standings(under=1500), club.standings(under=11)),
        *(club.history("Ada"), club.explain("Ada"), club.opponents("Ada"), club.player("Ada")),
        *(club.players(), club.duplicates(), club.games(), club.games(start="2026-02-01")),
        *(club.periods(), club.period("2026-01"), club.events(), club.event_standings("Cup")),
        *(club.event_why("Cup", "Ada"), club.crosstable("Cup"), club.series("Cup")),
        *(club.season(), club.predict("Ada", "Ben"), calc(1500, 1600, "win"), club.rules()),
        *(club.compare_rules("elo", "classic"), club.pools(), club.log()),
        Table("Faults", [Column("fault", "Fault")], []),
    ]


def test_every_report_is_known_a_week_later_in_every_format():
    club = Ledger("club.db")
    club.import_games(sheet(",".join(GAME)), event="Cup")
    before = reports(club)
    week = ["2026-02-02,Ada Lind,Cy Moss,0-1", "2026-02-02,Ben Okoro,Cy Mosse,1/2-1/2"]
    club.import_games(sheet(*week, name="february.csv"), event="Cup")
    club.publish("2026-01")
    pairs = list(zip(before, reports(club), strict=True))
    cases = [(*pair, format) for pair in pairs for format in FORMATS]
    cases += [(*pair, "chat") for pair in pairs[:3]]
    unknown = [
        (old.title, format)
        for first, second, format in cases
        for old, new in ((first, second), (second, first))
        if not is_ours(io.BytesIO(as_file(old, format)), as_file(new, format))
    ]
    assert unknown == []


@pytest.mark.parametrize("name", ["Elm", "Elm Valley and District " * 3 + "Chess Club"])
@pytest.mark.parametrize("format", ["table", "markdown", "chat"])
def test_the_empty_lists_of_a_new_club_are_known(run, name, format):
    run("init", "--name", name)
    for week in range(3):
        run("standings", "--format", format, "-o", "list")
        run("period", "list", "-o", "periods.txt")
        if week == 1:
            run("game", "add", "Ada Lind", "Ben Okoro", "1-0", "--new")


@pytest.mark.parametrize("format", FORMATS)
def test_one_report_replaces_another(club, format):
    for command in ("standings", "game list", "history Ada", "log", "standings"):
        club(*command.split(), "--format", format, "-o", "out")
    club("standings", "-o", "out", "--format", "chat")
    club("log", "-o", "out", "--format", format)


@pytest.mark.parametrize("rules", ["elo", "classic", "fide"])
def test_rules_and_a_trf_are_written_again(club, rules):
    club("rules", "set", rules, "--yes")
    for system in ("swiss", "round-robin", "free"):
        club("event", "edit", "Cup", "--system", system, "--yes")
        club("event", "export", "Cup", "cup.trf")
        club("rules", "show", "-o", "club.toml")


def workbook(*rows):
    with xlsxwriter.Workbook(out := io.BytesIO()) as book:
        page = book.add_worksheet()
        page.freeze_panes(1, 0)
        for at, row in enumerate(rows):
            page.write_row(at, 0, row)
    return out.getvalue()


THEIRS = {
    "plain.csv": RESULTS,
    "excel.csv": b"\xef\xbb\xbf" + RESULTS.replace(b"\n", b"\r\n"),
    "marked.csv": b"\xef\xbb\xbfgame_id," + RESULTS.replace(b"\n2", b"\n1,2"),
    "roster.csv": b"rank,player,rating\n1,Ada Lind,1500\n",
    "wide.csv": RESULTS.decode().encode("utf-16"),
    "results.xlsx": workbook(HEADER, GAME),
    "cut.xlsx": workbook(HEADER, GAME)[:-50],
    "results.json": f"[\n{json.dumps(dict(zip(HEADER, GAME, strict=True)))}\n]\n".encode(),
    "results.md": b"## Games\n\n| Date | White | Black | Result |\n| --- | --- | --- | --: |\n",
    "results.txt": b"Games\n\nDate  White  Black  Result\n----  -----  -----  ------\n",
    "titled.txt": b"Games\n\n" + RESULTS,
    "minutes.txt": b"Minutes\n\nAda was elected.\n",
    "index.html": b'<!doctype html>\n<html lang="en"><title>Our club</title>',
}


@pytest.mark.parametrize("name", THEIRS)
def test_a_members_file_is_replaced_only_with_yes(club, name):
    Path(name).write_bytes(THEIRS[name])
    for command in (["game", "list"], ["standings"]):
        assert "add --yes" in club(*command, "-o", name, exit_code=1).stderr
    assert Path(name).read_bytes() == THEIRS[name]
    club("standings", "-o", name, "--yes")
    assert Path(name).read_bytes() != THEIRS[name]


@pytest.mark.parametrize(
    ("command", "name", "data"),
    [
        ("event export Cup", "swiss.trf", (EXAMPLES / "weekend-swiss.trf").read_bytes()),
        ("rules show -o", "club.toml", b'base = "elo"\nk = 24\n'),
        ("calc 1500 1500 win -o", "results.csv", RESULTS),
        ("verify -o", "results.csv", RESULTS),
    ],
    ids=["trf", "rules", "calc", "verify"],
)
def test_every_way_of_writing_is_guarded(club, command, name, data):
    Path(name).write_bytes(data)
    club(*command.split(), name, exit_code=1)
    assert Path(name).read_bytes() == data
    club(*command.split(), name, "--yes")


def test_a_report_that_was_worked_on_is_no_longer_ours(club):
    def saved_by_ada(data):
        with (
            zipfile.ZipFile(io.BytesIO(data)) as old,
            zipfile.ZipFile(out := io.BytesIO(), "w") as new,
        ):
            for name in old.namelist():
                new.writestr(name, old.read(name).replace(b"ModifiedBy><", b"ModifiedBy>Ada<", 1))
        return out.getvalue()

    for command, name, edit in (
        ("game list", "a.csv", lambda data: data + b",2026-01-12,,,,Ada Lind,Cy Moss,0-1,,,,,\n"),
        ("player list", "b.csv", lambda data: data.replace(b"\n", b"\r\n")),
        ("player list", "c.xlsx", saved_by_ada),
        ("rules show", "d.toml", lambda data: data + b"# Agreed at the AGM\n"),
    ):
        club(*command.split(), "-o", name)
        Path(name).write_bytes(edit(Path(name).read_bytes()))
        club(*command.split(), "-o", name, exit_code=1)


def test_a_terminal_asks(club, monkeypatch):
    monkeypatch.setattr(console, "is_interactive", lambda: True)
    assert "Replace it?" in club("log", "-o", "results.csv", input="\n", exit_code=1).stderr
    assert Path("results.csv").read_bytes() == RESULTS
    club("log", "-o", "results.csv", input="y\n")
    assert b"entry" in Path("results.csv").read_bytes()


def test_an_empty_file_is_replaced_and_a_ledger_never(club):
    Path("empty.csv").touch()
    club("standings", "-o", "empty.csv")
    club("backup", "copy.db")
    refused = club("standings", "-o", "copy.db", "--format", "csv", "--yes", exit_code=1)
    assert "is a database" in refused.stderr
