"""Which way a table runs in time, and the dates that stand far out of that order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby, pairwise

from ledger.core.messages import Message
from ledger.core.outcome import Outcome
from ledger.core.questions import Question
from ledger.formats.records import GameColumns
from ledger.formats.remembered import FileAnswers
from ledger.formats.tables.gathering import TableCells
from ledger.formats.values.dates import with_year

_FAR = 330  # days: last year's number on a January date leaves it a little under a year out
_MOST_SLIPS, _SHARE_OF_SLIPS = 3, 0.05  # with more than both, the table is in no order of date


@dataclass(slots=True)
class _Run:
    """Consecutive games of one day, by their rows."""

    day: date
    rows: list[int]


def put_in_playing_order(games: GameColumns, table: TableCells, answers: FileAnswers) -> None:
    """Correct the years that the organiser says are slips; turn a newest-first table round."""
    days = [day for day, _ in groupby(games.day) if day]
    if days == sorted(days):
        return
    runs = _runs(games)
    for at in _lone_dates(runs):
        day = _meant_day(runs, at, games, table, answers)
        for row in runs[at].rows:
            games.day[row] = day
        runs[at].day = day
    if _is_newest_first(runs):
        games.reverse()


def _runs(games: GameColumns) -> list[_Run]:
    """The runs of games with results. Fixtures stand wherever they were first planned."""
    rows = (
        row
        for row, (day, outcome) in enumerate(zip(games.day, games.outcome, strict=True))
        if day and outcome is not Outcome.PENDING
    )
    return [_Run(day, list(run)) for day, run in groupby(rows, lambda row: games.day[row]) if day]


def _steps(days: Sequence[date]) -> tuple[int, int]:
    """How often the date goes forward, and how often back."""
    return sum(a < b for a, b in pairwise(days)), sum(a > b for a, b in pairwise(days))


def _is_newest_first(runs: list[_Run]) -> bool:
    forward, back = _steps([run.day for run in runs])
    is_one_stray_row = len(runs) == 2 and any(len(run.rows) == 1 for run in runs)
    return back > 2 * forward and not is_one_stray_row


def _neighbours(runs: list[_Run], at: int) -> list[date]:
    """The days on both sides, or at an end of the table the nearest two."""
    first = max(0, min(at - 1, len(runs) - 3))
    return [run.day for run in runs[first : first + 3] if run is not runs[at]]


def _lone_dates(runs: list[_Run]) -> Iterator[int]:
    """Each run that is about a year or more from neighbours that agree, and out of their order."""

    def is_far(at: int) -> bool:
        one, other = _neighbours(runs, at)
        distance = min(abs(runs[at].day - one), abs(runs[at].day - other))
        return abs(one - other).days < _FAR <= distance.days

    far = set(filter(is_far, range(len(runs)))) if len(runs) > 2 else set()
    forward, back = _steps([run.day for at, run in enumerate(runs) if at not in far])
    if len(far) > max(_MOST_SLIPS, _SHARE_OF_SLIPS * len(runs)):
        return
    for at in sorted(far):
        days = [run.day for run in runs[max(0, at - 1) : at + 2]]
        if days != sorted(days, reverse=back > forward):
            yield at


def _meant_day(
    runs: list[_Run], at: int, games: GameColumns, table: TableCells, answers: FileAnswers
) -> date:
    written, near = runs[at].day, _neighbours(runs, at)[-1 if at == len(runs) - 1 else 0]
    others = (with_year(written, near.year + shift) for shift in (-1, 0, 1))
    likely = min(filter(None, others), key=lambda day: abs(day - near), default=written)
    row = runs[at].rows[0]
    around = [run.rows[-1] for run in runs[max(0, at - 1) : at]]
    around += [row, *(run.rows[0] for run in runs[at + 1 : at + 2])]
    place = table.grid.place(games.line[row])
    question = Question(
        f"year@{place}",
        Message("tables.far_date", place=place, day=written),
        {
            str(likely): Message("tables.other_year", year=likely.year),
            "as-written": Message("tables.written_year", year=written.year),
        },
        [Message(f"files.heading_{name}") for name in ("line", "date", "player", "player")],
        [_shown(games, each) for each in around],
    )
    answer = answers.to(question, table.layout.identity, str(written))
    return written if answer == "as-written" else likely


def _shown(games: GameColumns, row: int) -> list[str]:
    names = (person.name for person in (games.white[row], games.black[row]) if person)
    return [str(games.line[row]), str(games.day[row]), *names]
