"""The day for which a list gives its ratings, where its title or a column says."""

import re
from collections.abc import Iterable
from datetime import date
from pathlib import PurePath

from ledger.core.messages import Message
from ledger.core.questions import BEFORE_GAMES, Question
from ledger.formats.columns.headers import heading_key
from ledger.formats.grid.rows import Row
from ledger.formats.records import ReadOptions
from ledger.formats.remembered import DATE_ORDER
from ledger.formats.values.cells import folded, or_none
from ledger.formats.values.dates import Order, WrittenDate, read_date

_HEADING = re.compile(
    "(?:list|rating)?date|as(?:of|at|on)(?:date)?|validfrom|updated|fecha(?:de)?(?:lalista|lista)?"
    "|datum|stand|stichtag|datedelaliste"
)
_IN_TEXT = re.compile(
    r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}"
    r"|\d\d?(?:st|nd|rd|th|er|\.)? (?:de )?[a-z]{3,}\.?,? (?:de )?\d{4}"
    r"|[a-z]{3,}\.? \d\d?(?:st|nd|rd|th)?, \d{4}"
)
_MOST_OFFERED = 4


def list_date(
    file_name: str, header: Row, rows: list[Row], remarks: Iterable[Row], options: ReadOptions
) -> date | None:
    """`remarks` are the rows that hold no player. Asks if the file has more than one date."""
    columns = [at for at, cell in enumerate(header) if _HEADING.fullmatch(heading_key(cell))]
    texts = {row[at] for row in rows for at in columns if at < len(row)}
    written = _dates(texts) or _dates(
        text for row in remarks for text in _IN_TEXT.findall(folded(" ".join(row)))
    )
    order = options.remembered.get(DATE_ORDER)
    days = {
        day
        for each in written
        for day in ([each.read(Order(order))] if order and each.is_ambiguous else each[:2])
        if isinstance(day, date)
    }
    if len(days) < 2:
        return next(iter(days), None)
    offered = sorted(days, reverse=True)[:_MOST_OFFERED]
    choices = {str(day): Message("players.list_after", day=day) for day in offered}
    question = Question(
        f"list-date@{PurePath(file_name).name}",
        Message("players.several_dates", file=file_name),
        choices | {BEFORE_GAMES: Message("players.list_before")},
    )
    answer = options.answers.to(question)
    return None if answer == BEFORE_GAMES else date.fromisoformat(answer)


def _dates(texts: Iterable[str]) -> list[WrittenDate]:
    return [written for text in texts if (written := or_none(read_date, text))]
