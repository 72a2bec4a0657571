"""Whether the lowest score wins. The highest does, unless something in the file raises a doubt."""

import re
from pathlib import PurePath

from ledger.core.memo import Memo
from ledger.core.messages import Message
from ledger.core.questions import Question
from ledger.formats.columns.keys import Holds, Role, by_side
from ledger.formats.remembered import FileAnswers
from ledger.formats.tables.gathering import TableCells
from ledger.formats.values.cells import excerpt, folded

# Games and measures in which less is better, at least by some rules.
_LOW = re.compile(
    r"(?<![a-z])(?:(?:mini|disc|frisbee)?golf|hearts|skyjo|cabo|uno|yaniv|rummy|rommee?|rami|"
    r"nimmt|take 5|no thanks|five crowns|phase 10|dominoe?s?|mexican train|lama|llama|regatta|"
    r"sailing|strokes?|putts?|penalty|penalties|faults|errors|seconds|minuspunkte|strafpunkte|"
    r"schlage|golpes|lowest|low score)(?![a-z])"
)


class LowScores:
    def __init__(self, table: TableCells, answers: FileAnswers) -> None:
        self._table, self._answers = table, answers
        grid, layout = table.grid, table.layout
        scores = [at for (at, *_) in by_side(layout.columns, Holds.POINTS)]
        scores += [layout.columns[Role.POINTS]] if Role.POINTS in layout.columns else []
        titles = [cell for row in grid.head[: max(0, layout.start - 1)] for cell in row]
        words = [*map(layout.heading, scores), *titles, PurePath(grid.name).name]
        self._doubt = Memo(_doubt)
        self._of_table = next(filter(None, map(_doubt, words)), None)
        self._titles = [table.cells(role) for role in (Role.TITLE, Role.GAME, Role.EVENT)]
        self._known: dict[str, bool] = {}

    def win(self, row: int) -> bool:
        """Asks once for each word that raises the doubt."""
        own = (self._doubt[titles[row]] for titles in self._titles)
        word = next(filter(None, own), self._of_table)
        if word and word not in self._known:
            place = self._table.place(row)
            question = Question(
                f"lowest@{place}",
                Message("tables.which_score_wins", place=place, word=excerpt(word)),
                {each: Message(f"tables.wins_{each}") for each in ("highest", "lowest")},
            )
            answer = self._answers.to(question, self._table.layout.identity, word)
            self._known[word] = answer == "lowest"
        return self._known[word] if word else False


def _doubt(text: str) -> str | None:
    found = _LOW.search(folded(text))
    return found[0] if found else None
