"""Prize categories: under a rating, born since a year, or in a group."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, select

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import name_key
from ledger.store.bulk import read_rows
from ledger.store.lists import ratings_listed
from ledger.store.models import GroupMember, Player
from ledger.store.pools import PoolView


@dataclass(frozen=True)
class Category:
    under: int | None = None
    on_list: str | None = None  # the period whose list `under` is read from
    born_since: int | None = None
    group: str | None = None

    def __bool__(self) -> bool:
        return self != Category()

    def added_to(self, title: str) -> str:
        """A table's title, with the category after it."""
        if self.under is not None:
            code = "reports.under_on_list" if self.on_list else "reports.under"
            title = Message(code, title=title, rating=self.under, period=self.on_list)
        if self.born_since:
            title = Message("reports.born_since", title=title, year=self.born_since)
        return Message("reports.in_group", title=title, group=self.group) if self.group else title

    def members(
        self, connection: Connection, pool: PoolView, ratings: Mapping[int, int | None]
    ) -> tuple[set[int], list[str]]:
        """Those of `ratings` (in whole points) who qualify, and notes on who cannot be judged."""
        if self.on_list and self.under is None:
            raise LedgerError("reports.list_without_under")
        members = set(ratings) & _in_group(connection, self.group) if self.group else set(ratings)
        notes: list[str] = []
        if self.under is not None:
            known = (
                ratings_listed(connection, pool, pool.calendar.parse(self.on_list))
                if self.on_list
                else ratings
            )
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


def _in_group(connection: Connection, name: str) -> set[int]:
    rows = read_rows(connection, select(GroupMember.player_id, GroupMember.name))
    groups = sorted({group for _, group in rows})
    if not (named := {group for group in groups if name_key(group) == name_key(name)}):
        raise LedgerError(
            "reports.no_group" if groups else "reports.no_groups", name=name, groups=groups
        )
    return {player for player, group in rows if group in named}
