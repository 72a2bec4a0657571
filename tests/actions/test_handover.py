"""Backups, exports, restoring, and checking the stored numbers."""

import json
import re
from pathlib import Path

import pytest
from sqlalchemy import select

from ledger import Ledger
from ledger.core.messages import Mention
from ledger.store.models import Base
from tests.databases import fresh_database
from tests.stories import ratings, refused, sheet

WEEK = ["2025-01-05,Åsa,Ben,1-0", "2025-01-12,Jon Smith,Ben,1-0", "2025-02-19,John Smith,Cy,0-1"]


def contents(ledger):
    with ledger.database.reading() as connection:
        return {t.name: set(connection.execute(select(t))) for t in Base.metadata.sorted_tables}


def tamper(ledger, statement):
    with ledger.database.writing() as (connection, _):
        connection.exec_driver_sql(statement)
        connection.commit()


@pytest.fixture
def club(ledger):
    ledger.import_games(sheet(*WEEK), event="Cup")
    ledger.publish("2025-01")
    return ledger


def test_a_restored_export_is_the_same_ledger_and_carries_on(club, tmp_path):
    club.edit_game(1, result="0-1", yes=True, reason='He said "no"\u2028twice')
    club.merge("Jon Smith", "John Smith", yes=True)
    club.adjust("Ben", -2.5, date="2025-01-20")
    club.add_pool("blitz", rules="classic", open_from="standard")
    club.anonymise("Cy", yes=True)
    club.export(tmp_path / "out")
    with fresh_database() as target:
        restored = Ledger(target)
        restored.restore(tmp_path / "out")
        assert contents(restored) == contents(club)
        assert restored.import_games(sheet(*WEEK), event="Cup").entry is None
        for each in (club, restored):
            each.undo(4, yes=True)
        assert ratings(restored) == ratings(club)
        with refused("store.exists"):
            restored.restore(tmp_path / "out")


def test_the_manual_describes_every_exported_column(club, tmp_path):
    club.export(tmp_path / "out")
    manual = (Path(__file__).parents[2] / "docs" / "export-format.md").read_text(encoding="utf-8")
    sections = dict(re.findall(r"(?ms)^### (\S+)\n(.*?)(?=^#|\Z)", manual))
    files = list((tmp_path / "out").glob("*.jsonl"))
    assert sections.keys() == {file.name for file in files}
    for file in files:
        header = json.loads(file.read_text(encoding="utf-8").splitlines()[0])
        assert {name for name in header if f"`{name}`" not in sections[file.name]} <= {"id"}


def test_a_damaged_export_restores_nothing(club, tmp_path):
    club.export(tmp_path / "out")
    file = tmp_path / "out" / "games.jsonl"
    whole = file.read_text(encoding="utf-8")
    for damaged in (
        whole[:-9],
        whole[: whole.rindex("\n[")],
        whole.replace('"1-0"', '"2-0"'),
        whole.replace('"2025-01-05"', "null"),
        "",
    ):
        file.write_text(damaged, encoding="utf-8")
        with refused("handover.damaged_export"):
            Ledger(tmp_path / "new.db").restore(tmp_path / "out")
        assert not (tmp_path / "new.db").exists()


@pytest.mark.parametrize(
    ("column", "value"),
    [("id", 1), ("white_id", 99), ("void", None), ("line", 2**70)],
    ids=["repeated ID", "unknown player", "missing value", "huge number"],
)
def test_an_export_that_the_database_refuses_restores_nothing(club, tmp_path, column, value):
    club.export(tmp_path / "out")
    file = tmp_path / "out" / "games.jsonl"
    header, *rows = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    rows[-1][header.index(column)] = value
    file.write_text("\n".join(map(json.dumps, [header, *rows])), encoding="utf-8")
    with fresh_database() as target:
        with refused("handover.damaged_export"):
            Ledger(target).restore(tmp_path / "out")
        with refused("store.no_ledger"):
            Ledger(target).standings()


def test_a_backup_taken_during_a_write_holds_what_was_committed(club, tmp_path):
    before = contents(club)
    with club.database.writing() as (connection, _):
        connection.exec_driver_sql("UPDATE players SET name = 'Half done'")
        club.backup(tmp_path / "copy.db")
    assert contents(Ledger(tmp_path / "copy.db")) == before
    with refused("handover.backup_exists"):
        club.backup(tmp_path / "copy.db")


def test_an_export_spares_a_folder_with_other_things_in_it(club, tmp_path):
    (tmp_path / "games.jsonl").write_text("mine")
    with refused("handover.folder_in_use"):
        club.export(tmp_path)
    assert (tmp_path / "games.jsonl").read_text() == "mine"


def test_verify_finds_each_altered_row_and_repair_rebuilds_it(club, run):
    def derived():
        return {k: v for k, v in contents(club).items() if k != "journal"}

    before = derived()
    for statement, (code, key) in {
        "UPDATE game_changes SET white_delta = 2001 WHERE game_id = 1": (
            "verify.wrong_row",
            ["game 1"],
        ),
        "UPDATE snapshots SET rating = rating + 1 WHERE player_id = 1": (
            "verify.wrong_row",
            ["2025-01", Mention(1, "Åsa")],
        ),
        "DELETE FROM snapshots WHERE player_id = 2": (
            "verify.missing_row",
            ["2025-01", Mention(2, "Ben")],
        ),
        "UPDATE ratings SET games = 31 WHERE player_id = 2": (
            "verify.wrong_row",
            [Mention(2, "Ben")],
        ),
        "DELETE FROM periods": ("verify.missing_row", ["2025-01"]),
    }.items():
        tamper(club, statement)
        fault = club.verify()[0]
        assert (fault.code, fault.values["key"]) == (code, key)
        assert fault in run("verify", exit_code=1).stderr
        run("verify", "--repair")
        assert derived() == before
    assert "agrees" in run("verify").stdout


def test_a_repair_shows_only_who_really_moves(club):
    tamper(club, "UPDATE ratings SET rating = 160000 WHERE player_id = 1")
    assert [move[1:5] for move in club.repair().moves] == [("Åsa", "standard", 1600, 1520)]


@pytest.mark.parametrize("dry_run", [False, True])
def test_an_export_spares_somebody_elses_manifest(ledger, tmp_path, dry_run):
    ledger.import_games(sheet("2025-01-05,Ada Lind,Ben Okoro,1-0"))
    theirs = tmp_path / "app" / "manifest.json"
    theirs.parent.mkdir()
    theirs.write_text('{"name": "Club app"}')
    with refused("handover.folder_in_use"):
        ledger.export(theirs.parent, dry_run=dry_run)
    assert [file.read_text() for file in theirs.parent.iterdir()] == ['{"name": "Club app"}']
