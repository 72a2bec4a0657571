import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.stories import ratings, sheet

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")


@pytest.fixture
def page(phone):
    return phone


@pytest.fixture
def link(db):
    command = [sys.executable, "-m", "ledger", "--db", db, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def test_from_an_empty_ledger_to_a_published_list(link, page, ledger):
    def go(*links):
        for name in links:
            page.get_by_role("link", name=name).first.click()

    def press(*buttons):
        for name in buttons:
            page.get_by_role("button", name=name).click()
        page.wait_for_load_state()

    def says(text):
        expect(page.locator("main")).to_contain_text(text)

    page.goto(link)
    page.get_by_label("Club's name").fill("Elm Club")
    press("Save")

    go("Import")
    rows = ["03/04/2026,Ada Lind,John Smith,1-0", "03/04/2026,Ada Lind,Jon Smith,0-1"]
    Path("night.csv").write_bytes(sheet(*rows, header="when,north,south,how")[1])
    page.locator("[type=file]").set_input_files("night.csv")
    press("Preview")
    for number, role in enumerate(["date", "white", "black", "result"], 1):
        page.get_by_label(f"Column {number}").select_option(role)
    press("Preview")
    says("Which comes first?")
    page.get_by_label("Day first").check()
    press("Preview")
    page.get_by_label("A new player").check()
    press("Preview", "Confirm")
    says("added 2 rated games")

    go("Enter results")
    page.get_by_label("Date").fill("2026-04-10")
    page.get_by_label("White, game 1").fill("lin")
    expect(page.locator("#names option")).to_have_text(["Ada Lind"])
    page.get_by_label("White, game 1").fill("Ada Lind")
    page.get_by_label("Black, game 1").fill("Bea Cole")
    page.get_by_label("Result, game 1").select_option("1-0")
    page.get_by_label("White, game 6").fill("x")
    page.get_by_label("White, game 6").fill("")
    expect(page.get_by_label("White, game 7")).to_be_visible()
    press("Save")
    says("Who is “Bea Cole”?")
    page.get_by_label("A new player").check()
    page.get_by_role("button", name="Save").dblclick()
    says("Added game 3")

    page.get_by_role("link", name="Results", exact=True).click()
    go("Correct game 3")
    page.get_by_label("Result").fill("0-1")
    press("Preview", "Confirm")
    says("This is entry")

    go("Organise", "Close names", "Merge")
    press("Preview", "Confirm")
    says("This is entry")
    assert ratings(ledger).keys() == {"Ada Lind", "John Smith", "Bea Cole"}

    go("Lists", "Publish 2026-04")
    press("Preview", "Confirm")
    says("This is entry")
    assert len(ledger.period("2026-04", published=True)) == 3

    go("Journal", "Undo entry 4")
    press("Preview", "Confirm")
    says("This is entry")
    assert [row["result"] for row in ledger.games()] == ["1-0", "0-1", "1-0"]


PEOPLE = ["Ada Lind", "Ben Okoro", "Carmen Diaz", "Maximiliane Featherstonehaugh", "Eun Gale"]
PAIRS = [(one, other) for one in PEOPLE for other in PEOPLE if one != other]


@pytest.fixture
def night(ledger, link, page):
    """The open form of a club with two pools. The page closes before its server does."""
    ledger.import_players(sheet(*(f"{name},1500" for name in PEOPLE), header="name,rating"))
    ledger.add_pool("blitz")
    page.goto(link)
    page.get_by_role("link", name="Enter results").click()
    return page


def box(page, label, game):
    return page.get_by_label(f"{label}, game {game}", exact=True)


def type_games(page, pairs, first=1):
    for game, (white, black) in enumerate(pairs, first):
        box(page, "White", game).fill(white)
        box(page, "Black", game).fill(black)
        box(page, "Result", game).select_option("1-0")


def save(page, button="Save"):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def cut_off(page):
    """The buttons, boxes and figures that do not lie wholly within the screen's width."""
    return page.locator("main :is(button, .button, input, select, th, td)").evaluate_all(
        "all => all.filter(each => each.getBoundingClientRect().right > 360).map(e => e.outerHTML)"
    )


def test_a_night_is_kept_until_it_is_saved_and_is_saved_once(night, ledger):
    page = night
    type_games(page, [*PAIRS[:10], ("Quy Zhou", "Quy Zhou"), PAIRS[11]])
    page.reload()
    page.get_by_role("link", name="Journal").click()
    page.get_by_role("link", name="Enter results").click()
    page.get_by_role("link", name="Switch to blitz").click()
    expect(box(page, "Black", 12)).to_have_value(PAIRS[11][1])

    save(page)
    expect(box(page, "White", 11)).to_be_focused()
    expect(page.get_by_text("on both sides")).to_be_in_viewport()
    expect(page.get_by_text("Nothing was saved")).to_be_in_viewport()
    box(page, "Black", 11).fill("Ada Lind")
    page.reload()
    expect(box(page, "Black", 11)).to_have_value("Ada Lind")

    save(page)
    expect(page.locator(".question")).to_be_focused()
    expect(page.get_by_text("Who is “Quy Zhou”?")).to_be_in_viewport()
    expect(page.get_by_text("Nothing was saved")).to_be_in_viewport()
    save(page, "Continue")
    expect(page.locator("main")).to_contain_text("Added 12 games")
    assert cut_off(page) == []

    page.go_back(wait_until="commit")
    expect(box(page, "White", 1)).to_have_value("")
    page.reload()
    save(page)
    assert (len(ledger.games()), len(ledger.in_pool("blitz").games())) == (0, 12)


def test_a_dropped_connection_loses_nothing_and_repeats_nothing(night, ledger):
    def lose_the_answer(route):
        route.fetch(max_redirects=0)
        route.fulfill(status=204)

    page = night
    type_games(page, PAIRS[:2])
    page.route("**/enter", lambda route: route.abort("internetdisconnected"), times=1)
    with page.expect_event("load"):
        page.get_by_role("button", name="Save").click()
    page.go_back()
    expect(box(page, "Black", 2)).to_have_value(PAIRS[1][1])

    page.route("**/enter", lose_the_answer, times=1)
    with page.expect_response(lambda response: response.status == 204):
        page.get_by_role("button", name="Save").click(no_wait_after=True)
    assert len(ledger.games()) == 2
    page.reload()
    type_games(page, PAIRS[2:3], first=3)
    save(page)
    expect(box(page, "Black", 1)).to_have_value(PAIRS[2][1])
    save(page)
    assert [(row["white"], row["black"]) for row in ledger.games()] == PAIRS[:3]


def test_doubles_and_places_on_a_phone(night, ledger):
    page = night
    expect(page.locator("#games .game").first.locator("input:visible")).to_have_count(2)
    page.get_by_label("Doubles").check()
    page.get_by_label("Scores").check()
    box(page, "White", 1).focus()
    for text in [*PEOPLE[:4], "11-9 7-11 11-4"]:
        page.keyboard.insert_text(text)
        page.keyboard.press("Enter")
    expect(box(page, "White", 2)).to_be_focused()
    page.get_by_label("Three or more").check()
    order = box(page, "Order of finishing", 2)
    order.get_by_label("Place 1").fill("Ada Lind + gal")
    expect(page.locator("#names option")).to_have_text(["Ada Lind + Eun Gale"])
    for place, name in enumerate(PEOPLE, 1):
        order.get_by_label(f"Place {place}").fill(name)
    order.get_by_label("Tied").nth(3).check()
    page.reload()
    assert cut_off(page) == []
    save(page)
    doubles, placed = ledger.games()
    assert (doubles["sides"], doubles["points"]) == ([PEOPLE[:2], PEOPLE[2:4]], [2, 1])
    assert placed["places"] == [1, 2, 3, 4, 4]

    page.get_by_role("link", name="Results", exact=True).click()
    expect(page.get_by_role("link", name="Correct game 1")).to_be_in_viewport(ratio=1)
    page.goto(page.url.partition("results")[0] + "split?player=4")
    page.get_by_label("Game 1:").check()
    assert cut_off(page) == []
    save(page, "Preview")
    expect(page.get_by_role("columnheader", name="Change").first).to_be_visible()
    expect(page.get_by_role("button", name="Confirm")).to_be_in_viewport(ratio=1)
    assert cut_off(page) == []
