import pytest
from playwright.sync_api import expect

from tests.pairing.nights import enrol
from tests.web.test_browser import link, page, pytestmark  # noqa: F401


@pytest.fixture
def players(ledger):
    return enrol(ledger, [1800, 1700, 1600, 1500, 1400])


def test_a_round_from_ticking_to_the_next(players, page, link, ledger):  # noqa: F811
    def board(number):
        return page.get_by_role("group", name=f"Board {number}")

    page.goto(link)
    page.goto(page.url + "pair")
    page.get_by_label("Event").fill("Night")
    page.get_by_role("button", name="All").click()
    expect(page.locator("output")).to_have_text("Here: 5")
    page.get_by_role("button", name="Preview the pairings").click()
    page.get_by_role("button", name="Start the round").dblclick()

    board(2).get_by_label("Other results").click()
    board(2).get_by_label("Score on board 2").fill("11-9")
    board(1).get_by_role("button", name="1–0").dblclick()
    expect(page.locator("#boards")).to_contain_text("1 of 2 played")
    expect(page.locator("#standings tbody tr").first).to_contain_text("P2")
    board(1).get_by_role("button", name="0–1").click()
    expect(page.locator("#standings tbody tr").first).to_contain_text("P1")
    board(2).get_by_label("Score on board 2").press("Enter")
    expect(page.locator("#boards")).to_contain_text("2 of 2 played")

    page.get_by_role("link", name="Pair the next round").click()
    expect(page.locator("output")).to_have_text("Here: 5")
    page.go_back()
    expect(page.locator("#boards")).to_contain_text("2 of 2 played")
    assert [game["score"] or game["result"] for game in ledger.games()] == ["0-1", "11-9", "bye"]
    assert len(ledger.log()) == 5
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
