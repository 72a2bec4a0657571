"""What has to be rated again."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date

from ledger.core.extras import other_players
from ledger.core.outcome import Status
from ledger.store.bulk import Columns

# What is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]
# By player, day of rating and game: the change of rating.
Prices = Counter[tuple[int, date, int]]


@dataclass
class Stale:
    """How much of a pool's derived rows an action has put out of date."""

    since: date = date.max
    players: set[int] = field(default_factory=set)  # those whose own facts changed
    everybody: bool = False
    # The games just added, while no others have changed. It saves reading them back.
    added_games: Columns | None = None
    games: list[Columns] = field(default_factory=list)  # all that changed, before and after
    others: list[tuple[date, Sequence[int]]] = field(default_factory=list)  # whose, and from when
    old_prices: Prices = field(default_factory=Counter)  # of the games that were edited or deleted
    new_games: list[Sequence[int]] = field(default_factory=list)

    def own_until(self, day: date) -> set[int]:
        """The players with a changed fact of their own that counts by `day`."""
        own = {player for first, players in self.others if first <= day for player in players}
        for rows in self.games:
            columns = (
                rows[name] for name in ("played_on", "outcome", "extras", "white_id", "black_id")
            )
            for played_on, outcome, extras, *sides in zip(*columns, strict=True):
                if outcome.status is Status.PLAYED and played_on <= day:
                    own.update(sides, other_players([extras]))
        return own
