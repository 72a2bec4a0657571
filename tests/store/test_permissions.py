"""A copy is no more readable than the ledger, and a replaced file keeps its permissions."""

import os
import stat
from pathlib import Path

import pytest

from ledger import Ledger
from ledger.core.drafts import replacing, write_whole
from tests.store.future import become_later_release
from tests.stories import refused

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs modes and groups")


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(*paths):
    return {stat.S_IMODE(Path(path).stat().st_mode) for path in paths}


def club_with(mode):
    club = Ledger("club.db")
    club.add_player("Ada Lind", born=2013)
    Path("club.db").chmod(mode)
    return club


@pytest.mark.parametrize(("mode", "expected"), [(0o600, 0o600), (0o660, 0o640), (0o666, 0o644)])
def test_every_copy_of_a_file(mode, expected, monkeypatch, tmp_path):
    club = club_with(mode)
    club.backup("backup.db")
    club.export("out")
    club.go_back("backup.db", yes=True)
    become_later_release(monkeypatch, tmp_path)
    club.standings()
    assert len(automatic := club.database.automatic_backups()) == 2
    assert modes("backup.db", *Path("out").iterdir(), *automatic) == {expected}
    assert modes("club.db") == {mode}


def test_a_replaced_copy_gets_the_stricter_of_the_two(ledger):
    ledger.add_player("Ada Lind")
    if ledger.database.path:
        ledger.database.path.chmod(0o600)
    for before, after in ((0o644, 0o600), (0o400, 0o400)):
        Path("backup.db").touch()
        Path("backup.db").chmod(before)
        ledger.backup("backup.db", overwrite=True)
        assert modes("backup.db") == {after}
    ledger.export("out")
    assert modes(*Path("out").iterdir()) == {0o600}


def test_a_copy_is_shared_with_the_ledgers_group_or_with_none(monkeypatch):
    def refuse(*_):
        raise PermissionError

    club = club_with(0o640)
    if os.geteuid() == 0:
        os.chown("club.db", -1, 4321)
    club.backup("shared.db")
    assert Path("shared.db").stat().st_gid == Path("club.db").stat().st_gid
    monkeypatch.setattr(os, "chown", refuse)
    club.backup("own.db")
    assert (modes("shared.db"), modes("own.db")) == ({0o640}, {0o600})


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_report_and_page_keep_their_mode(run, mode):
    run("player", "add", "Ada Lind")
    for command, file in (
        (["standings", "-o", "a.csv"], "a.csv"),
        (["site", "www"], "www/index.html"),
    ):
        run(*command)
        assert modes(file) == {0o644}
        Path(file).chmod(mode)
        run(*command)
        assert modes(file) == {mode}


def test_a_draft_is_private_and_a_link_is_followed():
    with replacing(Path("list.txt")) as draft:
        assert modes(draft) == {0o600}
    Path("link.txt").symlink_to("list.txt")
    write_whole(Path("link.txt"), b"new")
    assert Path("list.txt").read_bytes() == b"new"


def test_a_backup_replaces_nothing_but_a_file():
    os.mkfifo("pipe")
    with refused("handover.backup_exists"):
        club_with(0o644).backup("pipe", overwrite=True)
