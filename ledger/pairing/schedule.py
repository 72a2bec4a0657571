"""An event's rounds as they stand."""

from ledger.core.errors import LedgerError
from ledger.core.outcome import Outcome, System
from ledger.tournament.event import Event
from ledger.tournament.rounds import name_of_round, schedule_of


class Rounds:
    def __init__(self, event: Event) -> None:
        self._event, schedule = event, schedule_of(event.pairings)
        # By each round's name, the positions of its pairings in the event.
        self.positions: dict[str, list[int]] = {name: [] for name in schedule.names}
        for at, number in enumerate(schedule.numbers):
            self.positions[schedule.names[number - 1]].append(at)

    @property
    def names(self) -> list[str]:
        return list(self.positions)

    @property
    def unfinished(self) -> list[str]:
        pairings = self._event.pairings
        return [
            name
            for name, positions in self.positions.items()
            if any(pairings[at].outcome is Outcome.PENDING for at in positions)
        ]

    @property
    def next_number(self) -> int:
        return 1 + max([len(self.names), *(int(name) for name in self.names if name.isdecimal())])

    def find(self, label: str | None) -> str:
        """By default the one being played: the latest, unless all were paired at the start."""
        if not self.names:
            raise LedgerError("pairing.no_rounds")
        if not label:
            is_fixed = self._event.system is System.ROUND_ROBIN
            return self.unfinished[0] if is_fixed and self.unfinished else self.names[-1]
        for name in self.names:
            if name.casefold() == name_of_round(label[:200]).casefold():
                return name
        raise LedgerError("pairing.no_such_round", round=label[:40], rounds=self.names)
