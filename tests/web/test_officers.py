"""Officers' links."""

import re
from pathlib import Path

import pytest

from ledger import Ledger
from ledger.web.app import create_app
from tests.stories import refused
from tests.web.conftest import Organiser


def restarted(ledger):
    return create_app(ledger, "another secret")


def officer(app, link):
    browser = Organiser(app)
    browser.client = app.test_client()  # which has not opened the printed link
    browser.client.get(link[link.index("/?") :])
    return browser


def opens(ledger, link):
    return officer(restarted(ledger), link).get("/journal.html").status_code == 200


def test_a_link_and_its_open_forms_outlast_a_restart_and_the_journal_names_it(club, app):
    mei = officer(app, club.add_officer("Mei Tan").link)
    form = mei.get("/add-player")
    mei.client.application = restarted(club)
    mei.send(form, name="Eve Roth")
    assert (club.log()[-1]["action"], club.log()[-1]["actor"]) == ("player add", "Mei Tan")


def test_the_printed_link_lasts_only_until_the_server_stops(club, organiser):
    organiser.client.application = restarted(club)
    assert organiser.get("/journal.html").status_code == 403


def test_revoking_shuts_out_a_browser_that_is_in(club, app, organiser):
    shown = organiser.send(organiser.get("/officers"), name="Mei Tan")
    assert shown.cache_control.no_store
    link = re.search(r"<code>(http.*?)</code>", shown.text)[1]
    mei, other = officer(app, link), club.add_officer("Raj Nair").link
    form = mei.get("/add-player")
    assert "has a link already" in organiser.send(shown, name="mei tan").text
    organiser.send(organiser.get("/officers"), revoke="Mei Tan")
    assert mei.send(form, name="Eve Roth").status_code == 403
    assert not opens(club, link) and opens(club, other)
    with refused("officers.cannot_undo"):
        club.undo(yes=True)


def test_no_secret_is_stored_and_no_copy_has_a_link(club):
    link, members = club.add_officer("Mei Tan").link, club.open_proposals().link
    secret, key = link.partition("=")[2], members.rpartition("/")[2]
    with club.database.reading() as connection:
        stored = connection.exec_driver_sql("SELECT key FROM links").scalars().all()
    assert len(stored) == 2 and secret not in stored
    club.backup("copy.db")
    club.export("handover")
    for file in [Path("copy.db"), *Path("handover").iterdir()]:
        assert not any(each.encode() in file.read_bytes() for each in [secret, key, *stored]), file
    Ledger("restored.db").restore("handover")
    assert not opens(Ledger("copy.db"), link) and not opens(Ledger("restored.db"), link)
    assert opens(club, link)


def test_going_back_keeps_the_links_of_today(club):
    revoked = club.add_officer("Mei Tan").link
    club.backup("copy.db")
    club.revoke_officer("Mei Tan")
    later, members = club.add_officer("Raj Nair").link, club.open_proposals().link
    club.go_back("copy.db", yes=True)
    assert opens(club, later) and not opens(club, revoked)
    assert club.open_proposals().link == members


@pytest.mark.parametrize("origin", ["http://localhost:81", "https://other.invalid", "null"])
def test_a_form_from_another_origin_is_refused(club, organiser, origin):
    form = organiser.get("/officers")
    organiser.client.environ_base["HTTP_ORIGIN"] = origin
    assert organiser.send(form, name="Mei Tan").status_code == 403
    assert len(club.officers()) == 0


def test_on_the_command_line(club, run):
    assert "token" not in run("officer", "add", "Mei Tan", "--dry-run").stdout
    run("officer", "add", "Mei Tan", "--public-url", "https://a.invalid/path", exit_code=1)
    run("officer", "add", " ", exit_code=1)
    said = run("officer", "add", "Mei Tan", "--public-url", "https://Club.invalid:443/").stdout
    link = re.search(r"https://club.invalid/\?token=\S+", said)[0]
    assert opens(club, link)
    assert [row["officer"] for row in run.rows("officer", "list")] == ["Mei Tan"]
    run("officer", "revoke", "mei tan")
    run("officer", "revoke", "Mei Tan", exit_code=1)
    assert not opens(club, link)
