import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from ledger import Ledger
from ledger.store.database import HEAD_REVISION
from ledger.store.models import Base
from tests.databases import fresh_database
from tests.store.future import become_later_release
from tests.stories import ratings, refused, sheet

ROOT = Path(__file__).parents[2]
GAMES = sheet("2026-01-05,Ada,Ben,1-0", "2026-02-09,Cy,Dot,1/2-1/2")
RATINGS = {"Ada": 1520, "Ben": 1480, "Cy": 1500, "Dot": 1500}


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_the_pinned_revision_is_the_last_migration():
    scripts = ScriptDirectory.from_config(Config(ROOT / "alembic.ini"))
    assert scripts.get_heads() == [HEAD_REVISION]


@pytest.mark.parametrize("games", [1, 10_000])
def test_the_migrations_give_the_models_and_a_large_import_keeps_them(ledger, games):
    ledger.import_games(sheet(*["2026-01-05,Ada,Ben,1-0"] * games))
    with ledger.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def schema_of(connection):
    found = inspect(connection)
    kinds = "columns pk_constraint foreign_keys indexes unique_constraints check_constraints"
    described = {
        (table, kind): sorted(map(str, parts)) if isinstance(parts, list) else parts
        for kind in kinds.split()
        for (_, table), parts in getattr(found, f"get_multi_{kind}")().items()
    }
    if connection.dialect.name == "sqlite":
        stored = connection.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE sql > ''")
        described |= {name: re.findall("WITHOUT ROWID|WHERE.*", sql) for name, sql in stored}
    return {key: re.sub("0x[0-9a-f]+", "", str(value)) for key, value in described.items()}


def test_a_new_ledger_has_just_the_schema_that_the_migrations_give(ledger):
    ledger.init()
    with (
        fresh_database() as other,
        Ledger(other).database.creating("head") as migrated,
        ledger.database.reading() as new,
    ):
        assert schema_of(new) == schema_of(migrated)


def test_alembic_works_in_the_checkout_and_its_database_is_usable(db):
    for command in (["upgrade", "head"], ["check"]):
        arguments = [sys.executable, "-m", "alembic", *command]
        subprocess.run(arguments, cwd=ROOT, env=os.environ | {"LEDGER_DB": db}, check=True)
    Ledger(db).import_games(GAMES)
    assert ratings(Ledger(db)) == RATINGS


def test_a_large_import_leaves_the_same_indexes(tmp_path):
    Ledger("small.db").import_games(GAMES)
    Ledger("large.db").import_games(sheet(*["2026-01-05,Ada,Ben,1-0"] * 10_000))
    query = "SELECT name, tbl_name FROM sqlite_master ORDER BY name"
    assert sql("large.db", query) == sql("small.db", query)


def test_an_older_ledger_is_upgraded_whole(ledger, monkeypatch, tmp_path):
    ledger.import_games(GAMES)
    become_later_release(monkeypatch, tmp_path, is_file=bool(ledger.database.path))
    assert [row["delta"] for row in ledger.history("Ada")] == [20]
    assert ratings(ledger) == RATINGS
    assert ledger.verify() == []


def test_an_older_file_is_backed_up_first(monkeypatch, tmp_path):
    heard = []
    ledger = Ledger("100% club?.db", notify=heard.append)
    ledger.import_games(GAMES)
    become_later_release(monkeypatch, tmp_path)
    ledger.standings()
    [backup] = ledger.database.automatic_backups()
    assert sql(backup, "SELECT * FROM alembic_version") == [(HEAD_REVISION,)]
    assert sql(backup, "SELECT count(*) FROM game_changes") == [(2,)]
    assert sql("100% club?.db", "SELECT * FROM alembic_version") == [("9999",)]
    assert heard[0].values["backup"] == str(backup)


def test_an_upgrade_that_would_lose_rows_changes_nothing(monkeypatch, tmp_path):
    Ledger("club.db").import_games(GAMES)
    before = Path("club.db").read_bytes()
    become_later_release(monkeypatch, tmp_path, last_step="op.execute('DELETE FROM players')")
    with refused("store.upgrade_failed"):
        Ledger("club.db").standings()
    assert Path("club.db").read_bytes() == before


def newer(path):
    Ledger(path).import_games(GAMES)
    sql(path, "UPDATE alembic_version SET version_num = '7777'")


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (newer, "store.newer"),
        (lambda path: sql(path, "CREATE TABLE recipes (name)"), "store.not_a_ledger"),
        (
            lambda path: sql(path, "CREATE TABLE alembic_version (version_num)"),
            "store.not_a_ledger",
        ),
        (lambda path: path.write_text("date,white,black,result\n" * 20), "store.not_a_database"),
        (lambda path: path.write_text("x"), "store.not_a_ledger"),
    ],
)
def test_what_cannot_be_opened_is_refused_untouched(tmp_path, make, code):
    make(path := tmp_path / "other.db")
    before = path.read_bytes()
    for command in (Ledger(path).standings, lambda: Ledger(path).import_games(GAMES)):
        with refused(code):
            command()
    assert path.read_bytes() == before
    assert [each.name for each in tmp_path.iterdir()] == ["other.db"]


def test_reading_a_mistyped_path_creates_nothing(tmp_path):
    with refused("store.no_ledger", name="legder.db"):
        Ledger("legder.db").standings()
    assert list(tmp_path.iterdir()) == []


def test_the_file_keeps_its_rollback_journal_so_that_a_copy_is_whole():
    Ledger("club.db").import_games(GAMES)
    assert sql("club.db", "PRAGMA journal_mode") == [("delete",)]


def test_an_export_that_refers_to_a_missing_player_is_not_restored(ledger):
    Ledger("club.db").import_games(GAMES)
    Ledger("club.db").export("handover")
    players = Path("handover", "players.jsonl")
    players.write_text(players.read_text().replace('[4,"Dot"', '[9,"Dot"'))
    with refused("handover.damaged_export"):
        ledger.restore("handover")
    with refused("store.no_ledger"):
        ledger.standings()
