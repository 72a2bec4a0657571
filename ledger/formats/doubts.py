"""The question about unreadable ratings, which PGN and crosstables share."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.core.questions import NO_RATING, Question
from ledger.formats.records import Reading, ReadOptions
from ledger.formats.remembered import FileAnswers


class UnreadRating(NamedTuple):
    line: int
    player: str
    text: str


def ask_about_ratings(
    unread: Sequence[UnreadRating], options: ReadOptions, reading: Reading
) -> None:
    """Raises Unanswered unless the organiser has agreed to go on without these ratings."""
    if not unread:
        return
    question = Question(
        f"rating@{PurePath(reading.file_name).name}",
        Message("files.unread_ratings", file=reading.file_name),
        {NO_RATING: Message("files.without_ratings")},
        [Message(f"files.heading_{name}") for name in ("line", "player", "rating")],
        [(str(each.line), tidy(each.player), tidy(each.text)) for each in unread],
    )
    FileAnswers(options, reading.to_remember).to(question, *sorted({each.text for each in unread}))
