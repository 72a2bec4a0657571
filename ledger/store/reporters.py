"""Whom a member can name in a report."""

from datetime import date

from sqlalchemy import Connection, select

from ledger.core.messages import Namesake
from ledger.store.members import is_member
from ledger.store.models import Player
from ledger.store.shown_names import player_names


def members_by_name(connection: Connection) -> dict[str, int]:
    """Today's members, under the names that `connection` shows."""
    listed = is_member(date.today()), Player.merged_into.is_(None), ~Player.anonymised
    names = player_names(connection, connection.scalars(select(Player.id).where(*listed)).all())
    return {
        name.numbered if isinstance(name, Namesake) else name: player
        for player, name in names.items()
    }
