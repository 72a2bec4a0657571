"""The day and time of each game in a PGN file."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.formats.pgn.tags import TagColumn
from ledger.formats.records import Reading, ReadOptions
from ledger.formats.values.cells import excerpt, or_none
from ledger.formats.values.date_order import DateOrder
from ledger.formats.values.dates import WrittenDate, iso_date, read_date, read_time, wrong_order

_DATE_TAGS = "Date", "UTCDate", "EventDate"


class GameDates:
    """Dates are year first by the standard; any others are settled for the whole file."""

    def __init__(
        self, tags: Mapping[str, TagColumn], options: ReadOptions, reading: Reading
    ) -> None:
        texts = [{text or "" for text in set(tags[tag])} for tag in _DATE_TAGS]
        every = sorted(set().union(*texts))
        readable = {text: written for text in every if (written := or_none(_written, text))}
        self._file_has_dates = bool(readable)
        self._order = DateOrder(options, reading).of_dates(readable, year_leads=True)
        if partial := sorted(text for text in texts[0] & readable.keys() if _is_partial(text)):
            reading.notes.append(Message("pgn.partial_dates", text=excerpt(partial[0])))
        self._day = cache(self._read_day)
        self._time = cache(lambda text: or_none(read_time, text))

    def complete(self, text: str | None) -> date | None:
        """The date, if the tag gives its year, month and day."""
        return None if not text or _is_partial(text) else or_none(self._day, text)

    def of_game(
        self,
        local: str | None,
        utc: str | None,
        utc_time: str | None,
        event_start: str | None,
        online: bool,
    ) -> tuple[date | None, int | None]:
        """A game's day and time, from its tags. A UTC time counts only on its own UTC day."""
        prefers_utc = online or self._completes(utc, local)
        day = (self._day(utc) if prefers_utc else None) or self._day(local) or self._day(utc)
        if day:
            same_day = utc_time is not None and (not utc or self._day(utc) in (day, None))
            return day, self._time(utc_time) if same_day else None
        day = self._day(event_start)
        if not day and self._file_has_dates:
            raise LedgerError("pgn.no_date")
        return day, None

    def _completes(self, utc: str | None, local: str | None) -> bool:
        """Whether UTCDate falls within a partial Date. Otherwise it is the day of an upload."""
        if not (local and _is_partial(local) and (day := self.complete(utc))):
            return False
        first = self._day(local)
        has_month = re.match(r"\d{4}\D+0?[1-9]", local.strip())
        return bool(
            first and first.year == day.year and (first.month == day.month or not has_month)
        )

    def _read_day(self, text: str | None) -> date | None:
        written = _written(text or "")
        day = written and written.read(self._order)
        if written and not day:
            raise LedgerError(wrong_order(text or "", self._order))
        return day


def _written(text: str) -> WrittenDate | None:
    text = text.strip()
    if day := iso_date(text.replace(".", "-")):
        return WrittenDate(day, day)
    if not text.strip("0?.-/"):
        return None
    if len(text) == 4 and text.isdecimal():
        text += ".??.??"
    return read_date(text.replace(".00", ".??") if text.endswith(".00") else text)


def _is_partial(text: str) -> bool:
    return "?" in text or text.endswith(".00") or len(text) == 4
