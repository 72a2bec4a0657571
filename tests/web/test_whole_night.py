"""A club night on three phones, with all that goes wrong on one."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.stories import sheet
from tests.web.servers import Server
from tests.web.test_browser import pytestmark  # noqa: F401

PEOPLE = [
    "Ada Lind,1800",
    "Ben Okoro,1750",
    "Cy Dunn,1500",
    "Di Moss,1450",
    "Eve Roth,1200",
    "Fay Wu,1150",
]


@pytest.fixture
def phones(browser):
    faults = []
    with ExitStack() as stack:
        size = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}
        pages = [stack.enter_context(browser.new_context(**size)).new_page() for _ in range(3)]
        for page in pages:
            page.on("pageerror", lambda error: faults.append(error))
        yield pages
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def double_tap(target):
    """The second comes while the first is on its way."""
    target.evaluate("button => { button.click(); setTimeout(() => button.click(), 5) }")


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text, timeout=20_000)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def lose_the_answer(page):
    """Each request arrives, but the connection drops before its answer."""
    page.route("**/*", lambda route: (route.fetch(max_redirects=0), route.abort()))


def open_game(member, link, player):
    member.goto(link)
    member.get_by_role("link", name=player).click()


def open_new_game(member, link, white, black):
    member.goto(link)
    member.get_by_role("link", name="Report a new game").click()
    member.get_by_label("White", exact=True).select_option(white)
    member.get_by_label("Black", exact=True).select_option(black)


def test_each_game_is_stored_once(phones, ledger, db):
    organiser, ada, ben = phones
    ledger.import_players(sheet(*PEOPLE, header="name,rating"))
    with Server(db) as server:
        organiser.goto(ledger.add_officer("Mei Tan", public_url=server.address).link)
        organiser.goto(f"{server.address}/pair")
        organiser.get_by_label("Event").fill("Thursday")
        button(organiser, "All").tap()
        button(organiser, "Preview the pairings").tap()
        double_tap(button(organiser, "Start the round"))
        double_tap(button(organiser, "Let members report"))
        link = organiser.locator(".address a").inner_text()
        shows(organiser, "0 of 3 played")

        # Both report their game: one taps twice and goes back, and the other loses the answer.
        open_game(ada, link, "Ada Lind")
        double_tap(button(ada, "Ada Lind won"))
        shows(ada, "Thank you")
        ada.reload()
        ada.go_back()
        button(ada, "Ada Lind won").tap()
        shows(ada, "had arrived already")
        open_game(ben, link, "Ben Okoro")
        lose_the_answer(ben)
        button(ben, "Ada Lind won").tap()
        shows(ben, "No answer")
        ben.unroute_all()
        button(ben, "Ada Lind won").tap()
        shows(ben, "had arrived already")

        # They disagree about the next board, and the server stops with forms open on every phone.
        open_game(ada, link, "Cy Dunn")
        button(ada, "Cy Dunn won").tap()
        shows(ada, "Thank you")
        open_game(ben, link, "Cy Dunn")
        open_new_game(ada, link, "Ben Okoro", "Eve Roth")
        server.stop()
        button(ben, "Draw").tap()
        shows(ben, "No answer")
        server.start()
        button(ben, "Draw").tap()
        shows(ben, "Thank you")
        double_tap(button(ada, "Black won"))
        shows(ada, "Thank you")
        open_new_game(ben, link, "Eve Roth", "Ben Okoro")
        button(ben, "White won").tap()
        shows(ben, "Is this the same game?")
        button(ben, "The game that was reported as Ben Okoro v Eve Roth 0-1").tap()
        shows(ben, "Thank you")
        assert [row["status"] for row in ledger.games()] == ["pending"] * 3

        # The organiser's page has kept up by itself.
        shows(organiser, "Ben Okoro v Eve Roth")
        expect(organiser.locator(".case.disputed .version")).to_have_count(2)
        double_tap(button(organiser, "Accept all 2 undisputed games"))
        shows(organiser, "1 of 3 played")
        organiser.go_back()
        organiser.go_forward()
        drawn = organiser.locator(".version", has_text="Draw")
        button(drawn, "Accept").tap()
        shows(organiser, "2 of 3 played")
        organiser.reload()

        # The last board is tapped in while a member has its page open.
        open_game(ben, link, "Fay Wu")
        board = organiser.get_by_role("group", name="Board 3")
        double_tap(board.get_by_role("button", name="Fay Wu"))
        double_tap(button(organiser, "Save it"))  # as Eve's later game is priced again
        shows(organiser, "3 of 3 played")
        button(ben, "Fay Wu won").tap()
        shows(ben, "has that result already")
        ada.reload()
        expect(ada.locator(".verdict")).to_have_text(["Accepted", "Not accepted", "Accepted"])

        organiser.get_by_role("link", name="Pair the next round").tap()
        button(organiser, "Preview the pairings").tap()
        button(organiser, "Start the round").tap()
        shows(organiser, "0 of 3 played")
        for _ in range(3):
            ada.goto(link)
            ada.locator(".paired", has_not_text="Reported").first.tap()
            button(ada, "Draw").tap()
            shows(ada, "Thank you")
        button(organiser, "Accept all 3 undisputed games").tap()
        shows(organiser, "3 of 3 played")

    def told(row):
        winner = {"1-0": row["white"], "0-1": row["black"]}.get(row["result"], "draw")
        return *sorted([row["white"], row["black"]]), winner

    games = sorted(ledger.games(), key=lambda row: row["game_id"])
    assert list(map(told, games[:4])) == [
        ("Ada Lind", "Ben Okoro", "Ada Lind"),
        ("Cy Dunn", "Di Moss", "draw"),
        ("Eve Roth", "Fay Wu", "Fay Wu"),
        ("Ben Okoro", "Eve Roth", "Eve Roth"),
    ]
    assert [(row["round"], row["result"]) for row in games[4:]] == [("2", "1/2-1/2")] * 3
    assert {row["actor"] for row in ledger.log().rows[2:]} == {"Mei Tan"}
    assert (len(ledger.proposals()), ledger.verify()) == (0, [])
