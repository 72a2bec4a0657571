"""What a volunteer who reads no English meets in a season."""

import io
import re
import socket
from datetime import date, timedelta

import click
import pytest
import xlsxwriter

from ledger.web.app import create_app
from tests.pairing.nights import DAY, enrol, finish
from tests.stories import sheet
from tests.web.conftest import Organiser, upload, words


@pytest.fixture
def organiser(ledger):
    ledger.init()
    ledger.edit_settings(language="es")
    return Organiser(create_app(ledger, "secret"))


def test_in_a_crosstable_b_is_for_blancas(ledger, organiser, run):
    ledger.pair_event("Open", enrol(ledger, [1800, 1700, 1600, 1500]), rounds=3, date=DAY)
    finish(ledger)  # P1 beats P3 and P4 beats P2, each with White
    page = words(organiser.get("/event-1.html"))
    assert re.search(r"P1 1800 \db 1", page) and re.search(r"P3 1600 \dn 0", page)
    assert "b para blancas o n para negras" in page
    assert re.search(r"P1 +1800 +\db1", run("event", "crosstable", "Open").stdout)
    assert re.fullmatch(r"\dw1", run.rows("event", "crosstable", "Open")[0]["1.Rd"])


def test_a_page_names_sheets_and_rows_in_words(organiser):
    def answer(file):
        return words(organiser.submit(organiser.get("/import"), chosen=file))

    book = io.BytesIO()
    with xlsxwriter.Workbook(book) as writer:
        writer.add_worksheet("Hoja1").write_column(0, 0, ["Cuotas", "x"])
    book.seek(0)
    assert "cuotas.xlsx (hoja «Hoja1») no contiene" in answer((book, "cuotas.xlsx"))
    days = [date.today() + timedelta(days) for days in (3, 9)]
    said = answer(upload(*(f"{day},Ana,Blas,1-0" for day in days)))
    assert re.search(rf"hasta el {days[1].day} \w+ \d+: Fila 2, Fila 3\.", said)


def test_a_long_name_leaves_no_lone_column_of_losses(ledger, organiser, run):
    ledger.import_games(sheet(f"{DAY},Francisco Javier Fernández-Castaño y Rodríguez,Ana,1-0"))
    (headings,) = re.findall(r"#  Jugador.*", run("standings").stdout)
    assert headings.split() == ["#", "Jugador", "Elo", "Var.", "Partidas"]


def test_a_rosters_preview_shows_each_rating_and_no_lone_pool(organiser):
    names = "Ana Blas Cruz Diego Elvira Fermín Gloria Hugo Inés Jorge Lucía Manuel"
    rows = [f"{name},{1600 + at}" for at, name in enumerate(names.split())]
    file = upload(*rows, header="nombre,elo")
    preview = organiser.submit(organiser.get("/roster"), chosen=file, as_of="2026-01-01")
    assert "1611,00" in words(preview) and "menos de un punto" not in words(preview)
    done = words(organiser.confirm(preview))
    assert "añadió 12 jugadores" in done and "standard" not in done


def test_a_list_that_differs_is_called_by_its_month(ledger, organiser, run):
    ledger.import_games(sheet(f"{DAY},Ana,Blas,1-0"))
    ledger.publish("2026-03")
    said = run("game", "edit", "1", "--result", "tablas", "--yes").stdout
    assert "La lista publicada de marzo de 2026 ahora difiere" in said


def test_an_officers_link_says_when_no_phone_can_open_it(organiser):
    assert (
        "solo funciona en este equipo"
        in organiser.send(organiser.get("/officers"), name="Eva").text
    )


def test_the_systems_refusals_are_translated(organiser, run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = run("serve", "--port", str(taken.getsockname()[1]), exit_code=1)
    assert "ya está en uso" in refused.stderr
    assert "no existe el archivo o la carpeta" in run("backup", "no/copia.db", exit_code=1).stderr


def test_leaving_a_question_is_translated(organiser, run, monkeypatch):
    def leave(*_, **__):
        raise click.Abort

    monkeypatch.setattr("ledger.api.ledger.Ledger.standings", leave)
    assert run("standings", exit_code=1).stderr.strip() == "Cancelado."
