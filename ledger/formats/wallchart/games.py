"""From the rows of a chart to entrants and games."""

from collections import Counter
from collections.abc import Callable, Mapping
from datetime import date

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import Outcome, Status
from ledger.formats.notes import RowNotes
from ledger.formats.records import EntrantRecord, EventRecord, Person, Reading, located
from ledger.formats.values.people import UNRATED_NOTE, NoPerson, checked_name, no_person
from ledger.formats.wallchart.chart import WallChart, WhenPlayed, bye_cell, join_sides, result_cell


def identify_players(chart: WallChart) -> None:
    """Give each row its person, and turn games against a dummy such as `spielfrei` into byes."""
    holders = Counter(row.fide_id for row in chart.rows.values() if row.fide_id)
    dummies = set()
    for row in chart.rows.values():
        stands_for = no_person(row.name)
        if stands_for in (NoPerson.BYE, NoPerson.NOT_PAIRED):
            dummies.add(row.number)
        elif stands_for is NoPerson.BLANK:
            row.unreadable = True
            chart.report(row.line, "charts.no_name", number=row.number)
        elif stands_for is None and not row.unreadable:
            fide_id = row.fide_id if row.fide_id and holders[row.fide_id] == 1 else None
            try:
                row.person = Person(checked_name(row.name), fide_id, row.born)
            except LedgerError as fault:
                row.unreadable = True
                chart.faults.append((row.line, fault.message))
    if shared := [fide_id for fide_id, count in holders.items() if count > 1]:
        chart.reading.notes.append(Message("charts.shared_ids", ids=shared))
    for row, slot, cell in list(chart.pairings()):
        if cell.opponent in dummies and cell.status is Status.BYE:
            row.cells[slot] = bye_cell(cell.text, cell.bye)
        elif cell.opponent in dummies:
            row.cells[slot] = result_cell(cell.text, cell.status, cell.score, None)
    for number in dummies:
        chart.rows[number].cells.clear()


def refuse_unpaired(chart: WallChart) -> None:
    if not chart.last_paired_slot() and not chart.faults:
        raise LedgerError("charts.no_games", file=chart.reading.file_name)


def chart_reading(
    chart: WallChart,
    event: EventRecord,
    day_of: Callable[[int], date | None],
    start_numbers: Mapping[int, int],
) -> Reading:
    """The chart's games, with its players entered in `event` under their rows' start numbers."""
    event.entrants = [
        EntrantRecord(row.person, start_numbers.get(number), row.rating, row.bonus)
        for number, row in sorted(chart.rows.items())
        if row.person
    ]
    reading, notes = chart.reading, RowNotes()
    for slot, line, white, black, outcome, coloured in join_sides(chart):
        if black and not (white.person and black.person):
            if outcome is Outcome.PENDING or not (white.person or black.person):
                continue
            notes.add(chart.place(line), UNRATED_NOTE)
        usual = WhenPlayed(day_of(slot), None, str(slot) if chart.has_rounds else None)
        day, time, label = chart.when_played.get((slot, white.number), usual)
        reading.games.add(
            line,
            white.person,
            black.person if black else None,
            outcome,
            coloured=coloured,
            day=day,
            time=time,
            event=event,
            round=label,
            white_rating=white.rating if white.person else None,
            black_rating=black.rating if black and black.person else None,
            particulars=chart.seats.get((slot, white.number)),
        )
    reading.notes += notes.messages()
    reading.problems = located(reading.file_name, chart.faults)
    return reading
