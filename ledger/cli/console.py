"""Everything that reaches the terminal: tables, receipts, questions and progress."""

import codecs
import io
import os
import re
import shutil
import sys
import time
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from ledger.core.drafts import write_whole
from ledger.core.errors import LedgerError
from ledger.core.messages import Message

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

    from ledger.core.receipt import Receipt
    from ledger.output.table import Table

T = TypeVar("T")

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
# Letters that Unicode does not split into a plain letter and an accent.
_UNSPLIT = str.maketrans("⁄ŁłØøĐđĦħı‘’“”„«»–—−", '/LlOoDdHhi\'\'"""""---')
_QUIET_SECONDS = 0.5  # work that is over sooner needs no progress bar


def prepare_streams() -> None:
    """Where the terminal's code page lacks a letter, print the nearest plain one."""

    def plainer(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        letter = unicodedata.normalize("NFKD", error.object[error.start]).translate(_UNSPLIT)
        return letter.encode("ascii", "ignore").decode() or "?", error.start + 1

    codecs.register_error("plainer", plainer)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller, as some schedulers do
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainer")


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def _printable(text: str) -> str:
    from ledger.core.wording import said

    return _CONTROL.sub("", said(text))


def say(text: str) -> None:
    bars.close()
    click.echo(_printable(text))


def note(text: str) -> None:
    bars.close()
    click.echo(_printable(text), err=True)


def ask(question: str, default: str | None = None) -> str:
    return str(click.prompt(_printable(question), default, show_default=False, err=True))


def choose(question: str, answers: Mapping[str, T], default: str | None = None) -> T:
    """`answers` has what may be typed, in any case and with or without accents, and its meaning."""
    from ledger.core.names import name_key

    meanings = {name_key(_printable(typed)): meaning for typed, meaning in answers.items()}
    while (typed := name_key(ask(question, default).strip())) not in meanings:
        note(Message("terminal.not_offered", choices=list(filter(None, answers))))
    return meanings[typed]


def confirm(question: str) -> bool:
    yes, no = _printable(Message("terminal.yes")), _printable(Message("terminal.no"))
    answers = {"y": True, "yes": True, "n": False, "no": False, "": False}
    answers |= {yes[0]: True, yes: True, no[0]: False, no: False}
    return choose(f"{_printable(question)} [{yes[0]}/{no[0].upper()}]", answers, "")


def write_bytes(
    data: bytes, output: Path | None, more: Iterable[bytes] = (), *, yes: bool = False
) -> None:
    """`more` follows `data`. `yes` agrees to replacing a file that is not a report."""
    if output is None:
        for piece in chain([data], more):
            click.echo(piece, nl=False)
        return
    if not output.parent.is_dir():
        raise LedgerError("terminal.no_folder", folder=str(output.parent))
    if output.is_file():
        _check_replaceable(output, data, yes)
    write_whole(output, data, more)
    note(Message("terminal.wrote", file=str(output)))


def _check_replaceable(output: Path, data: bytes, yes: bool) -> None:
    from ledger.output.ownership import is_ours
    from ledger.store.files import is_database

    if is_database(output):
        raise LedgerError("terminal.is_database", file=str(output))
    with output.open("rb") as existing:
        if yes or is_ours(existing, data):
            return
    if not is_interactive():
        raise LedgerError("core.foreign_file", file=str(output))
    if not confirm(Message("terminal.replace", file=str(output))):
        raise LedgerError("core.declined")


def show_table(table: "Table", format: str | None, output: Path | None, *, yes: bool) -> None:
    from ledger.output import formats

    bars.close()
    format = format or (formats.format_of(output) if output else "table")
    if format == "table" and not output:
        plain = bool(os.environ.get("NO_COLOR"))
        width = shutil.get_terminal_size().columns
        for part in table.in_reading_order().parts():
            click.echo(part.as_text(width, str if plain else lambda t: click.style(t, bold=True)))
    elif format == "xlsx" and not output and sys.stdout.isatty():
        raise click.UsageError("A workbook cannot be shown here; add --output FILE.xlsx.")
    else:
        pieces = formats.pieces(table, format, is_file=bool(output))
        write_bytes(next(pieces), output, pieces, yes=yes)
    for text in table.notes:
        note(text)


def show_receipt(
    receipt: "Receipt",
    *,
    is_preview: bool,
    with_moves: bool = False,
    every_move: bool = False,
    as_json: bool = False,
) -> None:
    from ledger.core.wording import Wording
    from ledger.output.moves import by_size, listing_table, moves_table

    if as_json:
        from ledger.output.receipts import receipt_as_json

        bars.close()
        write_bytes(receipt_as_json(receipt, is_preview=is_preview).encode(), None)
        return
    worded = Wording(preview=is_preview)
    for line in (receipt.summary, *receipt.details):
        say(worded(line))
    if with_moves or every_move or is_preview or receipt.rewrites_past:
        large, small = (receipt.moves, []) if every_move else by_size(receipt.moves)
        if large:
            say(moves_table(large).as_text(shutil.get_terminal_size().columns))
        if small:
            say(worded(Message("journal.small_moves", count=len(small))))
        elif receipt.rewrites_past and not large:
            say(worded(Message("journal.no_moves")))
    if is_preview and receipt.listing:
        say(listing_table(receipt.listing).as_text(shutil.get_terminal_size().columns))
    for line in receipt.lists:
        say(worded(line))
    for line in receipt.notes:
        note(worded(line))


class _Bars:
    """Progress bars, shown only in a terminal and only once work has gone on for a while."""

    def __init__(self) -> None:
        self._began: float | None = None
        self._display: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def advance(self, task: str, done: int, total: int) -> None:
        self._began = self._began or time.monotonic()
        if self._display is None:
            if time.monotonic() - self._began < _QUIET_SECONDS or not sys.stderr.isatty():
                return
            from rich.console import Console
            from rich.progress import Progress

            self._display = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._display.start()
        if task not in self._tasks:
            self._tasks[task] = self._display.add_task(_printable(task))
        self._display.update(self._tasks[task], completed=done, total=total)

    def close(self) -> None:
        if self._display:
            self._display.stop()
        self._began, self._display, self._tasks = None, None, {}


bars = _Bars()
