"""Notes that apply to many rows."""

from collections import defaultdict

from ledger.core.messages import Message


class RowNotes:
    """Collects places, and gives one message for each kind of note however many rows have it."""

    def __init__(self) -> None:
        self._places: defaultdict[Message, list[str]] = defaultdict(list)

    def add(self, place: str, note: Message) -> None:
        self._places[note].append(place)

    def messages(self) -> list[Message]:
        return [
            Message("files.at_rows", place=first, note=note, others=others)
            if others
            else Message("core.at", place=first, problem=note)
            for note, (first, *others) in self._places.items()
        ]
