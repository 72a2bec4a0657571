"""Columns that several reports share."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache

from ledger.core.messages import Message
from ledger.core.wording import TERMINAL
from ledger.output.table import Column, Kind, Row
from ledger.rating.units import POINT, shown


def _marked(row: Row) -> str:
    return "" if row["rating"] is None else f"{row['rating']}{'?' if row['provisional'] else ' '}"


RANK = Column("rank", "#", Kind.WHOLE)
PLAYER = Column("player", "Player")
PLAYER_ID = Column("player_id", None, Kind.WHOLE)
RATING = Column("rating", "Rating", Kind.WHOLE, text=_marked)
EXACT = Column("exact", "Exact", Kind.EXACT, spare=3)
CHANGE = Column("change", "Change", Kind.SIGNED)
GAMES = Column("games", "Games", Kind.WHOLE)
K = Column("k", "K", Kind.NUMBER, spare=2, private=True)  # a K can give away an age
PROVISIONAL = Column("provisional", None, Kind.FLAG)
RESULTS = (
    Column("wins", "W", Kind.WHOLE, spare=1, group="results"),
    Column("draws", "D", Kind.WHOLE, spare=1, group="results"),
    Column("losses", "L", Kind.WHOLE, spare=1, group="results"),
)
EVENT_ID = Column("event_id", None, Kind.WHOLE)


def rating_cells(rating: int | None) -> Row:
    if rating is None:
        return {"rating": None, "exact": None}
    return {"rating": shown(rating), "exact": rating / POINT}


def k_value(k: int | None) -> int | float | None:
    return None if k is None else k / POINT if k % POINT else k // POINT


def moment(stamp: str) -> Message:
    """An ISO date and time, to the minute."""
    return Message("output.moment", day=date.fromisoformat(stamp[:10]), time=stamp[11:16])


def k_with_reason(row: Row) -> str:
    return Message("reports.k", k=row["k"], reason=row["k_reason"]) if row["k"] else ""


@cache
def no_opponent(kind: str) -> Message:
    """What stands for the opponent in a row of this kind, such as a bye or an adjustment."""
    return Message(f"reports.kind_{kind.replace(' ', '_')}")


def side_name(names: Mapping[int, str], side: Sequence[int]) -> str:
    """Partners are joined by +. Only a single name can stay bare for programs."""
    return names[side[0]] if len(side) == 1 else " + ".join(TERMINAL(names[p]) for p in side) or "?"
