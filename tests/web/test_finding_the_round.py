"""The ways to the round being played, and to pairing the next."""

from pathlib import Path

import pytest

from tests.pairing.nights import DAY, enrol, finish
from tests.stories import sheet
from tests.web.conftest import words

ROUND, NEXT = 'href="round-1.html"', 'href="pair?event=%231"'


@pytest.fixture
def night(ledger):
    ledger.pair_event("Night", enrol(ledger, [1800, 1700, 1600, 1500]), rounds=3, date=DAY)
    return ledger


def test_the_front_page_leads_to_a_round_until_it_is_over(night, reader):
    night.add_game("P1", "P2", "1-0", date="2026-03-01")
    assert ROUND in reader.get("/").text and ROUND in reader.get("/event-1.html").text
    finish(night)
    assert ROUND not in reader.get("/").text


def test_a_new_clubs_first_round_is_on_the_front_page(ledger, reader):
    ledger.pair_event("Night", enrol(ledger, [1800, 1700]))
    assert ROUND in reader.get("/").text


def test_only_the_organiser_is_offered_the_next_round(night, organiser, reader):
    assert 'href="pair"' in organiser.get("/").text and 'href="pair"' not in reader.get("/").text
    assert NEXT not in organiser.get("/event-1.html").text
    finish(night)
    assert NEXT in organiser.get("/event-1.html").text
    assert NEXT not in reader.get("/event-1.html").text


def test_no_link_leads_to_a_round_that_has_no_page(ledger, reader):
    ledger.import_games(sheet(f"{DAY},Ann,Bob,1-0", f"{DAY},Cy,Di,*"), event="Cup")
    is_there = reader.get("/round-1.html").status_code == 200
    assert [ROUND in reader.get(page).text for page in ("/", "/event-1.html")] == [is_there] * 2


def test_a_site_has_no_round_to_link(night, run):
    run("site", "site")
    assert not any(ROUND in page.read_text("utf-8") for page in Path("site").glob("*.html"))


def test_the_organiser_sees_that_reports_are_waiting(night, organiser, reader):
    night.open_proposals()
    assert "Reports that are waiting" not in words(organiser.get("/"))
    night.propose("P1", "P2", "1-0")
    assert "Reports that are waiting 1" in words(organiser.get("/"))
    assert "Reports that are waiting" not in words(reader.get("/"))
