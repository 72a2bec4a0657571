"""A night's results: every kind of game, unknown names, and saving once."""

import re
from html import unescape

import pytest

from ledger.web.app import create_app
from tests.stories import games, sheet
from tests.web.conftest import Organiser, boxes, words

NAMES = ["Ada Lind", "Ben Okoro", "Carmen Diaz", "Dov Ferris", "Eun Gale", "Femi Holt"]
PAIRS = [(white, black) for at, white in enumerate(NAMES) for black in NAMES[at + 1 :]]


@pytest.fixture
def members(ledger):
    ledger.import_players(sheet(*(f"{name},1500" for name in NAMES), header="name,rating"))
    return ledger


def night(pairs):
    typed = {"date": "2026-02-05"}
    for row, (white, black) in enumerate(pairs):
        typed |= {f"white-{row}": white, f"black-{row}": black, f"result-{row}": "1-0"}
    return typed


def offered(page, name):
    return list(map(unescape, re.findall(f'name="same:{name}" value="(.*?)"', page.text)))


def test_an_earlier_step_sent_again_adds_nothing_even_after_a_restart(members, organiser):
    form, typed = organiser.get("/enter"), night([*PAIRS[:11], ("Ada Lind", "Quy Zhou")])
    asked = organiser.send(form, **typed)
    done = organiser.submit(asked)
    assert organiser.send(form, **typed).text == done.text

    restarted = Organiser(create_app(members, "secret"))
    csrf = boxes(restarted.get("/enter"))["csrf"]
    again = restarted.send(form, csrf=csrf, **typed)
    assert "saved already" in again.text and "Added 12 games" in again.text
    assert len(members.games()) == 12


def test_of_a_saved_form_that_was_added_to_only_the_new_rows_are_left(members, organiser):
    form = organiser.get("/enter")
    organiser.send(form, **night(PAIRS[:3]))
    left = organiser.send(form, **night(PAIRS[:4]))
    assert [boxes(left)[name] for name in ("white-0", "black-0", "white-1")] == [*PAIRS[3], ""]
    assert len(members.games()) == 3
    organiser.submit(left)
    reloaded = organiser.send(form, **night(PAIRS[:4]))
    assert reloaded.request.path == "/done"
    assert [(row["white"], row["black"]) for row in members.games()] == PAIRS[:4]


def test_a_saved_night_is_not_saved_again_under_another_date_or_pool(members, organiser):
    members.add_pool("blitz")
    form, typed = organiser.get("/enter"), night(PAIRS[:2])
    organiser.send(form, **typed)
    redated = organiser.send(form, **typed | {"date": "2026-02-06"})
    moved = organiser.send(organiser.get("/pool-2/enter"), token=boxes(form)["token"], **typed)
    for page in (redated, moved):
        assert "recorded already" in page.text and boxes(page)["white-0"] == ""
    assert (len(members.games()), len(members.in_pool("blitz").games())) == (2, 0)


def test_each_unknown_name_is_asked_about(members, organiser):
    typed = night([("Ada Lind", "Quy Zhou"), ("Ben Okorro", "Eun Gale"), ("Quy Zhou", "Eun Gale")])
    asked = organiser.send(organiser.get("/enter"), **typed)
    assert offered(asked, "Quy Zhou") == ["new"]
    assert offered(asked, "Ben Okorro") == ["Ben Okoro", "new"]
    still = organiser.submit(asked)
    assert offered(still, "Ben Okorro") and not members.games()
    organiser.submit(still, **{"same:Ben Okorro": "Ben Okoro"})
    assert {row["player"] for row in members.players()} == {*NAMES, "Quy Zhou"}
    assert games(members)[1] == "2026-02-05,Ben Okoro,Eun Gale,1-0"
    assert members.player("Ben Okoro")[0]["spellings"] is None


def test_a_newcomer_who_is_spelt_two_ways_can_be_one_player(members, organiser):
    typed = night([("Ada Lind", "Quynh Zhou"), ("Quynh Zhuo", "Eun Gale")])
    asked = organiser.send(organiser.get("/enter"), **typed)
    assert "Quynh Zhou" in offered(asked, "Quynh Zhuo")
    organiser.submit(asked, **{"same:Quynh Zhuo": "Quynh Zhou", "same:Quynh Zhou": "new"})
    assert len(members.games(player="Quynh Zhou")) == 2 and len(members.players()) == 7


def test_the_receipt_has_the_games_each_change_and_the_pool(members, organiser):
    members.add_pool("blitz")
    done = words(organiser.send(organiser.get("/pool-2/enter"), **night([PAIRS[0], PAIRS[-1]])))
    assert "For the blitz ratings" in done
    assert "Game 1: Ada Lind v Ben Okoro 1-0 Game 2: Eun Gale v Femi Holt 1-0" in done
    # Newcomers at 1500 have K 40, and so stake 20 points.
    assert "Eun Gale 1500.00 1520.00 +20.00" in done
    assert re.search("Ben Okoro 1500.00 1480.00 .20.00", done)


@pytest.mark.parametrize(
    ("typed", "answer", "events"),
    [
        ("Club Champ", "event-1", ["Club Championship 2026"]),
        ("Club Champoinship 2026", "event-1", ["Club Championship 2026"]),
        ("Club Champ", "new-event", ["Club Championship 2026", "Club Champ"]),
        ("Club Championship 2027", None, ["Club Championship 2026", "Club Championship 2027"]),
        ("Club Blitz", None, ["Club Championship 2026", "Club Blitz"]),
    ],
)
def test_known_events_are_offered(members, organiser, typed, answer, events):
    members.add_game(*PAIRS[1], "1-0", date="2026-02-01", event="Club Championship 2026")
    form = organiser.get("/enter")
    assert '<option value="Club Championship 2026">' in form.text
    page = organiser.send(form, event=typed, **night(PAIRS[:1]))
    if answer:
        organiser.submit(page, **{re.search('name="(answer:.*?)"', page.text)[1]: answer})
    assert [row["event"] for row in members.events()] == events
    assert len(members.games()) == 2


def test_scores_doubles_and_places_go_in_together(members, organiser):
    typed = night(PAIRS[:3]) | {"scores": "on", "result-0": "", "result-1": ""}
    typed |= {"score-0": "1-1", "score-1": "9-11 11-7 4-11", "score-2": "3-1"}
    typed |= {"white-2-partner": "Eun Gale", "black-2-partner": "Femi Holt"}
    typed |= {f"order-3-{at}": name for at, name in enumerate(NAMES[2:])} | {"order-3-2-tied": "on"}
    organiser.send(organiser.get("/enter"), **typed)
    drawn, sets, doubles, placed = members.games()
    assert (drawn["score"], drawn["result"]) == ("1-1", "1/2-1/2")
    assert (sets["score"], sets["result"]) == ("9-11 11-7 4-11", "0-1")
    assert doubles["sides"] == [["Ada Lind", "Eun Gale"], ["Dov Ferris", "Femi Holt"]]
    assert (placed["sides"], placed["places"]) == ([[name] for name in NAMES[2:]], [1, 2, 2, 4])

    form = organiser.get("/enter")
    assert (boxes(form)["kind"], boxes(form)["scores"]) == ("doubles", "on")
    for address in ("/enter", "/correct", "/correct?game=3", "/correct?game=4", "/predict.html"):
        assert not re.search("White|Black", organiser.get(address).text), address


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"score-1": "1-3"}, "score and the result disagree"),
        ({"order-1-0": "Ada Lind"}, "or else an order"),
        ({"white-1-partner": "Carmen Diaz"}, "named twice"),
        ({"result-1": ""}, "needs both players and a result"),
        ({"result-1": "", "score-1": "11-9 9-11"}, "11-9 9-11"),
    ],
)
def test_a_bad_row_is_marked_and_everything_is_kept(members, organiser, typed, fault):
    typed = night(PAIRS[:3]) | typed
    refused = organiser.send(organiser.get("/enter"), **typed)
    assert "Nothing was saved" in refused.text and not members.games()
    assert (
        fault
        in re.search('name="white-1".*?class="error"(.*?)name="white-2"', refused.text, re.S)[1]
    )
    assert typed.items() <= boxes(refused).items()


def test_a_partner_a_score_and_an_order_can_be_corrected(members, organiser):
    members.add_game("Ada Lind + Ben Okoro", "Eun Gale + Femi Holt", "10-6", date="2026-02-05")
    members.add_game(places="Dov Ferris > Ada Lind = Eun Gale", date="2026-02-05")
    form = organiser.get("/correct?game=1")
    assert (boxes(form)["black-partner"], boxes(form)["result"]) == ("Femi Holt", "10-6")
    organiser.confirm(organiser.submit(form, result="6-10", **{"black-partner": "Dov Ferris"}))
    form = organiser.get("/correct?game=2")
    assert boxes(form)["places-2-tied"] == "on"
    organiser.confirm(organiser.submit(form, **{"places-2-tied": "", "places-3": "Ben Okoro"}))
    doubles, placed = members.games()
    assert (doubles["black"], doubles["score"]) == ("Eun Gale + Dov Ferris", "6-10")
    assert (placed["sides"][3], placed["places"]) == (["Ben Okoro"], [1, 2, 3, 4])


def test_a_correction_of_the_date_leaves_a_void_game_void(members, organiser):
    members.add_game(*PAIRS[0], "1-0", date="2026-02-05")
    members.add_game(places="Dov Ferris > Ada Lind > Eun Gale", date="2026-02-05")
    for game in (1, 2):
        members.void_game(game, yes=True)
        form = organiser.get(f"/correct?game={game}")
        organiser.confirm(organiser.submit(form, date="2026-02-04"))
    assert {(str(row["date"]), row["status"]) for row in members.games()} == {
        ("2026-02-04", "void")
    }


def test_a_prediction_takes_sides(members, organiser):
    query = "side1=Ada Lind&side1-partner=Ben Okoro&side2=Eun Gale&side2-partner=Femi Holt"
    page = words(organiser.get(f"/predict.html?{query}"))
    assert "Ada Lind + Ben Okoro v Eun Gale + Femi Holt" in page and "+20.00" in page
    refused = organiser.get("/predict.html?side1=Ada Lind&side2=Nobody Here")
    assert "There is no player" in refused.text and boxes(refused)["side2"] == "Nobody Here"


def test_the_rows_of_a_team_match_are_its_boards(members, organiser):
    match = {"event": "League", "team1": "Riverside", "team2": "Hilltop"}
    third = {"white-2": "Carmen Diaz", "black-2": "Default", "result-2": "1-0"}
    organiser.send(organiser.get("/enter"), **night(PAIRS[:1]), **third, **match)
    assert [(row["team2"], row["board"]) for row in members.games()] == [
        ("Hilltop", 1),
        ("Hilltop", 3),
    ]
    assert 'href="eligibility-1.html"' in organiser.get("/event-1.html").text
    assert "Carmen Diaz" not in words(organiser.get("/eligibility-1.html"))
    assert "Carmen Diaz" in words(organiser.get("/eligibility-1.html?rating_limit=1499"))


def test_a_new_pool_can_do_without_colours(members, organiser):
    form = organiser.get("/enter?colours=False")
    assert "White" not in form.text
    organiser.send(form, **night(PAIRS[:1]))
    assert len(members.games()) == 1 and "White" not in organiser.get("/enter").text
