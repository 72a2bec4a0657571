"""Several officers at once."""

from pathlib import Path

import pytest

from ledger import Ledger, NeedsConsent
from ledger.store import engines
from tests.store.processes import Process, needs_fork
from tests.stories import ratings, refused, sheet

GAME = sheet("2026-01-05,Ada,Ben,1-0")


@needs_fork
def test_eight_writers_and_some_readers_lose_and_double_nothing(db):
    def night(day):
        rows = [f"2026-01-{day:02},Team {n},Team {(n + day) % 9},1-0" for n in range(9)]
        Path(f"{day}.csv").write_bytes(sheet(*rows)[1])
        return f"{day}.csv"

    # Each night is imported twice at once, and the ledger does not exist yet.
    writers = [Process(db, "import", file) for file in [*map(night, range(1, 5))] * 2]
    for code, output in map(Process.finish, writers):
        assert code == 0, output
    others = [Process(db, "import", night(day)) for day in range(5, 9)]
    for day in range(1, 5):
        others.append(
            Process(db, "game", "add", "Team 0", "Team 1", "0-1", "--date", f"2026-02-0{day}")
        )
        others.append(Process(db, "verify"))
    for code, output in map(Process.finish, others):
        assert code == 0, output
    ledger = Ledger(db)
    assert (len(ledger.games()), len(ledger.players()), len(ledger.log())) == (8 * 9 + 4, 9, 12)
    assert ledger.verify() == []


def test_a_command_that_must_wait_says_so_and_waits(db):
    Ledger(db).import_games(GAME)
    with Ledger(db).database.writing() as (connection, _):
        heard = []

        def give_way(message):
            heard.append(message)
            connection.rollback()

        Ledger(db, notify=give_way).add_game("Ben", "Ada", "1-0", date="2026-01-06")
    assert heard[0].startswith("Waiting for another program")
    assert len(Ledger(db).games()) == 2


def test_a_writer_sees_what_was_done_while_it_waited_whatever_the_servers_default(db, monkeypatch):
    monkeypatch.setenv("PGOPTIONS", "-c default_transaction_isolation=serializable")
    Ledger(db).import_games(GAME)
    with Ledger(db).database.writing() as (connection, _):
        connection.exec_driver_sql("UPDATE games SET void = true")
        with Ledger(db, notify=lambda _: connection.commit()).database.writing() as (later, _):
            assert later.exec_driver_sql("SELECT void FROM games").scalar()


def test_a_commit_waits_for_a_reader_and_says_so():
    Ledger("club.db").import_games(GAME)
    with Ledger("club.db").database.reading() as connection:
        heard = []

        def give_way(message):
            heard.append(message)
            connection.rollback()

        Ledger("club.db", notify=give_way).add_game("Ben", "Ada", "1-0", date="2026-01-06")
    assert [notice.code for notice in heard] == ["store.waiting"]
    assert len(Ledger("club.db").games()) == 2


def test_a_command_that_gives_up_says_why(ledger, monkeypatch):
    ledger.import_games(GAME)
    monkeypatch.setattr(engines, "PATIENCE_SECONDS", 0.05)
    with ledger.database.writing(), refused("store.gave_up"):
        ledger.add_player("Cy")
    assert len(ledger.players()) == 2


def test_readers_see_nothing_of_an_unfinished_action(ledger):
    ledger.import_games(GAME)
    with ledger.database.writing() as (connection, _):
        connection.exec_driver_sql("UPDATE ratings SET rating = 0")
        assert ratings(ledger) == {"Ada": 1520, "Ben": 1480}


def test_an_open_preview_holds_no_lock_and_is_checked_again(ledger):
    ledger.import_games(GAME)
    seen = ledger.edit_game(1, result="0-1", dry_run=True)
    ledger.add_game("Ada", "Cy", "1-0", date="2026-01-06", new=True)
    with pytest.raises(NeedsConsent) as refusal:
        ledger.edit_game(1, result="0-1", agreed=seen.fingerprint)
    assert {move.player for move in refusal.value.preview.moves} == {"Ada", "Ben", "Cy"}
    ledger.edit_game(1, result="0-1", agreed=refusal.value.preview.fingerprint)
    assert ratings(ledger)["Ben"] == 1520
