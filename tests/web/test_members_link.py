"""What the members' link can do, and what it cannot."""

import re
from urllib.parse import urlsplit

import ifaddr
import pytest
import segno
from sqlalchemy import select

from ledger.store.models import Base
from ledger.web.access.reach import network_address
from ledger.web.app import create_app
from ledger.web.forms.actions import ACTIONS
from ledger.web.pages.catalogue import PRIVATE, PUBLIC

# Ada is a junior under rules with a junior K, and Ben has chosen another name.
HIDDEN = "Lind|Okoro|Vernon|Quiet|2013|1961|hushed|ledger\\.db|postgresql:"
NEW_GAME = {"white": "Ada L.", "black": "Big Ben", "result": "1-0"}


@pytest.fixture
def address(club):
    """Game 5 is paired."""
    club.edit_player("Ben Okoro", public_name="Big Ben")
    club.add_player("Quiet Guest", guest=True)
    club.add_game("Ada Lind", "Ben Okoro", "*", date="2026-02-05", event="Spring", round="2")
    return urlsplit(club.open_proposals().link).path


def contents(ledger):
    with ledger.database.reading() as connection:
        return {t.name: set(connection.execute(select(t))) for t in Base.metadata.sorted_tables}


def test_it_changes_nothing_else_and_sees_nothing_private(club, app, reader, organiser, address):
    before, key = contents(club), address.rpartition("/")[2]
    seen = [reader.get(address + query) for query in ("", "?game=5", "?game=1", "?pool=1")]
    seen.append(reader.post(f"{address}?pool=1", data=NEW_GAME))
    assert "Ada L. v Big Ben" in seen[0].text and "Spring, round 2" in seen[-1].text
    data = {"white": "#1", "black": "#2", "result": "0-1", "date": "2020-01-01", "yes": "on"}
    seen.append(reader.post(f"{address}?game=5", data=data, follow_redirects=True))
    assert "Ada L. v Big Ben 0-1" in seen[-1].text

    names = [*ACTIONS, *(f"{kind}{n}.html" for kind in PRIVATE for n in ("", "-1"))]
    names += ["backup.db", "export.zip", "site.zip", "names", "done"]
    public = [f"{kind}{n}.html" for kind in PUBLIC for n in ("", "-1")]
    form = data | {"csrf": key, "token": key, "do": "accept-all", "seen": "9", "name": "Eve"}
    for rule in app.url_map.iter_rules():
        if rule.endpoint in ("static", "members"):
            continue
        pattern = re.sub("<int.*?>", "1", rule.rule)
        assert "<" not in pattern.replace("<name>", ""), "a new kind of address needs a case here"
        for name in names + public if "<name>" in pattern else [""]:
            path = pattern.replace("<name>", name)
            seen += [reader.get(path), reader.post(path, data=form)]
            is_public = name in public or path.endswith(("/", "/round-1.html"))
            assert is_public or seen[-2].status_code == 403, path
            assert seen[-1].status_code == 403, path
    seen.append(reader.get(f"/?token={key}"))
    assert seen[-1].status_code == 403
    for response in seen:
        text = re.sub(r'name="token" value=".*?"', "", response.text.replace(key, ""))
        if "/rules" not in response.request.path:  # which has years and thresholds of its own
            assert not re.search(HIDDEN, text), response.request.url
        assert response.status_code != 200 or "csrf" not in text
    after = contents(club)
    assert {name for name in after if after[name] != before[name]} == {"proposals", "counters"}
    assert not re.search(HIDDEN, organiser.get(address).text.replace(key, ""))


def test_a_private_name_is_answered_like_an_unknown_one(reader, address):
    def answer(name):
        page = reader.post(f"{address}?pool=1", data=NEW_GAME | {"black": name})
        return page.text.replace(name, "")

    assert "No member is listed" in answer("Zed Nobody")
    for name in ("Ben Okoro", "Ben Okor", "Lea Vernon", "Quiet Guest"):
        assert answer(name) == answer("Zed Nobody")


def test_it_outlasts_a_restart_until_it_is_replaced_or_closed(club, organiser, address):
    phone = create_app(club, "another secret").test_client()
    assert phone.get(address).status_code == 200
    page = organiser.get("/proposals")
    for _ in "a double tap":
        organiser.send(page, do="replace")
    assert [row["action"] for row in club.log()].count("proposal link") == 2
    assert phone.post(f"{address}?pool=1", data=NEW_GAME).status_code == 403
    assert phone.get(second := urlsplit(club.open_proposals().link).path).status_code == 200
    organiser.send(page, do="close")
    assert phone.get(second).status_code == 403


def test_the_code_is_shown_only_where_phones_can_follow_it(app, organiser, address):
    assert "<svg" not in organiser.get("/proposals").text
    app.config["NETWORK_URL"] = "http://192.0.2.7:8000"
    code = segno.make(f"http://192.0.2.7:8000{address}", error="m")
    assert code.svg_inline(omitsize=True, light="white") in organiser.get("/proposals").text


def test_the_address_for_phones_is_the_one_on_the_local_network(monkeypatch):
    def chosen(*addresses):
        adapters = [ifaddr.Adapter("a", "a", [ifaddr.IP(each, 24, "a")]) for each in addresses]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return network_address()

    assert chosen("127.0.0.1", "172.17.0.1", "10.8.0.2", "192.168.1.20") == "192.168.1.20"
    assert chosen("172.17.0.1", ("fe80::1", 0, 0), "10.0.0.5") == "10.0.0.5"
    assert chosen("127.0.0.1") is None


def test_a_large_club_types_its_names(club, reader, address, monkeypatch):
    monkeypatch.setattr("ledger.web.access.members._MOST_TO_PICK_FROM", 2)
    assert "<select" not in reader.get(f"{address}?pool=1").text
    reader.post(f"{address}?pool=1", data={"white": "ada l.", "black": "<script>x", "score": "3-1"})
    assert club.proposals()[0]["sides"] == [["Ada Lind"], ["<script>x"]]


def test_size_and_rate_are_limited(club, reader, address):
    def send(score):
        data = {"white": "#1", "black": "#2", "score": score}
        return reader.post(f"{address}?game=5", data=data).status_code

    assert send("9" * 5000) == 413
    assert [send(f"21-{points}") for points in range(11)] == [303] * 10 + [429]
    assert len(club.proposals()) == 10


@pytest.mark.parametrize("junk", ["\0", "9" * 30, "²+", "<b>"])
def test_junk_is_refused_without_a_fault(club, reader, organiser, address, junk):
    for query in ({"game": junk}, {"pool": junk}, {"game": 5}, {"game": 77}, {"pool": 1}, {}):
        for name in ("white", "black_partner", "result", "answer", "token"):
            sent = reader.post(address, query_string=query, data=NEW_GAME | {name: junk})
            assert sent.status_code in (200, 404) and "<b>" not in sent.text.replace('"><b>', "")
    page = organiser.get("/proposals")
    for verb in ("", "accept ", "reject "):
        assert organiser.send(page, do=verb + junk, back=junk).status_code in (200, 400)
    assert len(club.proposals()) == 0


def test_the_organiser_confirms_before_a_result_is_overwritten(club, reader, organiser, address):
    reader.post(f"{address}?game=1", data={"white": "#1", "black": "#2", "result": "0-1"})
    page = organiser.get("/proposals")
    assert "The ledger has Ada Lind v Ben Okoro 1-0" in page.text
    preview = organiser.send(page, do="accept 1", back="//other.invalid")
    assert club.games()[0]["result"] == "1-0"
    assert organiser.confirm(preview).request.path == "/proposals"
    assert club.games()[0]["result"] == "0-1"


def test_the_organiser_confirms_what_moves_other_players(club, reader, organiser, address):
    club.add_games([("Ada Lind", "Gus Visser", "1-0")] * 6, date="2026-03-05", allow_repeats=True)
    reader.post(f"{address}?game=5", data={"white": "#1", "black": "#2", "result": "0-1"})
    preview = organiser.send(organiser.get("/proposals"), do="accept-all")
    assert "Gus Visser" in preview.text and len(club.proposals()) == 1
    organiser.confirm(preview)
    assert "Confirm" not in organiser.confirm(preview).text
    assert [row["action"] for row in club.log(latest=2)] == ["game add", "proposal accept-all"]
