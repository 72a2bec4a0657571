"""Sides of several players, and the places of several sides, as people write them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.names import tidy
from ledger.core.outcome import Outcome
from ledger.formats.values.cells import excerpt, folded, has_no_value

Names = tuple[str, ...]  # the players of one side

_SIGNED = re.compile(r"[-+]?(?:[0-9]{1,9}(?:[.,][0-9]{1,2})?|[0-9]{1,3}(?:[, ][0-9]{3}){1,2})")
_THOUSANDS = re.compile(r"[, ](?=[0-9]{3})")
_PLACE = re.compile(r"#?=?0*([1-9][0-9]{0,3})(?:st|nd|rd|th|\.0?|\.?[º°ª]|e|er|=)?")


class Placing(NamedTuple):
    sides: tuple[Names, ...]  # best first
    places: tuple[int, ...]  # 1, 2, 2, 4


def parse_side(text: str) -> Names:
    """The names in "Ann + Bob". No other sign joins, since "Trinidad & Tobago" is one name."""
    # Where some plus signs have spaces round them, the others belong to names.
    names = tuple(
        map(tidy, re.split(r"\s\+\s" if " + " in text else r"\+(?= ?(?:#|[^\W\d]))", text))
    )
    if not all(names) or names[-1].endswith(" +"):
        raise LedgerError("cells.empty_side", text=excerpt(text))
    return names


def parse_places(text: str) -> Placing:
    """The sides of "Wen > Una = Vik > Xia" and their places."""
    sides: list[Names] = []
    places: list[int] = []
    for level in text.split(">"):
        sharing = level.split("=")
        if not all(map(tidy, sharing)):
            raise LedgerError("cells.empty_side", text=excerpt(text))
        places += [len(sides) + 1] * len(sharing)
        sides += map(parse_side, sharing)
    if len(sides) < 2:
        raise LedgerError("cells.bad_places", text=excerpt(text))
    return Placing(tuple(sides), tuple(places))


def outcome_of_places(places: Sequence[int]) -> Outcome:
    """The result between the first two sides."""
    if places[0] == places[1]:
        return Outcome.DRAWN
    return Outcome.WHITE_WINS if places[0] < places[1] else Outcome.BLACK_WINS


def listed_numbers(text: str) -> list[str]:
    """The items of "10; 6", "25, 20, 19" or "25-20-19", as they are written."""
    plain = folded(text)
    if has_no_value(plain):
        return []
    for between in (";", ", ", "/", r"(?<=\d) ?[-:] ?", ",", " "):
        if len(items := re.split(between, plain)) > 1:
            return items
    return [plain]


def read_place(text: str) -> int:
    if found := _PLACE.fullmatch(folded(text)):
        return int(found[1])
    raise LedgerError("cells.bad_place", text=excerpt(text))


def read_total(text: str) -> float:
    """One side's points among several, which in many games can be large or below zero."""
    plain = folded(text)
    if not _SIGNED.fullmatch(plain):
        raise LedgerError("cells.bad_total", text=excerpt(text))
    return float(_THOUSANDS.sub("", plain).replace(",", "."))
