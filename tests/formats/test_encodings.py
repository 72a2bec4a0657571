"""Text in code pages, and names that show a wrong one."""

import pytest

from ledger.formats.files import read_results, read_roster
from ledger.formats.records import ListSelection, ReadOptions
from tests.formats.messages import has

WESTERN = ["Begoña Ibáñez", "Søren D’Eça"]
POLISH = ["Łucja Żak", "Michał Bąk"]
RUSSIAN = ["Фёдор Лесков", "Ульяна Рябова"]


def table(names, encoding, rows=1):
    return ("White;Black;Result\r\n" + f"{';'.join(names)};½-½\r\n" * rows).encode(encoding)


def read(data, **options):
    return read_results("club", data, ReadOptions(**options))


def names(reading):
    assert (reading.problems, reading.notes) == ([], [])
    return [reading.games.white[0].name, reading.games.black[0].name]


def decisive(people, encoding):
    return f"Winner;Loser\r\n{';'.join(people)}\r\n".encode(encoding)


@pytest.mark.parametrize("rows", [1, 500])
def test_a_western_file_with_a_half(rows):
    assert names(read(table(WESTERN, "cp1252", rows))) == WESTERN


def test_cyrillic_needs_no_option():
    assert names(read(decisive(RUSSIAN, "cp1251"))) == RUSSIAN


def test_the_code_page_of_this_machines_excel(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1250")
    assert names(read(decisive(POLISH, "cp1250"))) == POLISH
    assert names(read(decisive(WESTERN, "cp1252"), remembered={"encoding": "cp1252"})) == WESTERN


def test_a_named_encoding_is_remembered_and_spoils_no_unicode_file():
    kept = read(decisive(POLISH, "cp1250"), encoding="Windows-1250").to_remember
    assert kept == {"encoding": "cp1250"}
    for encoding in ("cp1250", "utf-8", "utf-16"):
        assert names(read(decisive(POLISH, encoding), remembered=kept)) == POLISH
    assert read(decisive(POLISH, "utf-8"), encoding="utf-8", remembered=kept).to_remember == {}


def chart(white, black):
    lines = [
        f"001    1      {white}".ljust(89) + "     2 w 1",
        f"001    2      {black}".ljust(89) + "     1 b 0",
    ]
    return "\n".join(["012 Open", "042 2026/03/14", *lines, ""])


@pytest.mark.parametrize("given", [None, "cp1252", "cp1251"])
@pytest.mark.parametrize(
    "text",
    [
        "Winner;Loser\n{};{}\n".format(*POLISH),
        '[White "{}"]\n[Black "{}"]\n[Result "1-0"]\n\n1-0\n'.format(*POLISH),
        chart(*POLISH),
    ],
)
def test_a_garbled_name_is_a_bad_row(text, given):
    reading = read(text.encode("cp1250"), encoding=given)
    assert not reading.games and len(reading.problems) == 2
    assert has("files.garbled_name", reading.problems[0].message, encoding=given or "cp1252")
    assert has("files.cp1250", reading.problems[0].message)


def test_a_roster_is_checked_and_remembered_alike():
    data = "name,rating\nŁucja Żak,1500\nAda Quill,1600\n".encode("cp1250")
    roster = read_roster("club", data, ReadOptions(), ListSelection())
    assert [entry.person.name for entry in roster.entries] == ["Ada Quill"]
    assert [problem.place for problem in roster.problems] == ["club:2"]
    roster = read_roster("club", data, ReadOptions(encoding="cp1250"), ListSelection())
    assert (roster.problems, roster.to_remember) == ([], {"encoding": "cp1250"})


def test_marks_that_names_really_have():
    typed = ["Mª O´Dea", "Gal·la 2° – B"]
    assert names(read(decisive(typed, "cp1252"))) == typed
    assert names(read(decisive(["£5 Club", "Ada ★"], "utf-8"))) == ["£5 Club", "Ada ★"]
