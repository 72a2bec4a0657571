"""What the columns "status" and "rated" make of each row's outcome."""

from enum import StrEnum

from ledger.core.messages import Message
from ledger.core.outcome import Outcome, Status
from ledger.core.questions import Question
from ledger.formats.columns.keys import Role
from ledger.formats.remembered import FileAnswers
from ledger.formats.row_faults import RowFaults, rows_with
from ledger.formats.tables.gathering import TableCells
from ledger.formats.values.cells import excerpt, folded, has_no_value, read_flag
from ledger.formats.values.results import FORFEIT, find_result, is_void


class _Meaning(StrEnum):
    PLAYED = "played"
    UNRATED = "unrated"
    FORFEIT = "forfeit"
    VOID = "void"
    UNPLAYED = "unplayed"


_PLAYED = (
    "played|rated|finished|match finished|complete|completed|final|full time|ft|aet|done|ended|"
    "closed|ok|valid|confirmed|approved|verified|official|mate|checkmate|resign|resigned|"
    "outoftime|timeout|draw|stalemate|retired|jugado|jugada|finalizado|finalizada|terminado|"
    "encerrado|gespielt|beendet|joue|termine|giocata|finita|terminata|gespeeld|afgelopen"
)
_WORDS = {
    **dict.fromkeys(_PLAYED.split("|"), _Meaning.PLAYED),
    **dict.fromkeys(["unrated", "not rated", "casual"], _Meaning.UNRATED),
}
_TO_COME = {"scheduled", "upcoming", "fixture", "not started", "programado", "agendado", "geplant"}
_PLAYED_OUT = (Status.PLAYED, Status.UNRATED)


def apply_status(
    table: TableCells, outcomes: list[Outcome], faults: RowFaults, answers: FileAnswers
) -> set[int]:
    """Change `outcomes` where a row's status qualifies them. Returns the rows marked void."""
    void: set[int] = set()
    if column := table.columns.get(Role.STATUS):
        meanings = {text: _known_meaning(text) for text in column.distinct}
        to_come = set(filter(_is_to_come, column.distinct))
        telling = {text for text, meaning in meanings.items() if meaning is not _Meaning.PLAYED}
        for row in rows_with(column.cells, telling):
            text, outcome = column.cells[row], outcomes[row]
            if meanings[text] is _Meaning.VOID:
                void.add(row)
            elif text in to_come and outcome is Outcome.BOTH_LOSE:
                outcomes[row] = Outcome.PENDING
            elif outcome.status in _PLAYED_OUT and row not in faults.by_row:
                meaning = meanings[text] = meanings[text] or _asked(table, row, answers)
                outcomes[row] = _qualified(outcome, meaning)
                if meaning is _Meaning.VOID:
                    void.add(row)
    if column := table.columns.get(Role.RATED):
        flags = {text: _is_rated(text) for text in column.distinct}
        unread = {
            text: table.unread_flag(Role.RATED, text) for text in flags if flags[text] is None
        }
        for row in rows_with(column.cells, {text for text in flags if not flags[text]}):
            if column.cells[row] in unread and outcomes[row].status is Status.PLAYED:
                faults.add(row, unread[column.cells[row]])
            outcomes[row] = outcomes[row].unrated()
    return void


def says_played(table: TableCells, row: int) -> bool:
    """Whether the row has a status, and it says that the game took place."""
    column = table.columns.get(Role.STATUS)
    return column is not None and folded(column.cells[row]) in _WORDS


def _known_meaning(text: str) -> _Meaning | None:
    if has_no_value(text):
        return _Meaning.PLAYED
    if is_void(text):
        return _Meaning.VOID
    return _Meaning.FORFEIT if FORFEIT.fullmatch(folded(text)) else _WORDS.get(folded(text))


def _is_to_come(text: str) -> bool:
    return folded(text) in _TO_COME or find_result(text) is Outcome.PENDING


def _is_rated(text: str) -> bool | None:
    meaning = _known_meaning(text)
    return meaning is _Meaning.PLAYED if meaning else read_flag(text)


def _asked(table: TableCells, row: int, answers: FileAnswers) -> _Meaning:
    text = table.columns[Role.STATUS].cells[row]
    question = Question(
        f"status@{table.place(row)}",
        Message("tables.unknown_status", place=table.place(row), text=excerpt(text)),
        {meaning.value: Message(f"tables.status_{meaning}") for meaning in _Meaning},
        *table.shown([row]),
    )
    return _Meaning(answers.to(question, table.layout.identity, folded(text)))


def _qualified(outcome: Outcome, meaning: _Meaning) -> Outcome:
    if meaning is _Meaning.FORFEIT:
        return Outcome.of(Status.FORFEIT, outcome.white, outcome.black) or outcome.unrated()
    if meaning is _Meaning.UNPLAYED:
        return Outcome.PENDING
    return outcome.unrated() if meaning is _Meaning.UNRATED else outcome
