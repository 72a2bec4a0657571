"""Remarks that apply to many rows."""

from collections.abc import Sequence

from ledger.core.phrases import some_of

_PLACES_SHOWN = 4


def a_few(items: Sequence[str]) -> str:
    """A list short enough for a note. Names hold commas, hence the semicolons."""
    return some_of(items, 5, "; ")


def left_out(what: str) -> str:
    return f"a {what} that cannot be read was left out"


class RowNotes:
    """Keeps one note for each kind of remark, however many rows earn it."""

    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._seen: dict[str, tuple[int, list[str]]] = {}

    def add(self, place: str, remark: str) -> None:
        if remark not in self._seen:
            self._seen[remark] = (len(self._notes), [])
            self._notes.append("")
        position, places = self._seen[remark]
        places.append(place)
        others = ", ".join(places[1:_PLACES_SHOWN])
        if len(places) > _PLACES_SHOWN:
            others += f" and {len(places) - _PLACES_SHOWN:,} more"
        self._notes[position] = f"{places[0]}: {remark}" + (f" (also {others})" if others else "")
