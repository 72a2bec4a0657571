"""The public pages as a folder of files."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ledger.api.base import LedgerBase
from ledger.api.viewer import Viewer, viewing
from ledger.core.drafts import copy_permissions, write_whole
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.output.formats import as_file
from ledger.web.pages.catalogue import ENTRANCES, build
from ledger.web.pages.page import Address, PageRequest, folder_of
from ledger.web.render import STATIC, render_page

# Lists the files of the last run. Only those are ever replaced or removed.
MANIFEST = ".ledger-site"
_DRAFTS = f"{MANIFEST}-draft-"
_OWN_NAME = re.compile(r"(pool-\d+/|static/)?[a-z][\w.-]*\.(html|csv|css|js|svg)", re.ASCII)
_ASSETS = {"icon", "style", "print", "tables", "player", "arithmetic", "calculator"}

Progress = Callable[[str, int, int], None]


def site_files(
    ledger: LedgerBase, *, indexed: bool = False, progress: Progress | None = None
) -> Iterator[tuple[str, bytes]]:
    """Each file's path and contents, all from one reading of the ledger."""
    with viewing(ledger, is_public=True) as first:
        for asset in sorted(STATIC.iterdir()):
            if asset.stem in _ASSETS:
                yield f"static/{asset.name}", asset.read_bytes()
        for pool in first.all_pools:
            folder = folder_of(pool, first.all_pools)
            for name, data in _pool_files(first.of_pool(pool), indexed, progress):
                yield folder + name, data


def _pool_files(
    viewer: Viewer, indexed: bool, progress: Progress | None
) -> Iterator[tuple[str, bytes]]:
    listed = viewer.members()

    def files(address: Address) -> Iterator[tuple[str, bytes]]:
        count = 1
        while address.number <= count:
            visit = PageRequest(viewer, address)
            page = build(visit)
            yield str(address), render_page(visit, page, listed=listed, indexed=indexed).encode()
            if "ratings" in page.tables and address.number == 1:
                whole = build(PageRequest(viewer, address, is_download=True)).tables["ratings"]
                yield str(address).replace(".html", ".csv"), as_file(whole, "csv")
            for further in page.further:
                yield from files(further)
            count, address = page.count, address._replace(number=address.number + 1)

    for kind in ENTRANCES:
        yield from files(Address(kind))
    for done, player in enumerate(viewer.each_career(sorted(listed)), 1):
        yield from files(Address("player", str(player)))
        if progress:
            progress(Message("site.writing_players"), done, len(listed))


def write_site(
    ledger: LedgerBase,
    folder: Path,
    *,
    indexed: bool = False,
    dry_run: bool = False,
    progress: Progress | None = None,
) -> Message:
    """Build beside the old site and then move in, so that a failure leaves that as it was."""
    if folder.exists() and not folder.is_dir():
        raise LedgerError("site.not_a_folder", folder=str(folder))
    files = site_files(ledger, indexed=indexed, progress=progress)
    old = _written_before(folder)
    if dry_run:
        names = [name for name, _ in files]
        _refuse_foreign(folder, names, old)
    else:
        with ledger.database.reading():  # with no ledger, no folder is made
            folder.mkdir(parents=True, exist_ok=True)
        names = _move_in(folder, files, old)
    stale = [folder / name for name in old.difference(names) if (folder / name).is_file()]
    code = "site.written_and_tidied" if stale else "site.written"
    pages = sum(name.endswith(".html") for name in names)
    report = Message(
        code, pages=pages, folder=str(folder), stale=len(stale), index=str(folder / "index.html")
    )
    if dry_run:
        return report
    for path in stale:
        path.unlink()
    for parent in {path.parent for path in stale}:
        if not any(parent.iterdir()):
            parent.rmdir()
    _note_written(folder, names)
    return report


def _move_in(folder: Path, files: Iterable[tuple[str, bytes]], old: set[str]) -> list[str]:
    # What a killed run left would be uploaded with the site, and may name a leaver.
    for abandoned in folder.glob(f"{_DRAFTS}*/"):
        shutil.rmtree(abandoned)
    # Not `tempfile`: on Windows, files made in its folders stay closed to all but their owner.
    drafts = folder / f"{_DRAFTS}{os.urandom(4).hex()}"
    drafts.mkdir()
    try:
        names: list[str] = []
        for name, data in files:
            Path(drafts, str(len(names))).write_bytes(data)
            names.append(name)
        _refuse_foreign(folder, names, old)
        for parent in {name.rpartition("/")[0] for name in names}:
            (folder / parent).mkdir(exist_ok=True)
        _note_written(folder, old.union(names))  # so that an interrupted run can be run again
        for number, name in enumerate(names):
            draft, page = drafts / str(number), folder / name
            if page.exists():
                copy_permissions(page.stat(), draft)
            draft.replace(page)
    finally:
        shutil.rmtree(drafts)
    return names


def _refuse_foreign(folder: Path, names: Iterable[str], old: set[str]) -> None:
    if foreign := [name for name in names if name not in old and os.path.lexists(folder / name)]:
        raise LedgerError("site.foreign_files", folder=str(folder), files=sorted(foreign))


def _written_before(folder: Path) -> set[str]:
    if not (folder / MANIFEST).exists():
        return set()
    lines = (folder / MANIFEST).read_text(encoding="utf-8", errors="replace").splitlines()
    return set(filter(_OWN_NAME.fullmatch, lines))


def _note_written(folder: Path, names: Iterable[str]) -> None:
    write_whole(folder / MANIFEST, "".join(f"{name}\n" for name in sorted(names)).encode())
