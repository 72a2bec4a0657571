"""The small pieces of markup that tables share: names, links, signed changes and results."""

from collections.abc import Collection, Iterable
from html import escape
from math import floor

from ledger.core.messages import Message
from ledger.core.wording import TERMINAL, said

Person = tuple[int, str]
# By a side's score.
VERDICTS: dict[float | None, str] = {1: "won", 0.5: "drew", 0: "lost"}


def words(code: str, **values: object) -> str:
    """A message as markup, in the reader's language."""
    return escape(said(Message(code, **values)))


def link(address: str, text: str, label: str = "") -> str:
    """`text` and `label` are markup already. The label is for those who only hear the link."""
    spoken = f' aria-label="{text} {label}"' if label else ""
    return f'<a href="{escape(address)}"{spoken}>{text}</a>'


def small(text: str) -> str:
    return f"<small>{text}</small>"


def signed(text: str) -> str:
    trend = "up" if text[:1] == "+" else "down" if text[:1] == "-" else "level"
    return f'<span class="{trend}">{text}</span>' if text else ""


def whole(rating: float) -> int:
    """As a rating is shown: halves go up."""
    return floor(
        rating + 0.501
    )  # ratings are hundredths, which floating point can put a hair short


def whole_change(after: float, change: float) -> str:
    """Between the two whole ratings, so that what a member sees adds up."""
    moved = whole(after) - whole(after - change)
    return f"{moved:+d}" if moved else "0"


def halves(score: float) -> str:
    return f"{int(score) or ''}½" if score % 1 else str(int(score))


class Names:
    """`listed` are the players who have a page; None for all."""

    def __init__(self, listed: Collection[int] | None) -> None:
        self._listed = listed

    def linked(self, player: int | None, text: str) -> str:
        if player and (self._listed is None or player in self._listed):
            return f'<a href="player-{player}.html">{text}</a>'
        return text

    def side(self, people: Iterable[Person], between: str = " + ") -> str:
        return between.join([self.linked(p, escape(TERMINAL(name))) for p, name in people])
