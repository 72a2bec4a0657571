"""Questions, previews and the way back from each."""

import io
import re

import pytest
from xlsxwriter import Workbook

from ledger.web.app import create_app
from tests.stories import games, ratings
from tests.web.conftest import Organiser, boxes, upload


def test_an_import_is_held_to_its_preview(club, organiser):
    club.set_rules("elo", yes=True)
    file = upload("2026-02-05,Ada Lind,Ben Okoro,1-0")
    preview = organiser.send(organiser.get("/import"), chosen=file)
    assert "Nothing has been changed yet" in preview.text
    club.add_game("Ben Okoro", "Ada Lind", "1-0", date="2026-02-01")
    again = organiser.confirm(preview)
    assert "has changed since" in again.text and len(club.games()) == 5
    organiser.confirm(again)
    assert len(club.games()) == 6


def test_a_wrong_answer_about_columns_can_be_mended(club, organiser):
    file = upload("2026-02-05,Ada Lind,Ben Okoro,1-0", header="w,x,y,z")
    asked = organiser.send(organiser.get("/import"), chosen=file)
    roles = {"column:1": "date", "column:2": "white", "column:3": "white", "column:4": "result"}
    refused = organiser.send(asked, **roles)
    assert 'value="date=1,white=2,white=3,result=4"' in refused.text.partition("<details>")[0]
    organiser.confirm(organiser.send(refused, columns="date=1,white=2,black=3,result=4"))
    assert games(club)[-1] == "2026-02-05,Ada Lind,Ben Okoro,1-0"


def test_columns_in_doubt_are_shown_and_then_how_a_row_reads(club, organiser):
    file = upload("2026-02-05,Ada Lind,Ben Okoro", header="pvm,eka,toka")
    asked = organiser.send(organiser.get("/import"), chosen=file)
    assert "eka · Ada Lind" in asked.text and "1: Date, 2: Winner, 3: Loser" in asked.text
    roles = {"column:1": "date", "column:2": "loser", "column:3": "winner"}
    assert "Ben Okoro beat Ada Lind on 2026-02-05" in organiser.send(asked, **roles).text


def test_going_back_asks_about_a_name_again(club, organiser):
    file = upload("2026-02-05,Ada Lind,Ben Okorro,1-0")
    asked = organiser.send(organiser.get("/import"), chosen=file)
    preview = organiser.send(asked, **{"same:Ben Okorro": "new"})
    assert "Who is" in organiser.send(organiser.send(preview, step="back")).text


def test_a_form_acts_on_what_its_heading_describes(club, organiser):
    for address, name, about in (
        ("/void?game=1", "game", "Game 1: Ada Lind v Ben Okoro"),
        ("/undo?entry=4", "entry", "Entry 4: Published"),
    ):
        form = organiser.get(address)
        assert about in form.text and f'id="field-{name}"' not in form.text
        assert "Confirm" in organiser.send(form).text


def test_a_form_names_its_pool_where_there_are_several(club, organiser):
    assert "For the" not in organiser.get("/enter").text
    club.add_pool("blitz")
    assert 'href="pool-2/import">Switch to blitz' in organiser.get("/import").text
    file = upload("2026-02-05,Ada Lind,Ben Okoro,1-0")
    assert "<b>blitz</b>" in organiser.send(organiser.get("/pool-2/import"), chosen=file).text


def test_a_sound_ledger_is_checked_in_one_step(club, organiser):
    assert "Nothing was changed" in organiser.send(organiser.get("/check")).text


def test_a_refused_choice_stays_beside_its_refusal(club, organiser, reader):
    for page, name, typed, refusal in (
        ("results", "event", "Vase", "There is no event"),
        ("list-2026-01", "group", "Elders", "There is no group"),
        ("series", "events", "77", "There is no event"),
        ("compare", "k", "0", "makes no sense"),
    ):
        shown = organiser.get(f"/{page}.html?{name}={typed}")
        assert shown.status_code == 200
        assert refusal in shown.text and f'value="{typed}"' in shown.text
    assert organiser.get("/list-2031-01.html?under=1500").status_code == 404


def test_another_file_is_not_read_with_the_answers_beside_it(club, organiser):
    odd = upload("2026-02-05,Ada Lind,Ben Okoro,1-0", header="w,x,y,z")
    asked = organiser.send(organiser.get("/import"), chosen=odd)
    roles = {"column:1": "date", "column:2": "black", "column:3": "white", "column:4": "result"}
    other = upload("2026-02-05,Ada Lind,Ben Okoro,1-0")
    organiser.confirm(organiser.send(asked, chosen=other, **roles))
    assert games(club)[-1] == "2026-02-05,Ada Lind,Ben Okoro,1-0"


def test_a_preview_of_no_change_has_nothing_to_confirm(club, organiser):
    stored = upload("2026-01-20,Ben Okoro,Ada Lind,1-0", name="hushed.csv")
    for address, typed in (("/import", {"chosen": stored}), ("/correct?game=1", {"white": "#1"})):
        preview = organiser.send(organiser.get(address), **typed)
        assert "would change nothing" in preview.text and "Confirm" not in preview.text
        assert "Preview</button>" in organiser.send(preview, step="back").text


def test_a_merge_from_a_players_page_names_them(club, organiser):
    assert 'href="merge?player=2"' in organiser.get("/player-2.html").text
    assert 'value="Ben Okoro"' in organiser.get("/merge?player=2").text


def test_a_past_peak_is_recorded(club, organiser):
    form = organiser.get("/edit-player?player=2")
    organiser.confirm(organiser.send(form, player="Ben Okoro", peak="2410"))
    assert club.player("Ben Okoro")[0]["peak"] == 2410


def test_a_correction_takes_bye_and_clears_what_is_emptied(ledger, organiser):
    ledger.add_game("Ada", "Ben", "1-0", date="2026-01-05", event="Cup", round="2", new=True)
    form = organiser.get("/correct?game=1")
    assert 'value="Cup"' in form.text
    organiser.confirm(organiser.send(form, black="BYE", date="2026-01-05", round="", event=""))
    (game,) = ledger.games()
    assert [game[key] for key in ("status", "black", "round", "event")] == ["bye", None, None, None]


def test_a_name_that_looks_like_an_option_stays_as_it_is(club, organiser):
    preview = organiser.send(organiser.get("/correct?game=1"), event="Spring Cup --round 2")
    assert "Spring Cup --round 2" in preview.text
    assert "Spring Cup --round 2" in organiser.confirm(preview).text


def test_a_rules_form_never_opens_a_file(club, organiser, tmp_path):
    (rules := tmp_path / "k.toml").write_text("k = 32")
    for typed in ({"rules": str(rules)}, {"rules": "own", "text": str(rules)}):
        refused = organiser.send(organiser.get("/set-rules"), **typed).text
        assert 'class="error"' in refused and "Confirm" not in refused


def test_k_and_the_start_have_fields(ledger, organiser):
    ledger.add_game("Ada", "Ben", "1-0", date="2026-01-05", new=True)
    form = organiser.get("/set-rules")
    assert (boxes(form)["k"], boxes(form)["start_rating"]) == ("", "1500")
    assert "<textarea" in form.text.partition("<details>")[2]
    organiser.confirm(organiser.submit(form, k="32", start_rating="1200"))
    assert ratings(ledger) == {"Ada": 1216, "Ben": 1184}
    form = organiser.get("/set-rules")
    assert boxes(form)["k"] == "32"
    text = boxes(form)["text"].replace("k = 32", "k = 10")
    assert "would not be used" in organiser.submit(form, rules="classic", text=text).text
    organiser.confirm(organiser.submit(form, text=text))
    assert ratings(ledger) == {"Ada": 1205, "Ben": 1195}


def test_a_player_is_edited_from_present_values_to_old_and_new(club, organiser):
    form = organiser.get("/edit-player?player=1")
    present = {"name": "Ada Lind", "rating": "1700", "games": "60", "born": "2013"}
    assert present.items() <= boxes(form).items()
    preview = organiser.submit(form, name="Ada Lindh", born="2012", rating="1712.5")
    for line in ("was Ada Lind, now Ada Lindh", "was 2013, now 2012", "was 1700, now 1712.5"):
        assert line in preview.text
    assert "Previous games:" not in preview.text
    organiser.confirm(preview)
    assert "2012" not in club.log()[-1]["effect"]


def test_a_roster_sent_as_results_can_be_imported_as_a_roster(ledger, organiser):
    ledger.init()
    file = upload("Cy Dunn,1555", "Di Moss,1400", header="name,rating")
    offer = organiser.submit(organiser.get("/import"), chosen=file)
    assert 'formaction="roster" name="step" value="move">Import it as a roster' in offer.text
    asked = organiser.submit(offer, to="/roster", step="move")
    organiser.confirm(organiser.submit(asked, as_of="2026-01-01"))
    assert ratings(ledger) == {"Cy Dunn": 1555, "Di Moss": 1400}


def test_results_sent_as_a_roster_can_be_imported_as_results(ledger, organiser):
    ledger.init()
    offer = organiser.submit(organiser.get("/roster"), chosen=upload("2026-02-05,Ada,Ben,1-0"))
    assert 'formaction="import" name="step" value="move">Import it as results' in offer.text
    organiser.confirm(organiser.submit(offer, to="/import", step="move"))
    assert games(ledger) == ["2026-02-05,Ada,Ben,1-0"]


def test_a_bad_row_is_called_a_row_and_its_remedy_is_in_view(club, organiser):
    rows = "date,white,black,result", "2026-02-05,Ada,Ben,1-0", "2026-02-05,Cy,Di,maybe"
    with Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row.split(","))
    data.seek(0)
    refused = organiser.send(organiser.get("/import"), chosen=(data, "bad.xlsx")).text
    assert "Row 3 of “Sheet1”: " in refused and "bad.xlsx[" not in refused
    assert 'name="skip_bad_rows"' in refused.partition("<details>")[0]


def test_a_split_has_games_to_tick(club, organiser):
    form = organiser.get("/split?player=2")
    assert re.findall(r'type="checkbox" name="games-(\d+)"', form.text) == ["4", "1"]
    organiser.confirm(organiser.submit(form, name="Bo Okoro", **{"games-4": "4"}))
    assert games(club)[-1] == "2026-01-20,Bo Okoro,Ada Lind,1-0"


def test_a_remedy_that_a_bad_row_names_comes_out_of_the_fold(club, organiser):
    data = "date,white,black,result\n2026-02-05,Paweł Błażej,Ada Lind,1-0\n".encode("cp1250")
    refused = organiser.send(organiser.get("/import"), chosen=(io.BytesIO(data), "a.csv")).text
    assert "Row 2: " in refused and "“Encoding”" in refused
    assert 'name="encoding"' in refused.partition("<details>")[0]


@pytest.mark.parametrize(
    ("address", "typed"),
    [
        ("/adjust?player=2", {"points": "-10", "date": "2026-01-21"}),
        ("/edit-pool", {"name": "slow"}),
        ("/split?player=2", {"games-4": "4"}),
        ("/anonymise?player=2", {}),
        ("/publish", {}),
        ("/import", {"chosen": None}),
        ("/go-back", {"chosen": None}),
    ],
)
def test_a_confirmation_acts_once_even_across_a_restart(club, organiser, address, typed):
    if address == "/import":
        typed = {"chosen": upload("2026-02-05,Ada Lind,Ben Okoro,1-0")}
    elif address == "/go-back":
        typed = {"chosen": (io.BytesIO(organiser.get("/backup.db").data), "backup.db")}
        club.rename("Oak Club")
    preview = organiser.submit(organiser.get(address), **typed)
    done = organiser.confirm(preview)
    journal = club.log().rows
    assert "This is entry" in done.text and organiser.confirm(preview).text == done.text

    restarted = Organiser(create_app(club, "secret"))
    csrf = boxes(restarted.get("/rename"))["csrf"]
    assert "saved already" in restarted.send(preview, csrf=csrf, agreed="any").text
    assert club.log().rows == journal
