"""Which event, round and kind of site a PGN game belongs to."""

import re
from datetime import date
from functools import cache
from itertools import accumulate, takewhile
from pathlib import PurePath

from ledger.core.names import MAX_NAME_LENGTH, tidy
from ledger.formats.pgn.dates import GameDates
from ledger.formats.pgn.online import is_single_game
from ledger.formats.pgn.tags import TagColumn
from ledger.formats.records import EventRecord
from ledger.formats.values.cells import has_no_value

# A lichess broadcast with no Event of its own gives the name of the page instead.
_BROADCAST_PAGE = re.compile(r"(?:round|game|runde|ronda|ronde) ([0-9]{1,3})(?::.*)?", re.I)
_ROUND_WORD = re.compile(r"^(?:round|runde|ronda|ronde) ", re.IGNORECASE)


class Events:
    """One record for each name and complete start date."""

    def __init__(self, file_name: str, dates: GameDates) -> None:
        self._stem = PurePath(file_name).stem
        self._dates = dates
        self._records: dict[tuple[str, date | None], EventRecord] = {}

    def of_games(
        self, names: TagColumn, starts: TagColumn, broadcasts: TagColumn
    ) -> list[EventRecord | None]:
        """A game with no Event tag at all continues the event of the game before."""
        if None in names:
            stated = (b if n is None else n for n, b in zip(names, broadcasts, strict=True))
            names = list(accumulate(stated, _own_or_above))
        return list(map(cache(self._record), names, starts, broadcasts))

    def _record(
        self, tag: str | None, start: str | None, broadcast: str | None
    ) -> EventRecord | None:
        name = tidy(tag or "")
        if _BROADCAST_PAGE.fullmatch(name):
            name = tidy(broadcast or "") or self._stem
        elif has_no_value(name):
            name = tidy(broadcast or "")
        if not name.strip("?") or is_single_game(name):
            return None
        key = (name[:MAX_NAME_LENGTH], self._dates.complete(start))
        return self._records.setdefault(key, EventRecord(*key))


def _own_or_above(above: str | None, own: str | None) -> str | None:
    return above if own is None else own


def round_label(tag: str | None) -> str | None:
    """`01` as `1`, and `3.10` as it stands; None for `?` and `-`."""
    label = tidy(tag or "")[:MAX_NAME_LENGTH]
    if has_no_value(label):
        return None
    # In "?.4" the 4 is a board, and no round.
    parts = list(takewhile(lambda part: part.strip("?-"), _ROUND_WORD.sub("", label).split(".")))
    if all(part.isdecimal() for part in parts):
        label = ".".join(str(int(part)) for part in parts)
    return None if label in ("", "0") else label


def round_of_page(event_name: str | None) -> str | None:
    """The round that a broadcast's page is named after."""
    page = _BROADCAST_PAGE.fullmatch(event_name or "")
    return round_label(page[1]) if page else None
