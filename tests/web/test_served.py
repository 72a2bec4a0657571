import io
import re
import zipfile
from html import unescape
from pathlib import Path

import pytest

from ledger import Ledger
from ledger.web.forms.actions import ACTIONS
from ledger.web.pages.catalogue import PRIVATE
from tests.stories import ratings
from tests.web.conftest import upload

GAME = {"date": "2026-02-05", "white-0": "Ada Lind", "black-0": "Ben Okoro", "result-0": "1-0"}


def crawl(client):
    seen, waiting = {}, ["index.html", "find.html?q=a"]
    while waiting:
        if (address := waiting.pop()) not in seen:
            response = seen[address] = client.get(f"/{address}")
            assert response.status_code == 200, address
            if "format=" not in address and response.mimetype == "text/html":
                links = map(unescape, re.findall(r'<a [^>]*?href="([^#"]+)', response.text))
                waiting += [link for link in links if not re.search("format=(xlsx|html)", link)]
    return seen


def test_a_reader_reaches_nothing_private(club, reader):
    seen = crawl(reader)
    for name in ("record", "statement", "games"):
        seen[name] = reader.get(f"/player-1.html?table={name}&format=json")
    del seen["rules.html"]
    for address, response in seen.items():
        assert not re.search("2013|1961|hushed|Vernon|aged up", response.text), address
    for name in [*ACTIONS, *(f"{kind}.html" for kind in PRIVATE), "backup.db", "export.zip"]:
        assert reader.get(f"/{name}").status_code == 403, name
    for name in ("names?q=a", "event-1.html?format=trf", "?token=wrong"):
        assert reader.get(f"/{name}").status_code == 403, name
    for name in ("player-4.html", "opponents-4.html", "player-5.html?table=games&format=csv"):
        assert reader.get(f"/{name}").status_code == 404, name
    assert "Ben Okoro" in reader.get("/index.html?born_since=2010").text


def test_the_organiser_reaches_every_page_and_download(club, organiser):
    seen = crawl(organiser.client)
    assert set(ACTIONS) - {address.partition("?")[0] for address in seen} == {"start"}
    assert "hushed quarrel" in seen["journal.html"].text
    assert "Ben Okoro" not in organiser.get("/index.html?born_since=2010").text
    Path("copy.db").write_bytes(seen["backup.db"].data)
    assert ratings(Ledger("copy.db")) == ratings(club)
    site = zipfile.ZipFile(io.BytesIO(seen["site.zip"].data))
    assert b"2013" not in site.read("player-1.html")


def test_guards(club, app, reader, organiser):
    form = organiser.get("/enter")
    assert reader.post("/enter", data=GAME).status_code == 403
    assert organiser.send(form, csrf="é", **GAME).status_code == 403
    assert reader.get("/", headers={"Host": "other.invalid"}).status_code == 400
    app.config["MAX_CONTENT_LENGTH"] = 10
    assert organiser.send(form, **GAME).status_code == 413
    assert len(club.games()) == 4


def test_a_form_is_recorded_once(club, organiser):
    form = organiser.get("/enter")
    assert organiser.send(form, **GAME).text == organiser.send(form, **GAME).text
    stale = organiser.send(form, **GAME, round="7")
    assert "recorded already" in stale.text
    assert 'value="7"' in stale.text
    assert len(club.games()) == 5


def test_a_preview_that_went_stale_is_shown_again(club, organiser):
    preview = organiser.send(organiser.get("/void?game=1"), game="1")
    club.adjust("Ada Lind", 30, date="2026-01-21")
    again = organiser.confirm(preview)
    assert "has changed since" in again.text
    assert club.games()[0]["status"] == "played"
    organiser.confirm(again)
    assert club.games()[0]["status"] == "void"


@pytest.mark.parametrize(
    ("slug", "typed", "outcome"),
    [
        ("edit-player", {"player": "Ben Okoro", "guest": "True"}, "now a guest"),
        ("adjust", {"player": "Ben Okoro", "points": "-10", "date": "2026-01-21"}, "-10.00"),
        ("split", {"player": "Ben Okoro", "games": "1", "name": "Bo Okoro"}, "Moved 1 game"),
        ("anonymise", {"player": "Ben Okoro"}, "Anonymised"),
        ("edit-event", {"event": "#1", "tiebreaks": "SB"}, "Edited event"),
        ("add-pool", {"name": "blitz", "rules": "elo", "period": "weekly"}, "Added the pool"),
        ("edit-pool", {"name": "slow"}, "Edited the pool"),
        ("set-rules", {"rules": "own", "text": 'base = "elo"\nk = 32'}, "club rules on elo"),
    ],
)
def test_an_action_is_previewed_and_then_done(club, organiser, slug, typed, outcome):
    entries = len(club.log())
    preview = organiser.send(organiser.get(f"/{slug}"), **typed)
    assert len(club.log()) == entries
    organiser.confirm(preview)
    assert outcome in club.log()[entries]["effect"]


def test_a_roster_with_a_bad_row_and_a_guest(club, organiser):
    file = upload("Cy Dunn,1555", "Di Moss,lots", header="name,rating")
    asked = organiser.send(organiser.get("/roster"), chosen=file)
    assert "Row 3: " in asked.text
    dated = organiser.send(asked, skip_bad_rows="on")
    organiser.confirm(organiser.send(dated, skip_bad_rows="on", as_of="2026-02-01"))
    organiser.send(organiser.get("/add-player"), name="Eve Roth", rating="1900", guest="on")
    assert ratings(club).keys() & {"Cy Dunn", "Di Moss", "Eve Roth"} == {"Cy Dunn"}
    assert club.player("Eve Roth")[0]["rating"] == 1900


@pytest.mark.parametrize("junk", ["\0", "9" * 30, "nan", "9999-12-31", "1000-01-01", "#0"])
def test_junk_is_refused_without_a_fault(club, organiser, junk):
    for slug, action in ACTIONS.items():
        typed = {each.name: junk for each in action.inputs}
        assert organiser.send(organiser.get(f"/{slug}"), **typed).status_code == 200, slug
    names = ["as_of", "under", "start", "end", "k", "events", "who", "tiebreaks", "q", "game"]
    names += ["revision", "after_round", "player"]
    pages = ["index", "season", "compare", "series", "event-1", "list-2026-01", "results", "find"]
    for page in [*(f"{page}.html" for page in pages), "tiebreaks-1.html", "correct", "adjust"]:
        response = organiser.client.get(f"/{page}", query_string=dict.fromkeys(names, junk))
        assert response.status_code in (200, 404), page


def test_a_folded_field_comes_out_when_a_refusal_names_it(club, organiser):
    form = organiser.get("/add-player")
    assert 'name="namesake"' in form.text.partition("<details>")[2]
    refused = organiser.send(form, name="Ada Lind")
    assert 'name="namesake"' in refused.text.partition("<details>")[0]


def test_a_roster_sent_as_results_is_pointed_to_its_own_form(club, organiser):
    file = upload("Cy Dunn,1555", "Di Moss,1400", header="name,rating")
    assert (
        "goes in with “Import a roster”"
        in organiser.send(organiser.get("/import"), chosen=file).text
    )


def test_a_prize_category_can_go_by_a_published_list(club, organiser):
    address = "/event-1.html?table=standings&format=json&under=1850&on_list=2026-01"
    assert "Ben Okoro" in [row["player"] for row in organiser.get(address).json]
    assert "Ben Okoro" not in organiser.get(address.replace("1850", "1700")).text
