"""When somebody belongs to the club, to which groups, and under what public name."""

from collections.abc import Collection, Iterable
from datetime import date

from sqlalchemy import ColumnElement, select

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import name_key
from ledger.formats.values.people import checked_name
from ledger.journal.change import Change
from ledger.requests.players import PlayerDetails
from ledger.store.models import Game, GroupMember, Player


def _has_games(change: Change) -> bool:
    return change.connection.scalar(select(Game.id).limit(1)) is not None


def welcome(change: Change, players: Collection[int], day: date = date.max) -> None:
    """Newcomers stay off the lists of days before they were added."""
    if _has_games(change):
        change.update(Player, players, added_on=min(day, date.today()))


def set_guest(change: Change, player: int, guest: bool) -> Message:
    """From today, so that past lists stay as they were."""
    was = change.rows(Player, Player.id == player)
    day = date.today() if _has_games(change) else None
    if guest and not was["guest"][0]:
        change.update(Player, [player], guest=True, guest_since=day)
    elif not guest and was["guest"][0]:
        joined = was["joined"][0] if was["guest_since"][0] else day
        change.update(Player, [player], guest=False, guest_since=None, joined=joined)
    return Message("players.edit_guest" if guest else "players.edit_member")


def set_membership(change: Change, player: int, details: PlayerDetails) -> list[Message]:
    """Returns what was set, for the summary."""
    changed = []
    for column, given in (("joined", details.joined), ("left_on", details.left)):
        if given is not None:
            change.update(Player, [player], **{column: given or None})
            changed.append(Message(f"players.edit_{column}", day=given or Message("players.none")))
    now = change.rows(Player, Player.id == player)
    if changed and (now["joined"][0] or date.min) > (now["left_on"][0] or date.max):
        raise LedgerError("players.left_first", left=now["left_on"][0], joined=now["joined"][0])
    if details.public_name is not None:
        change.update(Player, [player], public_name=checked_name(details.public_name) or None)
        changed.append(Message("players.edit_public_name"))
    if details.groups:
        add_to_groups(change, [player], details.groups)
        changed.append(Message("players.edit_groups", groups=list(details.groups)))
    return changed


def add_to_groups(change: Change, players: Collection[int], groups: Iterable[str]) -> None:
    for name in filter(None, map(checked_name, groups)):
        stored = change.rows(GroupMember, _named(change, name))
        name = next(iter(stored["name"]), name)
        new = sorted(set(players) - set(stored["player_id"]))
        change.insert_rows(GroupMember, [{"player_id": player, "name": name} for player in new])


def drop_from_group(change: Change, player: int, name: str) -> None:
    if not (rows := change.ids(GroupMember, GroupMember.player_id == player, _named(change, name))):
        raise LedgerError("players.not_in_group", player=player, group=name)
    change.delete(GroupMember, rows)


def merge_membership(change: Change, duplicate: int, kept: int) -> None:
    """One person was a member whenever either of the two was."""
    gone, stays = (change.rows(Player, Player.id == each) for each in (duplicate, kept))

    def both(column: str) -> list[date]:
        return [*gone[column], *stays[column]]

    added = None if None in both("added_on") else min(both("added_on"))
    joined = min(filter(None, both("joined")), default=None)
    public_name = stays["public_name"][0] or gone["public_name"][0]
    change.update(Player, [kept], added_on=added, joined=joined, public_name=public_name)
    theirs = change.rows(GroupMember, GroupMember.player_id == duplicate)
    change.delete(GroupMember, theirs["id"])
    add_to_groups(change, [kept], theirs["name"])


def _named(change: Change, name: str) -> ColumnElement[bool]:
    known = change.connection.scalars(select(GroupMember.name).distinct())
    return GroupMember.name.in_([each for each in known if name_key(each) == name_key(name)])
