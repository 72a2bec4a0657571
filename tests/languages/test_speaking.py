"""Which language is spoken, and what it changes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from ledger import Ledger, LedgerError, calc
from ledger.core.language import language_of, machine_language
from ledger.web.app import create_app
from tests.stories import sheet
from tests.web.conftest import Organiser

GAMES = ["2026-01-05,Muñoz,Munz,1/2-1/2", "2026-01-12,White,Munz,1-0", "2026-01-19,Muñoz,BYE,bye"]


@pytest.fixture
def club(ledger):
    ledger.import_games(sheet(*GAMES), event="Results")
    return ledger


@pytest.fixture
def spanish_machine(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "es_AR.UTF-8")


def test_the_option_outranks_the_variable_and_that_the_club(club, run, monkeypatch):
    assert "Français" in run("settings", "--language", "fr").stdout
    assert "Classement Elo au 12 janv. 2026" in run("standings").stdout
    monkeypatch.setenv("LEDGER_LANG", "de")
    assert "Rangliste am 12.01.2026" in run("standings").stdout
    assert "Ratings on 2026-01-12" in run("--lang", "en", "standings").stdout
    assert run.rows("settings")[0]["language"] == "fr"
    club.undo(yes=True)
    assert club.settings()[0]["language"] == "en"


def test_a_new_ledger_takes_the_machines_language(spanish_machine, run):
    assert "No hay ningún registro" in run("standings", exit_code=1).stderr
    assert "Se creó el registro" in run("init").stdout
    assert run.rows("settings")[0]["language"] == "es"


def test_a_ledger_with_no_setting_stays_english(club, spanish_machine, run):
    assert "Ratings on 2026-01-12" in run("standings").stdout
    assert "There is no player" in run("history", "Nobody", exit_code=1).stderr


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LC_ALL": "de_AT"}, "de"),
        ({"LANGUAGE": "eu:fr"}, "fr"),
        ({"LANGUAGE": "fr", "LC_ALL": "C.UTF-8"}, "en"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
    ],
)
def test_the_machines_language(spanish_machine, monkeypatch, variables, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert machine_language() == code


def test_the_calculator_speaks_the_language_of_a_ledger_file(run):
    Ledger("club.db", language="de").init()
    run.db = "club.db"
    assert "1512,80" in run("calc", 1500, 1600, "win").stdout


@pytest.mark.parametrize("format", ["json", "csv"])
def test_programs_get_the_same_in_every_language(club, run, format):
    reports = ["standings", "log", "game list", "player list", "history Munz", "explain Munz"]
    for report in (*reports, "event standings Results", "rules show", "calc 1500 1600 draw"):
        arguments = [*report.split(), "--format", format]
        assert run("--lang", "es", *arguments).stdout == run(*arguments).stdout


def test_readers_get_their_own_terms_figures_and_alphabet(club, run):
    assert all(
        word in run("--lang", "de", "history", "Munz").stdout for word in ("Remis", "-20,00")
    )
    assert "descanso" in run("--lang", "es", "game", "list").stdout
    assert "enero de 2026" in run("--lang", "es", "period", "show", "2026-01").stdout
    for code, first in (("en", "Muñoz"), ("es", "Munz")):
        assert run("--lang", code, "player", "list").stdout.split("\n")[4].split()[1] == first


@pytest.mark.parametrize(
    ("code", "typed", "is_done"),
    [
        ("es", "s", True),
        ("es", "SI", True),
        ("de", "ja", True),
        ("fr", "y", True),
        ("fr", "s\nnon", False),
    ],
)
def test_consent_is_understood(club, run, monkeypatch, code, typed, is_done):
    monkeypatch.setattr("ledger.cli.console.is_interactive", lambda: True)
    run("--lang", code, "game", "void", 2, input=f"{typed}\n", exit_code=0 if is_done else 1)
    assert (club.games()[1]["status"] == "void") == is_done


def test_a_question_is_put_in_the_language(club, run):
    Path("again.csv").write_bytes(sheet(GAMES[1], "2026-02-02,White,Muñoz,1-0")[1])
    asked = run("--lang", "es", "import", "again.csv", exit_code=1).stderr
    assert "Son las mismas partidas" in asked
    assert "The " not in asked


@pytest.mark.parametrize(
    ("code", "typed", "value"),
    [("es", "12,5", 12.5), ("es", "12.5", 12.5), ("de", "1.500", 1500), ("fr", "−0,25", -0.25)],
)
def test_a_typed_number(code, typed, value):
    assert language_of(code).typed_number(typed) == value


@pytest.mark.parametrize(("word", "change"), [("Sieg", 12.8), ("tablas", 2.8), ("défaite", -7.2)])
def test_the_calculator_takes_the_games_own_terms(word, change):
    assert calc(1500, 1600, word)[0]["delta"] == change


def test_a_comma_is_no_decimal_sign_in_english():
    with pytest.raises(ValueError, match="1,500"):
        language_of("en").typed_number("1,500")


def test_python_speaks_english_unless_it_is_given_a_language(club, db):
    club.edit_settings(language="de")
    assert str(club.standings()).startswith("Ratings on")
    spanish = Ledger(db, language="es")
    assert str(spanish.standings()).startswith("Lista de Elo a 12 ene 2026")
    assert spanish.words(spanish.rename("Elm").summary) == "Se cambió el nombre del club."
    with pytest.raises(LedgerError, match="No existe el jugador"):
        spanish.history("Nobody")
    assert "1512,80" in str(calc(1500, 1600, "win", language="fr"))


def test_a_new_ledger_takes_the_browsers_language_and_keeps_it(ledger):
    organiser = Organiser(create_app(ledger, "secret"))
    organiser.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "eu, de-CH;q=0.9, en;q=0.5"
    start = organiser.get("/")
    assert '<html lang="de">' in start.text
    organiser.send(start, rules="elo", period="monthly")
    organiser.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "fr"
    assert '<html lang="de">' in organiser.get("/").text


def test_a_form_takes_a_decimal_comma(club):
    club.edit_settings(language="es")
    organiser = Organiser(create_app(club, "secret"))
    typed = {"player": "White", "points": "2,5", "date": "2026-02-01", "reason": "x"}
    preview = organiser.send(organiser.get("/adjust"), **typed)
    assert "Se ajustaría el Elo de White en +2,50 el 1 feb 2026." in preview.text


def test_the_site_is_translated_but_not_peoples_own_words(club, run):
    run("settings", "--language", "es")
    run("site", "public")
    pages = {page.name: page.read_text(encoding="utf-8") for page in Path("public").glob("*.html")}
    assert all('<html lang="es">' in text for text in pages.values())
    assert ">Resultados</a>" in pages["index.html"]
    assert "<title>Results</title>" in pages["event-1.html"]
    assert "<title>White</title>" in pages[f"player-{club.player('White')[0]['player_id']}.html"]


def test_english_does_not_load_babel(club, db):
    command = [sys.executable, "-X", "importtime", "-m", "ledger", "--db", str(db), "standings"]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ, check=True)
    assert "sqlalchemy" in done.stderr
    assert "babel" not in done.stderr
