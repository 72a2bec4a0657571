import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ledger.core.names import name_key
from tests.stories import sheet
from tests.web.members.clubs import MEMBERS_PAGES, fill

ORGANISERS_PAGES = ["results", "lists", "players", "journal", "compare", "series", "event-4"]
# Anything that reaches past the screen, outside a frame that is meant to scroll.
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(
    '.scroll:is(.results, .rounds, .matches, .ratings, .night, .opponents, .lists, .players)')]
    .filter(each => each.scrollWidth > each.clientWidth).map(each => each.className || 'page')"""


@pytest.fixture
def club(ledger):
    return fill(ledger)


def test_every_kind_of_page_passes_axe_and_fits(phone, club, built, served):
    site, axe = built(), Axe()
    addresses = [f"{site}/{name}.html" for name in MEMBERS_PAGES]
    addresses += [f"{served}/{name}.html" for name in ORGANISERS_PAGES]
    phone.goto(f"{served}/?token=secret")
    for at, address in enumerate(addresses):
        phone.emulate_media(color_scheme="dark" if at % 2 else "light")
        phone.goto(address)
        phone.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        found = axe.run(phone, options={"preload": False, "resultTypes": ["violations"]})
        assert not found.violations_count, (address, found.generate_report())
        assert phone.evaluate(TOO_WIDE) == [], address


def test_names_are_found_as_the_server_finds_them(phone, club, built):
    phone.goto(f"{built()}/index.html")
    for typed in ("obrien", "O'Brien", "soren", "lukasz", "vega, SØREN"):
        phone.get_by_role("searchbox").fill(typed)
        expect(phone.locator(".ratings td.c-player:visible")).to_have_count(1)
    phone.get_by_role("searchbox").fill("nobody")
    expect(phone.locator(".tally")).to_have_text("Nobody here has that name.")
    names = [
        "Weiß",
        "Đorđe Æbelø",
        "Işık İpek",
        "Þór Œ",
        "Ελένης",
        "Йорд",
        "ﬁona D’Arcy-Ħal",
        "李 明",
    ]
    phone.add_script_tag(
        content=f"window.keys = {json.dumps(names)}.map(n => nameWords(n).join(''))"
    )
    assert phone.evaluate("keys") == list(map(name_key, names))


def test_a_published_list_answers_a_search_with_its_own_figures(phone, club, built):
    (line,) = (row for row in club.period("2026-02", published=True) if row["player"] == "Ada Lind")
    assert line["rating"] != club.player("Ada Lind")[0]["rating"]
    phone.goto(f"{built()}/list-2026-02.html")
    phone.get_by_role("searchbox").fill("lind")
    phone.get_by_role("searchbox").press("Enter")
    cells = phone.locator(".ratings td:visible")
    expect(cells).to_contain_text([str(line["rank"]), "Ada Lind", str(line["rating"])])
    assert "list-2026-02" in phone.url


def test_a_list_sorts_by_date_and_figure_in_any_language(phone, ledger, built):
    games = ["2026-01-30,Ada,Ben,1-0", "2026-02-04,Ben,Cyril,1-0", "2026-03-01,Cyril,Dora,1-0"]
    ledger.import_games(sheet(*games))
    ledger.edit_settings(language="de")
    phone.set_viewport_size({"width": 1280, "height": 740})
    phone.goto(f"{built()}/index.html")
    expect(phone.locator("html")).to_have_attribute("lang", "de")
    for column, first in (("last_played", ["Cyril", "Dora"]), ("games", ["Ben", "Cyril"])):
        phone.locator(f"th.c-{column} button").click()
        assert sorted(phone.locator(".ratings td.c-player").all_inner_texts()[:2]) == first


def test_a_member_reads_their_chart_games_and_working(phone, club, built):
    phone.goto(f"{built()}/player-1.html")
    # The opening rating is held until the eve of the first game, on 6 January 2025.
    phone.locator(".chart:visible").click(position={"x": 20, "y": 60})
    expect(phone.locator(".charts output")).to_have_text("1500 2025-01-05")
    phone.locator(".chart:visible > svg").press("ArrowRight")
    expect(phone.locator(".charts output")).to_have_text("1520 2025-01-06")
    phone.get_by_role("button", name="3 months").click()
    expect(phone.locator(".chart:visible text").last).to_have_text("Mar 2026")

    games = phone.locator(".games tbody:visible")
    expect(games).to_have_count(10)
    assert "Expected" not in phone.locator(".games").inner_text()
    phone.get_by_role("button", name="Show every game").click()
    games.last.locator(".c-delta").click()
    expect(games.last.locator(".working")).to_be_visible()
    expect(games.last).to_contain_text("Expected score 0.5000 Score 1 K 40 (under 30 games)")

    row = phone.locator(".opponents tr", has_text="Søren Vega")
    expect(row.locator(".c-between")).to_have_text("3–1")
    row.get_by_role("link", name="4").click()
    expect(games).to_have_count(4)
    expect(phone.locator("#against")).to_contain_text("against Søren Vega")
    phone.get_by_role("link", name="If we play tonight").click()
    win = club.predict("Ada Lind", "Søren Vega")[0]
    expect(phone.locator("#win")).to_have_text(f"{win['delta']:+.2f}")


def test_a_wide_crosstable_keeps_names_headings_and_points_in_view(phone, ledger, served):
    names = [f"Castellanos-Villanueva {chr(65 + n) * 3}" for n in range(24)]
    games = [f"2026-01-10,{a},{b},1-0" for at, a in enumerate(names) for b in names[at + 1 :]]
    ledger.import_games(sheet(*games), event="Marathon", yes=True)
    phone.goto(f"{served}/event-1.html#crosstable")
    frame = phone.locator(".scroll.crosstable")
    frame.evaluate("frame => { frame.scrollIntoView(); frame.scrollTo(250, 9999) }")
    last = frame.locator("tr").last
    for cell in (
        last.locator(".c-player"),
        last.locator(".c-points"),
        frame.locator("th.c-points"),
    ):
        expect(cell).to_be_in_viewport(ratio=0.95)
