"""Prize categories: under a rating, or born since a year."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, select

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.rating.units import shown
from ledger.store.bulk import read_rows
from ledger.store.lists import list_on, publications, published_list
from ledger.store.models import Player
from ledger.store.pools import PoolView


@dataclass(frozen=True)
class Category:
    under: int | None = None
    on_list: str | None = None  # the period whose list `under` is read from
    born_since: int | None = None

    def __bool__(self) -> bool:
        return self != Category()

    def added_to(self, title: str) -> str:
        """A table's title, with the category after it."""
        if self.under is not None:
            code = "reports.under_on_list" if self.on_list else "reports.under"
            title = Message(code, title=title, rating=self.under, period=self.on_list)
        if self.born_since:
            title = Message("reports.born_since", title=title, year=self.born_since)
        return title

    def members(
        self, connection: Connection, pool: PoolView, ratings: Mapping[int, int | None]
    ) -> tuple[set[int], list[str]]:
        """Those of `ratings` (in whole points) who qualify, and notes on who cannot be judged."""
        if self.on_list and self.under is None:
            raise LedgerError("reports.list_without_under")
        members = set(ratings)
        notes: list[str] = []
        if self.under is not None:
            known = _ratings_listed(connection, pool, self.on_list) if self.on_list else ratings
            if unknown := sum(known.get(player) is None for player in members):
                code = "reports.left_out_unlisted" if self.on_list else "reports.left_out_unrated"
                notes.append(Message(code, count=unknown))
            members = {p for p in members if (r := known.get(p)) is not None and r < self.under}
        if self.born_since is not None:
            query = select(Player.id, Player.born).where(Player.born.is_not(None))
            born = dict(read_rows(connection, query))
            if unknown := len(members - born.keys()):
                notes.append(Message("reports.left_out_ageless", count=unknown))
            members = {p for p in members & born.keys() if born[p] >= self.born_since}
        return members, notes


def _ratings_listed(connection: Connection, pool: PoolView, label: str) -> dict[int, int]:
    """As published if it was, since that is the list that the entrants saw."""
    period = pool.calendar.parse(label)
    if published := publications(connection, pool).get(period):
        listed = {line.player_id: line.rating for line in published_list(connection, published.id)}
        query = select(Player.id, Player.merged_into).where(Player.merged_into.is_not(None))
        merged = dict(read_rows(connection, query))
        # The list may know somebody only as a duplicate that has since been merged into them.
        for duplicate in sorted(merged.keys() & listed.keys()):
            kept = duplicate
            while kept in merged:
                kept = merged[kept]
            listed.setdefault(kept, listed[duplicate])
    else:
        listed = list_on(connection, pool, pool.calendar.end(period)).ratings
    return {player: shown(rating) for player, rating in listed.items()}
