"""What members may not learn, and what is left of a leaver."""

import re
from pathlib import Path

from ledger.web.site import site_files
from tests.stories import sheet

NAME = "Zelda Quirk"


def site(ledger):
    return {name: data.decode() for name, data in site_files(ledger)}


def test_a_junior_is_public_by_initial_and_anybody_may_choose(club, reader, organiser):
    club.edit_player("Ada Lind", fide_id="99000001")
    club.edit_player("Ben Okoro", public_name="The Rook", spellings=["Ben Formerly"])
    everything = "".join(site(club).values()) + reader.get("/player-1.html").text
    assert "Ada L." in everything and "The Rook" in everything
    assert not re.search("Lind|Okoro|99000001", everything)
    found = {
        q: "player-" in reader.get(f"/find.html?q={q}").text
        for q in ("ada", "lind", "rook", "okoro", "formerly")
    }
    assert found == {"ada": True, "lind": False, "rook": True, "okoro": False, "formerly": False}
    assert "Ada Lind" in organiser.get("/player-1.html").text


def test_a_former_name_finds_nobody(ledger, reader):
    ledger.add_game("Ada Lind", "Ben Okoro", "1-0", new=True)
    ledger.edit_player("Ada Lind", name="Ada Voss")
    assert "Voss" in reader.get("/find.html?q=voss").text.partition("<table")[2]
    assert "Voss" not in reader.get("/find.html?q=lind").text


def test_earlier_revisions_stay_on_the_site(club):
    club.publish("2026-01")
    pages = site(club)
    assert 'href="revision-2026-01-1.html"' in pages["list-2026-01.html"]
    assert "revision 1" in pages["revision-2026-01-1.html"]


def test_a_long_statement_keeps_its_corrections_and_adds_up(ledger):
    ledger.import_games(sheet("2025-01-05,Ada,Ben,1-0"))
    ledger.publish("2025-01")
    ledger.edit_game(1, result="0-1", yes=True)
    later = (f"2025-02-{day:02},Ada,Ben,1-0" for day in range(1, 21))
    ledger.import_games(sheet(*later, name="more.csv"))
    page = site(ledger)["player-1.html"]
    assert "result to 0-1" in page and "8 earlier games" in page


def test_a_name_planted_in_every_free_text_is_nowhere_afterwards(ledger, organiser):
    ledger.actor = NAME
    ledger.init(name=f"{NAME} Club", reason=NAME)
    rows = [f"2025-01-05,{NAME},Ben,1-0,{NAME} Cup,{NAME} replay", "2025-01-06,Cy,Ben,1-0,,"]
    file = sheet(*rows, header="date,white,black,result,event,round", name=f"{NAME}.csv")
    ledger.import_games(file, source=f"{NAME}'s sheet")
    ledger.edit_game(1, round=f"{NAME} final", yes=True)
    ledger.edit_event("#1", name=f"{NAME} Memorial", system="round-robin")
    ledger.add_pool(f"{NAME} ladder")
    ledger.edit_player(NAME, public_name="Zel Quirk", spellings=["Z. Quirk"])
    ledger.edit_player("Ben", groups=[f"{NAME} team"], public_name=f"Son of {NAME}")
    ledger.publish("2025-01")
    form = organiser.get("/adjust?player=1")
    done = organiser.confirm(organiser.send(form, player=NAME, points="5", date="2025-01-07"))
    assert NAME in done.text
    erased = organiser.confirm(organiser.send(organiser.get("/anonymise"), player=NAME))
    ledger.actor = None
    ledger.export("out")
    texts = [path.read_text("utf-8") for path in Path("out").iterdir()]
    texts += [*site(ledger).values(), erased.text, organiser.get(done.request.full_path).text]
    assert not re.search("(?i)zelda|quirk", "".join(texts))
    assert ledger.verify() == []


def test_somebody_whose_import_was_undone_can_be_anonymised(ledger, organiser):
    ledger.import_games(sheet(f"2025-01-05,{NAME},Ben,1-0"))
    ledger.undo(yes=True)
    organiser.confirm(organiser.send(organiser.get("/anonymise"), player=NAME))
    ledger.export("out")
    assert "Quirk" not in "".join(path.read_text("utf-8") for path in Path("out").iterdir())


def test_a_leavers_name_takes_none_of_our_words_with_it(ledger):
    ledger.add_game("Robin Day", "Ben", "1-0", event="Cup", new=True)
    ledger.edit_event("Cup", system="round-robin")
    ledger.edit_settings(day_first=True)
    before = [row["effect"] for row in ledger.log()][1:]
    ledger.anonymise("Robin Day", yes=True)
    assert [row["effect"] for row in ledger.log()][1:-1] == before
