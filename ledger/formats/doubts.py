"""A question that several readers ask."""

from collections.abc import Sequence
from pathlib import PurePath

from ledger.core.names import tidy
from ledger.core.questions import Question
from ledger.formats.records import ReadOptions
from ledger.formats.remembered import FileAnswers

NO_RATING = "no-rating"


def ask_about_ratings(
    file_name: str,
    unread: Sequence[tuple[int, str, str]],
    options: ReadOptions,
    to_remember: dict[str, str],
) -> None:
    """Each is a line, a player and what stands for their rating. Returns if they can do without."""
    if not unread:
        return
    question = Question(
        f"rating@{PurePath(file_name).name}",
        f"{file_name}: these ratings cannot be read, and a newcomer would open at them. "
        "Correct them in the file, or go on without?",
        {NO_RATING: "Go on as if these ratings were not given"},
        ("Line", "Player", "Rating"),
        [(str(line), tidy(name), tidy(text)) for line, name, text in unread],
    )
    FileAnswers(options, to_remember).answer(question, *sorted({text for _, _, text in unread}))
