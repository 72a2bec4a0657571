"""Whether a file puts the day, the month or the year first: the one place that decides it."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date

from ledger.core.errors import AmbiguousDates
from ledger.core.messages import Message
from ledger.core.questions import Question
from ledger.formats.records import Reading, ReadOptions
from ledger.formats.remembered import DATE_ORDER, FileAnswers, remembered_key
from ledger.formats.values.cells import excerpt
from ledger.formats.values.dates import Order, WrittenDate

_YEAR_LAST = "year-last"

Readings = Mapping[Order, Sequence[date]]  # a file's dates in each order that it may have


class DateOrder:
    """Decides for one file. Notes and answers to keep go into `reading`."""

    def __init__(self, options: ReadOptions, reading: Reading) -> None:
        self._options, self._reading = options, reading
        club = options.remembered.get(DATE_ORDER)
        self._club = Order(club) if club else None
        self.given = {True: Order.DAY, False: Order.MONTH, None: None}[options.day_first]

    def of_dates(
        self,
        written: Mapping[str, WrittenDate],
        place_of: Callable[[str], str] | None = None,
        *,
        year_leads: bool = False,
    ) -> Order:
        """The order of these dates. `year_leads`: the format's standard puts the year first."""
        open_dates = {
            text: each for text, each in written.items() if each.day_first != each.month_first
        }
        if not open_dates:
            return self.given or Order.DAY
        readings = {
            order: [day for each in open_dates.values() if (day := each.read(order))]
            for order in Order
        }
        # Most of the dates that have only one reading settle it, and the rest are bad rows.
        most = max(len(readings[Order.DAY]), len(readings[Order.MONTH]))
        rivals = {
            order: readings[order]
            for order in (Order.DAY, Order.MONTH)
            if len(readings[order]) == most
        }
        if len(readings[Order.YEAR]) >= most:
            with_year = rivals | {Order.YEAR: readings[Order.YEAR]}
            is_likeliest = _year_first_fits_best(with_year)
            # Only programs write 260317, and they put the year first so that it sorts.
            if is_likeliest and not self.given and all(t.strip().isdecimal() for t in open_dates):
                return Order.YEAR
            if is_likeliest or (year_leads and readings[Order.YEAR] not in rivals.values()):
                rivals = with_year

        def doubt() -> Message:
            def place(text: str) -> str:
                return place_of(text) if place_of else self._reading.file_name

            for text, each in open_dates.items():
                days = {order: day for order in rivals if (day := each.read(order))}
                if len(set(days.values())) > 1:
                    return Message(
                        "cells.date_could_be",
                        place=place(text),
                        text=excerpt(text),
                        days=alternatives(days),
                    )
            one, other = (
                next((text for text, each in open_dates.items() if each.read(order)), "")
                for order in list(rivals)[:2]
            )
            return Message(
                "cells.mixed_orders",
                place=place(one),
                text=excerpt(one),
                other_place=place(other),
                other_text=excerpt(other),
            )

        return self.choose(rivals, doubt)

    def choose(self, rivals: Readings, doubt: Callable[[], Message]) -> Order:
        """One of the orders that fit a file equally well. `doubt` gives the place and an example.

        Raises AmbiguousDates or Unanswered if neither the organiser nor the club has said which.
        """
        if len(rivals) == 1:
            (order,) = rivals
            return self.given or order
        if self.given:
            self._keep(self.given, rivals)
            return self.given
        if _year_first_fits_best(rivals):
            if self._is_year_first(doubt()):
                return Order.YEAR
            usual: Readings = {at: days for at, days in rivals.items() if at is not Order.YEAR}
            return self.choose(usual, doubt)
        own = (self._options.remembered.get(key) for key in _file_keys(rivals))
        answer = next(filter(None, own), self._club)
        if not answer or answer not in rivals:
            raise AmbiguousDates("cells.which_order", doubt=doubt())
        return Order(answer)

    def _is_year_first(self, doubt: Message) -> bool:
        question = Question(
            f"{Order.YEAR}@{self._reading.file_name}",
            Message("cells.where_is_year", doubt=doubt),
            {Order.YEAR.value: Message("cells.year_first"), _YEAR_LAST: Message("cells.year_last")},
        )
        return FileAnswers(self._options, self._reading.to_remember).to(question) != _YEAR_LAST

    def _keep(self, order: Order, rivals: Readings) -> None:
        """Remember a given order: the first as the club's, and a contrary one for its file only."""
        kept, keys = self._reading.to_remember, _file_keys(rivals)
        if self._club in (None, order):
            kept[DATE_ORDER] = order.value
            keys = [key for key in keys if key in self._options.remembered]
        else:
            stays = "day_first" if self._club is Order.DAY else "month_first"
            note = Message(f"cells.club_stays_{stays}", file=self._reading.file_name)
            self._reading.notes.append(note)
        kept |= dict.fromkeys(keys, order.value)
        if _year_first_fits_best(rivals):
            kept[remembered_key(Order.YEAR, [])] = _YEAR_LAST


def _file_keys(rivals: Readings) -> list[str]:
    """A file is known again by its earliest date, which stays as it grows or is sorted."""
    return [remembered_key("order", [order, str(min(days))]) for order, days in rivals.items()]


def alternatives(days: Mapping[Order, date | None]) -> date | Message:
    """What one date is in each order, as "A or B" for a message."""
    shown = {order: day or Message("cells.mistyped_day") for order, day in days.items()}
    year_first = shown.pop(Order.YEAR, None)
    one, *others = dict.fromkeys(shown.values())
    usual = Message("cells.either_day", one=one, other=others[0]) if others else one
    return Message("cells.or_year_first", usual=usual, day=year_first) if year_first else usual


def _year_first_fits_best(readings: Readings) -> bool:
    """Whether dates such as 24/03/07 lie closest together that way, or else are the most recent."""
    year_first = readings.get(Order.YEAR)
    others = [days for order, days in readings.items() if order is not Order.YEAR and days]
    if not (year_first and others):
        return False
    span, other_span = max(year_first) - min(year_first), min(max(d) - min(d) for d in others)
    if span or other_span:
        return 2 * span < other_span
    today = date.today()
    return year_first[0] <= today and all(
        abs(today - year_first[0]) < abs(today - days[0]) for days in others
    )
