"""What the ledger asks when two readings of its input would rate differently."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ledger.core.errors import LedgerError
from ledger.core.messages import Message

# Answers that several kinds of question share, and that have options of their own.
SAME, NEW = "same", "new"
NO_RATING = "no-rating"  # go on without a rating that cannot be read
AGAIN = "again"  # a file that brings nothing new is further games
BEFORE_GAMES, AFTER_GAMES = "before", "after"  # when a rating list applied

_OPTIONS = {SAME: "--same-games", NEW: "--allow-repeats"}
_MOST_ROWS = 30


@dataclass(frozen=True)
class Question:
    """`key` is a topic and a place, as in "pasted@results.csv:8", and is the same on every run."""

    key: str
    text: str
    choices: Mapping[str, str]  # each answer, and what it means
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()  # what the question is about, to be shown side by side

    @property
    def shown_rows(self) -> Sequence[Sequence[str]]:
        more = len(self.rows) - _MOST_ROWS
        return (
            [*self.rows[:_MOST_ROWS], [Message("nouns.more", count=more)]]
            if more > 1
            else self.rows
        )

    def lines(self) -> list[str]:
        """The question and its rows, as plain text."""
        from ledger.core.wording import said

        rows = [self.headings, *self.shown_rows] if self.rows else []
        table = [[said(c) if isinstance(c, Message) else c for c in row] for row in rows]
        widths = [
            max(len(row[at]) for row in table if at < len(row))
            for at in range(max(map(len, table), default=0))
        ]
        padded = (" | ".join(map(str.ljust, row, widths)).rstrip() for row in table if row)
        return [self.text, *(f"  {line}" for line in padded)]

    def option(self, answer: str) -> str:
        """How to give this answer on the command line."""
        return _OPTIONS.get(answer, f"--answer {answer}")


class Unanswered(LedgerError):
    """An action cannot go on until its `question` is answered."""

    def __init__(self, question: Question) -> None:
        self.question = question
        ways = [
            Message("core.way", option=question.option(answer), meaning=meaning)
            for answer, meaning in question.choices.items()
        ]
        lines, first = question.lines(), next(iter(question.choices))
        super().__init__(
            "core.unanswered", question=lines, ways=ways, key=question.key, first=first
        )


class UndatedList(Unanswered):
    """Its date would answer it too."""


class Answers:
    """Each is "KEY=ANSWER" for one question, or a bare answer for every question that offers it."""

    def __init__(self, given: Iterable[str] = ()) -> None:
        self._given = frozenset(each.strip() for each in given)
        self.used: set[str] = set()

    def __contains__(self, answer: str) -> bool:
        return answer in self._given

    def __iter__(self) -> Iterator[str]:
        return iter(self._given)

    def only_to(self, question: Question) -> str | None:
        """The answer that names this question, if there is one."""
        named = [a for a in question.choices if f"{question.key}={a}" in self._given]
        self.used.update(named)
        return named[0] if named else None

    def to(self, question: Question) -> str:
        """The answer to `question`. Raises `Unanswered` if none was given."""
        answer = self.only_to(question) or next(filter(self.__contains__, question.choices), None)
        if answer is None:
            raise Unanswered(question)
        self.used.add(answer)
        return answer
