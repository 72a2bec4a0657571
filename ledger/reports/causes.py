"""The journal entries that have moved a player, as lines of their statement."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, select

from ledger.core.messages import Mention, Message, joined
from ledger.store.bulk import among
from ledger.store.journal import games_touched
from ledger.store.models import Entry, Game
from ledger.store.pools import load_games
from ledger.store.shown_names import player_names


@dataclass
class Cause:
    """All that one entry did to one player."""

    delta: int = 0
    own: bool = False  # it was about them; otherwise it is a knock-on
    after: date = date.min  # the day of the latest game that it changed
    entry: int | None = None
    made_on: date | None = None

    def add(self, delta: int, own: bool, day: date = date.min) -> None:
        self.delta, self.own, self.after = self.delta + delta, self.own or own, max(self.after, day)


def describe_causes(
    connection: Connection, causes: Mapping[int, Cause], player: int, last_day: date
) -> Iterator[tuple[Cause, str, Message]]:
    """Each with its kind and its words. An entry and its undoing cancel out."""
    moving = {entry: cause for entry, cause in causes.items() if cause.delta}
    query = select(Entry.__table__).where(among(Entry.id, moving)).order_by(Entry.id)
    entries = {entry.id: entry for entry in connection.execute(query)} if moving else {}
    for entry in list(entries.values()):
        if entry.undoes in entries and moving[entry.undoes].delta == -moving[entry.id].delta:
            del entries[entry.undoes], entries[entry.id]
    after = date.min
    for entry in entries.values():
        cause, text = moving[entry.id], Message.from_json(entry.summary)
        cause.after = after = max(after, cause.after)  # so that they stay in the journal's order
        cause.entry, cause.made_on = entry.id, entry.at.date()
        kind = "correction" if cause.own else "knock-on"
        if cause.own and entry.action == "player adjust":
            kind = "adjustment"
        elif entry.action == "import":
            until, whose = max(last_day, cause.after), player if cause.own else None
            text = _imported(connection, entry.id, until, whose) or text
        detail = text.naming(player_names(connection, text.mentions()))
        yield cause, kind, detail
    if 0 in moving:
        yield moving[0], "correction", Message("statements.between_revisions")


def _imported(
    connection: Connection, entry: int, until: date, player: int | None
) -> Message | None:
    """The games up to a day that an import added or altered; with `player`, only theirs.

    An import's own summary is mostly about later games, and would tell a member nothing.
    """
    phrases, others = [], 0
    for kind, first, last in games_touched(connection, entry):
        code = "statements.entered_late" if kind == "insert" else "statements.corrected"
        for game in load_games(connection, Game.id.between(first, last), Game.played_on <= until):
            if player is None or player in game.players:
                white, *rest = (
                    joined([Mention(p) for p in side] or ["?"], " + ") for side in game.sides
                )
                black = joined(rest, ", ")
                phrases.append(Message(code, game=game.id, day=game.day, white=white, black=black))
            else:
                others += 1
    if not phrases:
        return None
    code = "statements.file_and_others" if others else "statements.file"
    return Message(code, games=phrases, count=others)
