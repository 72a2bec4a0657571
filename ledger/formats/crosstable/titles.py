"""The event's name and dates, from the lines above a crosstable."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from ledger.core.errors import LedgerError
from ledger.core.names import MAX_NAME_LENGTH, tidy
from ledger.formats.values.cells import folded
from ledger.formats.values.date_order import DateOrder
from ledger.formats.values.dates import WrittenDate, read_date

_NOT_A_TITLE = re.compile(
    "chess-results|last update|aktualisiert|actualizacion|mise a jour|^cross ?table$"
    "|^(?:final |starting )?rank(?:ing)? crosstable|^(?:end|start|zwischen)tabelle|^cuadro cruzado"
)
_DATES_LINE = re.compile(r"(?:dates?|datum|fechas?)[ :,]+(.*)")
_UNTIL = re.compile(r",? (?:to|thru|bis|al?|au|-),? ")
_FULL_DATE = re.compile("[0-9]{4}[-/.][0-9]{2}[-/.][0-9]{2}")


def title_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    """A comma in a title may have split it into cells."""
    lines = [", ".join(filter(None, map(tidy, row))) for row in rows]
    return [line for line in lines if line and not line.startswith("sep=")]


def event_name(titles: Sequence[str]) -> str | None:
    for title in titles:
        if not _NOT_A_TITLE.search(folded(title)) and not _DATES_LINE.match(folded(title)):
            return title[:MAX_NAME_LENGTH]
    return None


def event_dates(titles: Sequence[str], date_order: DateOrder) -> tuple[date | None, date | None]:
    """From `Date : 2026/08/01 to 2026/08/05`. The time of the last update is no such date."""
    for title in titles:
        if (line := _DATES_LINE.match(folded(title))) and (written := _written(line[1])):
            order = date_order.of_dates(written)
            days = [day for each in written.values() if (day := each.read(order))]
            if len(days) == len(written):
                return min(days), max(days)
    return None, None


def _written(text: str) -> dict[str, WrittenDate]:
    """The dates in the text; none unless all can be read, or the end could pass for the start."""
    with suppress(LedgerError):
        parts = _FULL_DATE.findall(text) or _UNTIL.split(text)
        return {part: written for part in parts if (written := read_date(part))}
    return {}
