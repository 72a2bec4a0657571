"""Going back to a backup."""

import io
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Ledger, LedgerError, NeedsConsent
from ledger.actions.handover import tables
from ledger.web.app import create_app
from tests.actions.test_handover import contents
from tests.stored.test_stored_ledgers import stored
from tests.stories import ratings, refused, said, sheet, told
from tests.web.conftest import Organiser

THEN = {"Ada Lind": 1520, "Ben Okoro": 1480}


@pytest.fixture
def club(ledger):
    """Backed up after entry 1. Entry 2 came later."""
    ledger.import_games(sheet("2026-01-05,Ada Lind,Ben Okoro,1-0"))
    ledger.backup("january.db")
    ledger.add_game("Cy Moss", "Ada Lind", "1-0", date="2026-02-02", new=True)
    return ledger


def test_it_is_previewed_and_needs_consent(club, run):
    before = contents(club)
    shown = run("go-back", "january.db", exit_code=1)
    assert (
        told(club.go_back("january.db", dry_run=True), "handover.entry")[0]["action"] == "game add"
    )
    assert "Cy Moss" in shown.stdout and "--yes" in shown.stderr
    assert run("go-back", "january.db", "--dry-run", "--yes").stdout == shown.stdout
    assert (contents(club), club.database.automatic_backups()) == (before, [])


def test_the_replaced_ledger_is_kept_and_can_be_gone_back_to(club, run):
    before, now, backup = contents(club), ratings(club), Path("january.db").read_bytes()
    told = run("go-back", "january.db", "--yes", "--reason", "Wrong club's game").stdout
    [kept] = club.database.automatic_backups()
    assert str(kept) in told and contents(Ledger(kept)) == before
    assert (ratings(club), club.verify(), Path("january.db").read_bytes()) == (THEN, [], backup)
    assert [(row["action"], row["reason"]) for row in club.log()][1:] == [
        ("go-back", "Wrong club's game")
    ]
    with pytest.raises(LedgerError, match="the copy that it kept"):
        club.undo(yes=True)
    club.go_back(kept, yes=True)
    assert (ratings(club), len(club.database.automatic_backups())) == (now, 2)
    assert str(kept) in said(club.anonymise("Cy Moss", dry_run=True))


def test_consent_is_to_one_preview(club):
    preview = club.go_back("january.db", dry_run=True)
    club.add_player("Dot Vance")
    with pytest.raises(NeedsConsent) as need:
        club.go_back("january.db", agreed=preview.fingerprint)
    assert club.go_back("january.db", agreed=need.value.preview.fingerprint).entry == 2


def test_the_preview_warns_of_leavers_and_of_another_ledger(club):
    club.anonymise("Ben Okoro", yes=True)
    assert told(club.go_back("january.db", dry_run=True), "handover.leavers_named")
    Ledger("other.db").add_player("Eli Roth")
    assert told(club.go_back("other.db", dry_run=True), "handover.another_ledger")


def test_an_earlier_versions_backup_is_not_itself_upgraded(club):
    stored("0001")
    before = Path("stored.db").read_bytes()
    club.go_back("stored.db", yes=True)
    assert (Path("stored.db").read_bytes(), club.verify()) == (before, [])
    assert list(Path().glob("stored.db?*")) == []
    assert ratings(club) == ratings(Ledger("stored.db"))


def test_a_missing_ledger_is_put_back(ledger):
    Ledger("copy.db").import_games(sheet("2026-01-05,Ada Lind,Ben Okoro,1-0"))
    assert told(ledger.go_back("copy.db", yes=True), "handover.was_missing")
    assert ratings(ledger) == THEN


@pytest.mark.parametrize(
    "damage", [lambda data: data[:50_000], lambda data: data[:-4096] + b"?" * 4096]
)
def test_a_damaged_ledger_is_set_aside(damage):
    club, path = Ledger("club.db"), Path("club.db")
    club.import_games(sheet("2026-01-05,Ada Lind,Ben Okoro,1-0"))
    club.backup("january.db")
    path.write_bytes(damaged := damage(path.read_bytes()))
    path.chmod(0o660)
    mode = path.stat().st_mode
    with pytest.raises(NeedsConsent):
        club.go_back("january.db")
    assert told(club.go_back("january.db", yes=True), "handover.was_damaged")
    assert Path("club.db.before-going-back-1").read_bytes() == damaged
    assert (ratings(club), club.verify(), path.stat().st_mode) == (THEN, [], mode)


def test_what_is_no_sound_backup_changes_nothing(club):
    before, whole = contents(club), Path("january.db").read_bytes()
    Path("cut.db").write_bytes(whole[:50_000])
    Path("results.csv").write_text("date,white,black,result\n")
    for name, statement in (
        ("recipes.db", "CREATE TABLE recipes (name)"),
        ("blank.db", "VACUUM"),
        ("january.db", "UPDATE alembic_version SET version_num = '7777'"),
    ):
        with closing(sqlite3.connect(name)) as connection, connection:
            connection.execute(statement)
    for name, code in {
        "absent.db": "handover.no_file",
        "cut.db": "handover.damaged_backup",
        "results.csv": "handover.not_a_backup",
        ".": "handover.not_a_backup",
        "blank.db": "handover.not_a_backup",
        "recipes.db": "store.not_a_ledger",
        "january.db": "store.newer",
        **({club.database.path: "handover.go_back_to_ledger"} if club.database.path else {}),
    }.items():
        with refused(code) as raised:
            club.go_back(name, yes=True)
        assert str(name) in raised.value.message.values.values()
    assert (contents(club), club.database.automatic_backups()) == (before, [])


def test_being_stopped_half_way_changes_nothing(club, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = contents(club)
    monkeypatch.setattr(tables, "derive_all", interrupt)
    with pytest.raises(KeyboardInterrupt):
        club.go_back("january.db", yes=True)
    assert contents(club) == before


def test_in_a_browser(club):
    organiser = Organiser(create_app(club, "secret"))
    assert 'href="go-back"' in organiser.get("/organise.html").text
    file = io.BytesIO(Path("january.db").read_bytes()), "january.db"
    preview = organiser.send(organiser.get("/go-back"), chosen=file)
    assert "(game add, " in preview.text and len(club.games()) == 2
    for _ in ("click", "second click"):
        assert "before-going-back-1" in organiser.confirm(preview).text
    assert (ratings(club), len(club.database.automatic_backups())) == (THEN, 1)
    assert "Cy Moss" not in organiser.get("/").text
