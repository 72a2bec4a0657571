"""Exports of earlier versions, and exports in a zip."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from sqlalchemy import inspect

from ledger import Ledger
from ledger.actions.handover import exports, restoring
from ledger.store import upgrades
from ledger.store.database import HEAD_REVISION
from ledger.web.downloads import whole_ledger
from tests.store.future import become_later_release
from tests.stored.record import FOLDER
from tests.stored.test_stored_ledgers import assert_whole
from tests.stories import ratings, refused, sheet, told

RELEASED = FOLDER / "0001-export"  # of the ledger in 0001.sql, as version 0.1.0 wrote it


@pytest.fixture
def later(ledger, monkeypatch, tmp_path):
    def become(**options):
        become_later_release(monkeypatch, tmp_path, is_file=bool(ledger.database.path), **options)
        monkeypatch.setattr(restoring, "HEAD_REVISION", "9999")

    return become


@pytest.fixture
def club():
    club = Ledger("club.db")
    club.import_games(sheet("2026-01-05,Åsa Berg,Ben Okoro,1-0"))
    return club


def edit(file, old, new):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), encoding="utf-8")


def assert_refused(ledger, export, code, **values):
    with refused(code, **values):
        ledger.restore(export)
    with refused("store.no_ledger"):
        ledger.standings()


def test_an_export_of_the_first_release_restores_whole(ledger):
    ledger.restore(RELEASED)
    assert_whole(ledger, "0001")


@pytest.mark.parametrize("place", ["new", "empty file", "empty tables"])
def test_an_earlier_export_is_loaded_at_its_revision_and_migrated(ledger, later, place):
    later(last_step="op.execute('UPDATE players SET remark = name')")
    if place == "empty file" and ledger.database.path:
        ledger.database.path.touch()
    if place == "empty tables":
        with ledger.database.creating("9999") as connection:
            connection.commit()
    ledger.restore(RELEASED)
    with ledger.database.reading() as connection:
        remark = connection.exec_driver_sql("SELECT remark FROM players WHERE id = 1").scalar()
    assert (remark, ledger.database.automatic_backups()) == ("Ada Lind", [])
    assert_whole(ledger, "0001")


def test_an_earlier_export_may_have_other_tables_and_columns(ledger, club, later, monkeypatch):
    """Here the earlier version is 9999, and the step after it leads back to today's schema."""
    club.export("out")
    later(last_step="op.rename_table('adjustments', 'bonuses')")
    (upgrades.migrations_folder() / "versions" / "last.py").write_text(
        "from alembic import op\nrevision, down_revision = 'last', '9999'\n"
        "def upgrade(): op.rename_table('bonuses', 'adjustments')\n"
    )
    for module in ("ledger.store.database", "ledger.actions.handover.restoring"):
        monkeypatch.setattr(f"{module}.HEAD_REVISION", "last")
    edit("out/manifest.json", HEAD_REVISION, "9999")
    edit("out/manifest.json", "adjustments", "bonuses")
    Path("out/adjustments.jsonl").rename("out/bonuses.jsonl")
    for file in map(Path, ("out/games.jsonl", "out/players.jsonl")):
        rows = map(json.loads, file.read_text(encoding="utf-8").splitlines())
        file.write_text("\n".join(json.dumps([*row, "remark"]) for row in rows))
    ledger.restore("out")
    assert ratings(ledger) == {"Åsa Berg": 1520, "Ben Okoro": 1480}


def test_a_failing_migration_and_a_dry_run_leave_nothing(ledger, later):
    later(last_step="raise ValueError('no sense')")
    assert_refused(ledger, RELEASED, "handover.damaged_export", cause="no sense")
    (upgrades.migrations_folder() / "versions" / "9999_later.py").unlink()
    ledger.restore(RELEASED, dry_run=True)
    if ledger.database.path:
        assert list(ledger.database.path.parent.iterdir()) == []
    else:
        with ledger.database._engine.connect() as connection:
            assert inspect(connection).get_table_names() == []


@pytest.mark.parametrize(
    ("file", "old", "new", "code"),
    [
        ("manifest.json", '"0001"', '"7777"', "handover.newer_export"),
        ("manifest.json", '"adjustments"', '"others"', "handover.missing_table"),
        ("games.jsonl", '"1-0"', '"2-0"', "handover.damaged_export"),
        ("players.jsonl", '[1,"Ada', '[99,"Ada', "handover.damaged_export"),
    ],
)
def test_an_earlier_export_is_checked_like_any(ledger, later, file, old, new, code):
    later()
    edit(shutil.copytree(RELEASED, Path("out")) / file, old, new)
    assert_refused(ledger, "out", code)


def test_exporting_over_an_earlier_export_removes_only_its_former_tables(club):
    club.export("out")
    edit("out/manifest.json", '"rows": {', '"rows": {"former": 0, "../mine": 0,')
    for name in ("out/former.jsonl", "out/mine.jsonl", "mine.jsonl"):
        Path(name).touch()
    club.export("out")
    assert not Path("out/former.jsonl").exists()
    assert Path("out/mine.jsonl").exists() and Path("mine.jsonl").exists()


def download(club):
    with whole_ledger(club, "export.zip") as file:
        return file.read()


def test_the_browsers_download_restores(run, ledger, club):
    Path("export.zip").write_bytes(download(club))
    run("restore", "export.zip")
    assert ratings(ledger) == ratings(club)


def test_a_zipped_folder_restores(ledger):
    receipt = ledger.restore(shutil.make_archive("old", "zip", FOLDER, RELEASED.name))
    assert told(receipt, "handover.restored")[0]["games"] == len(ledger.games()) + len(
        ledger.in_pool("rapid").games()
    )
    assert_whole(ledger, "0001")


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def test_a_bad_zip_restores_nothing(ledger, club, monkeypatch):
    whole = download(club)
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for data, code in (
        (whole[:-200], "handover.damaged_export"),
        (
            zipped(members, zipfile.ZIP_STORED).replace(b"Okoro", b"Okoru"),
            "handover.damaged_export",
        ),
        (zipped({"index.html": "<p>"}), "handover.not_an_export"),
        (zipped(members, zipfile.ZIP_BZIP2), "handover.zip_unusual"),
        (zipped(members | {"games.jsonl": " " * 20_000_000}), "handover.zip_too_large"),
    ):
        Path("bad.zip").write_bytes(data)
        assert_refused(ledger, "bad.zip", code)
    monkeypatch.setattr(exports, "MAX_UNPACKED_BYTES", 1000)
    Path("large.zip").write_bytes(whole)
    assert_refused(ledger, "large.zip", "handover.zip_too_large")
    assert_refused(ledger, "club.db", "handover.not_an_export")
