import io
import re
from itertools import combinations
from pathlib import Path

from pypdf import PdfReader

from ledger.output.formats import as_file
from tests.stories import sheet

NAMES = [f"Maximiliana Oberhauser{chr(97 + n // 6)}{chr(97 + n % 6)}" for n in range(30)]


def printed(page, address=None):
    if address:
        page.goto(address)
    return PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages


def text_of(sheets):
    return " ".join(" ".join(sheet.extract_text() for sheet in sheets).split())


def test_a_list_of_300_prints_whole(phone, ledger, built, served):
    people = [f"Member {n},{1200 + n}" for n in range(300)]
    ledger.import_players(sheet(*people, header="name,rating"))
    for site in (served, built()):
        lines = re.findall(
            r"(\d+) Member (\d+) (\d+)", text_of(printed(phone, f"{site}/index.html"))
        )
        assert lines == [(str(300 - n), str(n), str(1200 + n)) for n in range(299, -1, -1)]
    phone.get_by_text("Choose what to show").click()
    phone.get_by_label("Rated under").fill("1210")
    assert "Showing 10 of 300" in (text := text_of(printed(phone)))
    assert re.findall(r"(\d+) Member (\d+)", text) == [
        (str(10 - n), str(n)) for n in range(9, -1, -1)
    ]


def test_a_crosstable_of_30_prints_sideways_with_every_column(phone, ledger, served):
    # Each beats all who follow, so the table is a triangle of ones.
    games = [f"2026-01-10,{upper},{lower},1-0" for upper, lower in combinations(NAMES, 2)]
    ledger.import_games(sheet(*games), event="Marathon", yes=True)
    Path("report.html").write_bytes(as_file(ledger.crosstable("Marathon"), "html"))
    phone.goto(f"{served}/event-1.html")
    phone.evaluate("window.print = () => {}")
    phone.get_by_role("button", name="Print only this table").click()
    alone = printed(phone)
    event = printed(phone, f"{served}/event-1.html")
    report = printed(phone, Path("report.html").absolute().as_uri())

    def sideways(sheets):
        return [sheet for sheet in sheets if sheet.mediabox.width > sheet.mediabox.height]

    for sheets in (alone, sideways(event), report):
        assert list(sheets) == sideways(sheets)
        text = text_of(sheets)
        assert " ".join(map(str, range(1, 31))) + " Pts Rank" in text and "Perf" not in text
        for at, name in enumerate(NAMES):
            assert f"{at + 1} {name} 1500 {'0 ' * at}* {'1 ' * (29 - at)}{29 - at} {at + 1}" in text
