"""The options that every action has, and what it reports back."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from ledger.core.errors import LedgerError
from ledger.core.messages import Message


class ActionOptions(TypedDict, total=False):
    reason: str | None  # kept in the journal
    dry_run: bool  # work it all out and change nothing
    yes: bool  # agree beforehand to changing earlier ratings
    agreed: str | None  # agree to one preview only: its `Receipt.fingerprint`
    token: str | None  # an action that bears a token already used is not done again
    actor: str | None  # who acted


class Move(NamedTuple):
    """One player's current rating before and after an action; None for no rating."""

    player_id: int
    player: str
    pool: str
    before: float | None
    after: float | None
    opening: float | None = None  # of a newcomer

    @property
    def start(self) -> float | None:
        return self.opening if self.before is None else self.before

    @property
    def change(self) -> float | None:
        return (
            None if self.start is None or self.after is None else round(self.after - self.start, 2)
        )


class ListLine(NamedTuple):
    """Of a list that is being published."""

    rank: int
    player: str
    rating: float
    games: int


@dataclass
class Receipt:
    """What an action did or, in a preview, would do."""

    summary: Message
    details: list[Message] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)  # the largest first
    lists: list[Message] = field(default_factory=list)  # published lists that now differ, in words
    counts: dict[str, int] = field(default_factory=dict)
    rewrites_past: bool = False
    source: str | None = None  # the known source that an imported file was taken for
    listing: list[ListLine] = field(default_factory=list)
    link: str | None = None  # an officer's or the members'; the journal never holds it
    entry: int | None = None  # its number in the journal; None if nothing was written

    @property
    def reaches_others(self) -> bool:
        """Whether it moves a published list, or a player whom its summary does not name."""
        moved = {move.player_id for move in self.moves}
        return bool(self.lists or moved - self.summary.mentions())

    @property
    def fingerprint(self) -> str:
        effect = self.summary, self.details, self.moves, self.lists, self.listing
        return hashlib.sha256(repr(effect).encode()).hexdigest()[:32]


class NeedsConsent(LedgerError):
    """The action would change earlier ratings. `preview` shows how."""

    def __init__(self, preview: Receipt) -> None:
        super().__init__("core.needs_consent" if preview.rewrites_past else "core.needs_agreement")
        self.preview = preview
