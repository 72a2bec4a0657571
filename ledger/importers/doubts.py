"""Questions that several readers ask, and answers that are kept for the next file."""

from collections.abc import MutableMapping, Sequence
from pathlib import PurePath

from ledger.importers.records import ReadOptions
from ledger.importers.remembered import remembered_key
from ledger.names import tidy
from ledger.questions import Question, Unanswered

NO_RATING = "no-rating"


def ask_once(
    question: Question,
    about: Sequence[str],
    options: ReadOptions,
    to_remember: MutableMapping[str, str],
) -> str:
    """The answer given now, or else the one given before to this kind of question `about` this."""
    key = remembered_key(question.key.partition("@")[0], about)
    try:
        to_remember[key] = options.answers.to(question)
    except Unanswered:
        if options.remembered.get(key) not in question.choices:
            raise
        return options.remembered[key]
    return to_remember[key]


def ask_about_ratings(
    file_name: str,
    unread: Sequence[tuple[int, str, str]],
    options: ReadOptions,
    to_remember: MutableMapping[str, str],
) -> None:
    """Each is a line, a player and what stands for their rating. Returns if they can do without."""
    if not unread:
        return
    question = Question(
        f"rating@{PurePath(file_name).name}",
        f"{file_name}: these ratings cannot be read, and a newcomer would open at them. "
        "Correct them in the file, or go on without?",
        {NO_RATING: "go on as if these ratings were not given"},
        ("Line", "Player", "Rating"),
        [(str(line), tidy(name), tidy(text)) for line, name, text in unread],
    )
    ask_once(question, sorted({text for _, _, text in unread}), options, to_remember)
