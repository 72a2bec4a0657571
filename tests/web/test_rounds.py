"""Ticking who is here, and the round's page, with no script running."""

import re
from html import unescape

import pytest

from tests.pairing.nights import DAY, boards, enrol, finish

ROUND = "/round-1.html?round=1"


def hidden(text):
    found = re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', text)
    return {name: unescape(value) for name, value in found}


def tap(organiser, page, game, result):
    part = page.text.partition(f'id="game-{game}"')[2].partition("</form>")[0]
    data = hidden(part) | {"result": result}
    return organiser.client.post(page.request.full_path, data=data, follow_redirects=True)


def results(ledger):
    return [game["score"] or game["result"] for game in ledger.games(event="Night")]


@pytest.fixture
def night(ledger):
    """P2 v P1 is game 1, and P4 v P3 game 2."""
    ledger.pair_event("Night", enrol(ledger, [1800, 1700, 1600, 1500]), date=DAY)
    return ledger


def test_a_round_is_previewed_and_then_paired_once(ledger, organiser):
    enrol(ledger, [1800, 1700, 1600, 1500])
    address = f"/pair?preview=1&event=Night&date={DAY}&here=1&here=2&here=3&others=Newt&new=on"
    preview = organiser.get(address)
    assert "Board 2: Newt v P3" in preview.text and not ledger.events()
    for _ in range(2):
        done = organiser.client.post(address, data=hidden(preview.text), follow_redirects=True)
        assert done.request.full_path == ROUND
    assert boards(ledger, "Night", 1) == ["P2-P1", "Newt-P3"] and len(ledger.games()) == 2
    assert 'href="undo?entry=2"' in done.text


def test_a_preview_that_no_longer_holds_is_shown_again(ledger, organiser):
    enrol(ledger, [1800, 1700])
    address = f"/pair?preview=1&event=Night&date={DAY}&here=1&here=2"
    preview = organiser.get(address)
    ledger.add_game("P2", "P1", "1-0", date=DAY)
    again = organiser.client.post(address, data=hidden(preview.text))
    assert "Board 1: P1 v P2" in again.text and not ledger.events()


def test_a_refusal_keeps_the_ticks_and_says_why(night, organiser):
    page = organiser.get(f"/pair?preview=1&event=%231&date={DAY}&here=1&here=3")
    assert "must wait for 2 unplayed games" in page.text
    assert re.findall(r'name="here" value="(\d)" checked', page.text) == ["1", "3"]


def test_a_tap_acts_once_and_an_old_page_overwrites_nothing(night, organiser):
    old = organiser.get(ROUND)
    tap(organiser, old, 1, "1-0")
    new = tap(organiser, old, 1, "1-0")
    assert (results(night), len(night.log())) == (["1-0", "*"], 3)
    assert 'class="error"' not in new.text
    assert "had changed" in tap(organiser, old, 1, "0-1").text
    assert results(night) == ["1-0", "*"]
    for result in ("0-1", "11-9", "*"):
        new = tap(organiser, new, 1, result)
        assert results(night) == [result, "*"]
    new = tap(organiser, tap(organiser, new, 1, "11-9 11-7"), 1, "1-0")
    assert results(night) == ["11-9 11-7", "*"]
    assert "error" in tap(organiser, new, 1, "nonsense").text and night.verify() == []


def test_a_tap_meant_for_players_since_swapped_is_refused(night, organiser):
    old = organiser.get(ROUND)
    swap = hidden(old.text.partition('id="swap"')[2]) | {"one": 1, "other": 3}
    for _ in range(2):
        organiser.client.post(ROUND, data=swap)
    assert boards(night, "Night", 1) == ["P2-P3", "P4-P1"]
    assert "had changed" in tap(organiser, old, 1, "0-1").text


def test_a_correction_that_moves_others_is_shown_first(night, organiser):
    finish(night)
    night.add_game("P1", "P3", "1-0", date="2026-03-06")
    asked = tap(organiser, organiser.get(ROUND), 1, "0-1")
    assert results(night) == ["1-0", "1-0"]
    consent = hidden(asked.text.partition('class="hitch"')[2].partition("</form>")[0])
    organiser.client.post(ROUND, data=consent | {"result": "0-1"})
    assert results(night) == ["0-1", "1-0"]


def test_a_round_robins_game_is_dated_when_its_result_comes(ledger, organiser):
    ledger.pair_event("Night", enrol(ledger, [1800, 1700]), system="round-robin", date=DAY)
    tap(organiser, organiser.get(f"{ROUND}&date=2026-04-02"), 1, "1-0")
    assert str(ledger.games()[0]["date"]) == "2026-04-02"


def test_members_read_public_names_and_change_nothing(night, reader):
    night.edit_player("P1", name="Hidden Name", public_name="<i>Shy")
    page = reader.get("/round-1.html").text
    assert "&lt;i&gt;Shy" in page and "+12.8" in page
    assert not re.search("Hidden|<i>|<form|csrf", page)
    assert reader.post(ROUND, data={"game": 1, "result": "1-0"}).status_code == 403
    assert reader.get("/pair").status_code == 403


def test_an_event_is_shown_in_its_own_pool(night, organiser):
    night.add_pool("blitz")
    night.in_pool("blitz").pair_event("Blitz", [1, 2], date=DAY)
    assert organiser.get("/round-2.html").request.path == "/pool-2/round-2.html"
    assert organiser.get("/round-9.html").status_code == 404
