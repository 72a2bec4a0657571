"""Results whose meaning depends on the row's date, the club's habits or the organiser's word."""

from collections.abc import Sequence
from datetime import date

from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.core.questions import Question
from ledger.formats.columns.keys import Role
from ledger.formats.columns.layout import PLAYERS
from ledger.formats.remembered import FileAnswers
from ledger.formats.row_faults import rows_with
from ledger.formats.tables.gathering import TableCells
from ledger.formats.tables.outcomes import Outcomes
from ledger.formats.tables.status import says_played
from ledger.formats.values.people import NoPerson, no_person

_MEANINGS = {
    "draw": Outcome.DRAWN,
    "unplayed": Outcome.PENDING,
    "double-forfeit": Outcome.DOUBLE_FORFEIT,
}


def settle_unclear_results(
    table: TableCells,
    read: Outcomes,
    days: Sequence[date | None],
    left_out: set[int],
    answers: FileAnswers,
) -> None:
    """Give each 0-0, and each game with no winner, its outcome in `read.outcomes`."""
    outcomes, today = read.outcomes, date.today()
    is_dated = Role.DATE in table.columns and any(days)

    def is_fixture(row: int) -> bool:
        day = days[row]
        return day > today if day else is_dated and not table.columns[Role.DATE].cells[row].strip()

    def asked(topic: str, code: str, rows: list[int], offered: Sequence[str]) -> Outcome:
        place = table.place(rows[0])
        choices = {each: Message(f"tables.means_{each.replace('-', '_')}") for each in offered}
        text = Message(code, place=place)
        question = Question(f"{topic}@{place}", text, choices, *table.shown(rows))
        return _MEANINGS[answers.to(question, table.layout.identity)]

    nil_rows = rows_with(outcomes, {Outcome.BOTH_LOSE} if read.has_nil else ())
    doubtful = []
    for row in (row for row in nil_rows if row not in left_out):
        if is_fixture(row) and (days[row] or read.nil is not Outcome.DOUBLE_FORFEIT):
            outcomes[row] = Outcome.PENDING
        elif any(no_person(table.cells(role)[row]) is NoPerson.DEFAULTER for role in PLAYERS):
            outcomes[row] = Outcome.DOUBLE_FORFEIT
        elif says_played(table, row):
            # At chess that is an arbiter's penalty for both.
            outcomes[row] = outcomes[row] if read.nil is Outcome.DOUBLE_FORFEIT else Outcome.DRAWN
        elif read.nil:
            outcomes[row] = read.nil
        else:
            doubtful.append(row)
    if doubtful:
        meaning = asked("nil", "tables.nil_nil", doubtful, list(_MEANINGS))
        for row in doubtful:
            outcomes[row] = meaning

    if blank := [row for row in read.no_winner if row not in left_out and not is_fixture(row)]:
        meaning = asked("no-winner", "tables.no_winner", blank, ["unplayed", "draw"])
        for row in blank:
            outcomes[row] = meaning
