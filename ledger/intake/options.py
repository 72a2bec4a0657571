"""What the organiser has said about an import."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from ledger.core.questions import NEW, Answers


@dataclass(frozen=True)
class ImportOptions:
    source: str | None = None
    event: str | None = None
    day: date | None = None
    use_ratings: bool | None = None  # None: all but those of online sites
    established: bool = False
    answers: Answers = field(default_factory=Answers)
    skip_bad_rows: bool = False
    players: Mapping[str, str] = field(default_factory=dict)  # see `PlayerResolver`
    ask_near_names: bool = False
    guests: bool = False  # what new players are
    members_only: bool = False
    pool_was_named: bool = False

    @property
    def may_skip_known_rows(self) -> bool:
        return not (self.event or self.members_only or NEW in self.answers)
