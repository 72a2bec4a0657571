"""The ways in which people write a date and a time of day."""

import re
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from ledger.core.errors import AmbiguousDates, LedgerError
from ledger.core.messages import Message
from ledger.formats.values.cells import excerpt, folded, has_no_value, or_none

FIRST_YEAR, LAST_YEAR = 1400, 2999
# As POSIX has it: 68 is 2068 and 69 is 1969.
_LAST_SHORT_YEAR = 68
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)
_SPREADSHEET_DAYS = range(20_000, 80_000)  # 1954 to 2119
_SECONDS_A_DAY = 86_400
_LEAP_YEAR = 2000

_MONTH_NAMES = (
    "january|enero|januar|janner|janvier|gennaio|janeiro|januari",
    "february|febrero|februar|fevrier|febbraio|fevereiro|februari",
    "march|marzo|marz|maerz|mrz|mars|marco|maart|mrt",
    "april|abril|avril|aprile",
    "may|mayo|mai|maggio|maio|mei",
    "june|junio|juni|juin|giugno|junho",
    "july|julio|juli|juillet|luglio|julho",
    "august|agosto|aout|augustus",
    "september|septiembre|setiembre|septembre|settembre|setembro",
    "october|octubre|oktober|octobre|ottobre|outubro",
    "november|noviembre|novembre|novembro",
    "december|diciembre|dezember|decembre|dicembre|dezembro",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split("|")
    for length in (3, 4, None)
    if name[:length] != "jui"  # juin or juillet
}
_WEEKDAY_NAMES = (
    "monday|tuesday|wednesday|thursday|friday|saturday|sunday|"
    "lunes|martes|miercoles|jueves|viernes|sabado|domingo|"
    "montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag|"
    "lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|"
    "lunedi|martedi|mercoledi|giovedi|venerdi|sabato|domenica|"
    "segunda|terca|quarta|quinta|sexta|feira|"
    "maandag|dinsdag|woensdag|donderdag|vrijdag|zaterdag|zondag"
)
_WEEKDAYS = {name[:length] for name in _WEEKDAY_NAMES.split("|") for length in (2, 3, 4, 5, None)}
_FILLERS = _WEEKDAYS | {"st", "nd", "rd", "th", "er", "of", "the", "de", "del", "le", "den"}

_ISO = re.compile(r"[12][0-9]{3}-[0-9]{2}-[0-9]{2}")
_CLOCK = (
    r"(?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?|(?= ?[ap]\.? ?m))"
    r" ?(?:(?P<half>[ap])\.? ?m\.?|uhr|h)?"
    r" ?(?:z|utc|gmt|[bcemp]e?[sd]?t)? ?(?:[-+]\d\d:?(?:\d\d)?)?"
)
_WITH_TIME = re.compile(rf"(?P<day>.+?)(?:t|,? (?:at |um |a las |a |- )?){_CLOCK}", re.ASCII)
_TIME = re.compile(_CLOCK, re.ASCII)
# As in a file's name, which can hold no colon: 2026-03-17_19-30-05, 20260317T193005.
_STAMP = re.compile(
    r"^(\d{8}|\d{4}[-./]\d\d[-./]\d\d)[-t_ ]?(\d\d)[-._:]?(\d\d)(?:[-._:]?(\d\d))?z?$"
)
_NUMBERS = re.compile(r"(\d{1,4}) ?[-/. ] ?(\d\d?|\?\?) ?[-/. ] ?(\d{1,4}|\?\?)\.?", re.ASCII)


class Order(StrEnum):
    """What comes first in a date. The club's setting is one of the first two."""

    DAY = "day-first"
    MONTH = "month-first"
    YEAR = "year-first"


class WrittenDate(NamedTuple):
    """A date read both ways; the two are equal where the order makes no difference."""

    day_first: date | None
    month_first: date | None
    time: int | None = None  # seconds after midnight
    year_first: date | None = None  # a third reading, of dates such as 24/03/07

    @property
    def is_ambiguous(self) -> bool:
        return bool(self.day_first and self.month_first and self.day_first != self.month_first)

    def read(self, order: Order) -> date | None:
        if order is Order.YEAR:
            return self.year_first or (
                self.day_first if self.day_first == self.month_first else None
            )
        return self.day_first if order is Order.DAY else self.month_first


def parse_date(text: str, day_first: bool | None = None) -> date:
    """One date on its own, as typed on the command line."""
    written = read_date(text)
    if written is None:
        raise LedgerError("cells.bad_date", text=excerpt(text))
    if text.strip().isdecimal() and written.year_first:
        # 260317 could start or end with the year.
        raise AmbiguousDates("cells.bad_date", text=excerpt(text))
    if day_first is None:
        if written.is_ambiguous:
            raise AmbiguousDates(
                "cells.ambiguous_date",
                text=excerpt(text),
                day_first=written.day_first,
                month_first=written.month_first,
            )
        day_first = written.day_first is not None
    order = Order.DAY if day_first else Order.MONTH
    day = written.read(order)
    if day is None:
        raise LedgerError(wrong_order(text, order))
    return day


def iso_date(text: str) -> date | None:
    """A quick way to read the commonest form; None leaves the text to `read_date`."""
    try:
        day = date.fromisoformat(text) if _ISO.fullmatch(text) else None
    except ValueError:
        return None
    return day if day and day.year >= FIRST_YEAR else None


def read_date(text: str) -> WrittenDate | None:
    """Every reading of a date; None for an empty cell or PGN's `????.??.??`."""
    if day := iso_date(text):
        return WrittenDate(day, day)
    plain = folded(text)
    if has_no_value(plain) or plain.startswith("????") or plain in ("tbc", "tbd", "tba"):
        return None
    written = _counted_from_epoch(plain) or _with_time(plain) or _calendar_date(plain)
    if written is None:
        raise LedgerError("cells.bad_date", text=excerpt(text))
    if not (written.day_first or written.month_first):
        if written.year_first and plain.isdecimal():
            return WrittenDate(written.year_first, written.year_first)
        raise LedgerError("cells.no_such_date", text=excerpt(text))
    return written


def read_yearless(text: str) -> WrittenDate | None:
    """Every reading of a date such as 20-Oct or 20/10, in a stand-in year; else None."""
    if not re.search("[0-9]", text) or len(re.findall("[0-9]+", text)) > 2:
        return None
    written = _calendar_date(f"{folded(text)} {_LEAP_YEAR}")
    return written if written and (written.day_first or written.month_first) else None


def joined_date(day: str, *rest: str) -> str:
    """A day with its month, its year or both, written so that the order is in no doubt."""
    if re.fullmatch("0?[1-9]|1[012]", rest[0].strip()) and day.strip().isdecimal():
        return " ".join([day, _MONTH_NAMES[int(rest[0]) - 1].split("|")[0], *rest[1:]])
    return " ".join([day, *rest])


def with_year(day: date, year: int) -> date | None:
    return _day(year, day.month, day.day)


def is_date(text: str) -> bool:
    return or_none(read_date, text) is not None


def resembles_date(text: str) -> bool:
    """Whether it may be meant as a date, even one that is mistyped or has no year."""
    plain = folded(text)
    numbers = re.findall("[0-9]+", plain)
    if len(numbers) > 2 or (len(numbers) == 2 and 4 in map(len, numbers)):
        return True
    names_month = not _MONTHS.keys().isdisjoint(re.findall("[a-z]+", plain))
    return bool((numbers and names_month) or re.search(r"\d[/.]\d|\d{5}", plain))


def read_time(text: str) -> int | None:
    """Seconds after midnight; None for an empty cell."""
    plain = folded(text)
    if has_no_value(plain):
        return None
    plain = re.sub(r"^(\d\d?)\.(\d\d)(?!\d)", r"\1:\2", plain)
    clock = _TIME.fullmatch(plain) or _WITH_TIME.fullmatch(plain)
    seconds = _seconds(clock) if clock else None
    if seconds is None:
        raise LedgerError("cells.bad_time", text=excerpt(text))
    return seconds


def wrong_order(text: str, order: Order) -> Message:
    """The fault of a date that does not exist in its file's order."""
    return Message(f"cells.not_{order.replace('-', '_')}", text=excerpt(text))


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if FIRST_YEAR <= year <= LAST_YEAR else None
    except ValueError:
        return None


def _certain(year: int, month: int, day: int) -> WrittenDate:
    only = _day(year, month, day)
    return WrittenDate(only, only)


def _year(digits: str) -> int:
    if len(digits) != 2:
        return int(digits)
    return int(digits) + (2000 if int(digits) <= _LAST_SHORT_YEAR else 1900)


def _seconds(clock: re.Match[str]) -> int | None:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    return hour * 3600 + minute * 60 + second if hour < 24 and max(minute, second) < 60 else None


def _counted_from_epoch(plain: str) -> WrittenDate | None:
    """A spreadsheet's day number, or Unix time in seconds or milliseconds."""
    if re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", plain) and int(plain[:5]) in _SPREADSHEET_DAYS:
        elapsed = round(float(plain.replace(",", ".")) * _SECONDS_A_DAY)
        moment = _SPREADSHEET_DAY_ZERO + timedelta(seconds=elapsed)
    elif re.fullmatch("1[0-9]{9}([0-9]{3})?", plain):
        elapsed = int(plain[:10])
        moment = datetime(1970, 1, 1) + timedelta(seconds=elapsed)
    else:
        return None
    return WrittenDate(moment.date(), moment.date(), elapsed % _SECONDS_A_DAY or None)


def _with_time(plain: str) -> WrittenDate | None:
    plain = _STAMP.sub(lambda at: f"{at[1]} {at[2]}:{at[3]}:{at[4] or '00'}", plain)
    clock = _WITH_TIME.fullmatch(plain) if len(plain) < 80 else None
    if not clock:
        return None
    written, seconds = _calendar_date(clock["day"]), _seconds(clock)
    if written is None or seconds is None:
        return None
    # Programs print midnight for a date that has no time.
    return written._replace(time=seconds or None)


def _calendar_date(plain: str) -> WrittenDate | None:
    if re.fullmatch("[0-9]{8}", plain):
        year_leads = int(plain[4:]) < FIRST_YEAR
        cuts = (4, 6) if year_leads else (2, 4)
        return _from_numbers(plain[: cuts[0]], plain[cuts[0] : cuts[1]], plain[cuts[1] :])
    if re.fullmatch("[0-9]{6}", plain):
        return _from_numbers(plain[:2], plain[2:4], plain[4:])
    words = re.findall(r"[^\W\d]+", plain)
    months = [word for word in words if word in _MONTHS]
    if any(word not in _MONTHS and word not in _FILLERS for word in words):
        return None
    if numbers := _NUMBERS.fullmatch(re.sub(r"^[a-z]+[.,]* | \(?[a-z]+\)?$", "", plain)):
        return None if set(months) - _WEEKDAYS else _from_numbers(*numbers.groups())
    parts = re.findall("[0-9]+", plain)
    # "mar" is a Tuesday in Spanish and French, so the last month named is the month.
    if not months or set(months[:-1]) - _WEEKDAYS or len(parts) != 2:
        return None
    year, day = parts if len(parts[0]) == 4 else reversed(parts)
    if len(year) not in (2, 4) or len(day) > 2:
        return None
    return _certain(_year(year), _MONTHS[months[-1]], int(day))


def _from_numbers(first: str, second: str, third: str) -> WrittenDate | None:
    if len(first) == 4 and len(third) <= 2:
        # PGN writes an unknown month or day as question marks.
        month = 1 if second == "??" else int(second)
        return _certain(int(first), month, 1 if "??" in (second, third) else int(third))
    if len(first) > 2 or len(third) not in (2, 4) or "??" in (second, third):
        return None
    year, one, two = _year(third), int(first), int(second)
    year_first = _day(_year(first), two, int(third)) if len(first) == len(third) else None
    return WrittenDate(_day(year, two, one), _day(year, one, two), year_first=year_first)
