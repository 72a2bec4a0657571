"""Rating periods. A period is known by its first day."""

import re
from datetime import date, timedelta
from enum import StrEnum

from ledger.core.errors import LedgerError
from ledger.core.messages import Message

ONE_DAY = timedelta(days=1)


class Calendar(StrEnum):
    WEEKLY = "weekly"
    MONTHLY = "monthly"
    QUARTERLY = "quarterly"
    YEARLY = "yearly"

    @property
    def in_words(self) -> Message:
        return Message(f"rules.calendar_{self}")

    def start(self, day: date) -> date:
        """The period that holds `day`."""
        if self is Calendar.WEEKLY:
            return day - timedelta(days=day.weekday())
        months = _MONTHS[self]
        return date(day.year, (day.month - 1) // months * months + 1, 1)

    def following(self, start: date) -> date:
        if self is Calendar.WEEKLY:
            return start + timedelta(days=7)
        years, month = divmod(start.month - 1 + _MONTHS[self], 12)
        return date(start.year + years, month + 1, 1)

    def end(self, start: date) -> date:
        return self.following(start) - ONE_DAY

    def label(self, start: date) -> str:
        match self:
            case Calendar.WEEKLY:
                year, week, _ = start.isocalendar()
                return f"{year:04}-W{week:02}"
            case Calendar.MONTHLY:
                return f"{start.year:04}-{start.month:02}"
            case Calendar.QUARTERLY:
                return f"{start.year:04}-Q{(start.month + 2) // 3}"
            case Calendar.YEARLY:
                return f"{start.year:04}"

    def parse(self, label: str) -> date:
        """The period that `label` names."""
        found = re.fullmatch(_LABELS[self], label.strip(), re.IGNORECASE)
        try:
            if found and 1000 <= (year := int(found[1])) < 9999:
                if self is Calendar.WEEKLY:
                    return date.fromisocalendar(year, int(found[2]), 1)
                return date(year, (int(found[2] or 1) - 1) * _MONTHS[self] + 1, 1)
        except ValueError:
            pass
        example = self.label(self.start(date(2026, 10, 15)))
        raise LedgerError("rules.bad_period", label=label, calendar=self.in_words, example=example)


_MONTHS = {Calendar.MONTHLY: 1, Calendar.QUARTERLY: 3, Calendar.YEARLY: 12}
_LABELS = {
    Calendar.WEEKLY: r"(\d{4})-?W(\d\d?)",
    Calendar.MONTHLY: r"(\d{4})[-/.](\d\d?)",
    Calendar.QUARTERLY: r"(\d{4})-?Q(\d)",
    Calendar.YEARLY: r"(\d{4})()",
}
