"""The terms on which an action is run, and what it reports back."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from ledger.core.errors import LedgerError


class Terms(TypedDict, total=False):
    reason: str | None  # kept in the journal
    dry_run: bool  # work it all out and change nothing
    yes: bool  # agree beforehand to rewriting the past
    agreed: str | None  # agree to one preview only: its `Receipt.fingerprint`
    token: str | None  # an action that bears a token already used is not done again


class Move(NamedTuple):
    """One player's current rating before and after an action; None for no rating."""

    player_id: int
    player: str
    pool: str
    before: float | None
    after: float | None


@dataclass
class Receipt:
    """What an action did or, in a preview, would do."""

    summary: str
    details: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)  # the largest first
    lists: list[str] = field(default_factory=list)  # published lists that now differ, in words
    counts: dict[str, int] = field(default_factory=dict)
    rewrites_past: bool = False
    source: str | None = None  # the known source that an imported file was taken for
    entry: int | None = None  # its number in the journal; None if nothing was written

    @property
    def fingerprint(self) -> str:
        effect = self.summary, self.details, self.moves, self.lists
        return hashlib.sha256(repr(effect).encode()).hexdigest()[:32]


class NeedsConsent(LedgerError):
    """The action would rewrite the past. `preview` shows how."""

    def __init__(self, preview: Receipt) -> None:
        super().__init__("core.needs_consent")
        self.preview = preview
