import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from ledger import calc
from tests.stories import ratings, sheet

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(viewport={"width": 375, "height": 800}), []
    inside = ("http://127.0.0.1:", "file:", "data:")
    page.set_default_timeout(10_000)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith(inside) or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def link(db):
    command = [sys.executable, "-m", "ledger", "--db", db, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def test_from_an_empty_ledger_to_a_published_list(page, link, ledger):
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
    expect(page.locator(".game .error")).to_contain_text('no player "Bea Cole"')
    page.get_by_label("Add unknown names").check()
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


def test_the_site_works_from_a_folder_on_a_phone(page, club, run):
    run("site", "site")
    page.goto(Path("site/index.html").absolute().as_uri())
    page.get_by_role("button", name="Player").click()
    expect(page.locator("td.c-player").first).to_have_text("<script>x")
    page.get_by_role("searchbox").fill("okóro")
    page.get_by_role("searchbox").press("Enter")
    page.wait_for_url("**/find.html*")
    expect(page.locator("td.c-player:visible")).to_have_text(["Ben Okoro"])
    page.get_by_role("link", name="Ben Okoro").click()
    for column in ("k", "expected", "delta"):
        expect(page.locator(f".games td.c-{column}:visible").first).to_contain_text(
            re.compile(r"\d")
        )
    assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize("rules", ["elo", "classic", "fide"])
def test_the_calculator_agrees_with_the_ledger(page, ledger, run, rules):
    ledger.init(rules=rules)
    run("site", "site")
    page.goto(Path("site/rules.html").absolute().as_uri())
    for own, other in [(1500, 1637), (2133, 1650), (2700, 2100), (1450, 2300)]:
        page.fill("#own", str(own))
        page.fill("#other", str(other))
        shown = list(map(float, page.locator("dd output").all_text_contents()))
        results = ("win", "draw", "loss")
        assert shown == [calc(own, other, result, rules=rules)[0]["delta"] for result in results]
