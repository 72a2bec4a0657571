"""What an import makes besides games. It goes with the import, unless something else uses it."""

from collections.abc import Collection, Mapping

from sqlalchemy import func, select

from ledger.journal.change import Change, EditKind
from ledger.journal.edits import past_edits, references, seat_column
from ledger.store.bulk import among, read_columns, read_rows
from ledger.store.models import (
    Edit,
    Entrant,
    Event,
    Fact,
    Game,
    Import,
    OutsideId,
    Player,
    Spelling,
)

BY_PRODUCTS: tuple[type[Fact], ...] = Entrant, Event, OutsideId, Spelling, Player


def clear_by_products(change: Change, undone: Mapping[int, int], by_hand: Collection[int]) -> None:
    """`undone` leads from each undone import, or return of one, to the entry that read the file.

    Whatever the entries `by_hand` have edited stays.
    """
    connection = change.connection
    made: dict[type[Fact], dict[int, int]] = {model: {} for model in BY_PRODUCTS}
    for edit in past_edits(connection, among(Edit.entry_id, undone), Edit.kind == EditKind.INSERT):
        if edit.model in made:
            made[edit.model] |= dict.fromkeys(edit.ids, undone[edit.entry])
    for edit in past_edits(connection, among(Edit.entry_id, by_hand), Edit.kind == EditKind.UPDATE):
        for row in edit.ids if edit.model in made else ():
            made[edit.model].pop(row, None)

    for model in (Entrant, OutsideId):
        change.delete(model, _unconfirmed(change, model, made[model]))
    change.delete(Event, _unused(change, Event, made[Event]))
    spellings = _unused(change, Spelling, made[Spelling])
    players = _unused(change, Player, made[Player], going=spellings)
    needed = select(Spelling.id).join(Player)
    needed = needed.where(
        among(Spelling.id, spellings),
        ~among(Spelling.player_id, players),
        (Spelling.text == Player.name) | Spelling.text.is_(None),
    )
    change.delete(Spelling, spellings.difference(connection.scalars(needed)))
    change.delete(Player, players)


def _unconfirmed(
    change: Change, model: type[Entrant | OutsideId], made: Mapping[int, int]
) -> list[int]:
    """A later file that says the same writes nothing, so the player's games from one keep a row."""
    rows = change.rows(model, among(model.id, made))
    events = [Game.event_id] if model is Entrant else []
    latest: dict[tuple[int, ...], int] = {}
    for side in (Game.white_id, Game.black_id):
        query = select(func.max(Import.entry_id), side, *events).join_from(Game, Import)
        query = query.where(among(side, set(rows["player_id"]))).group_by(side, *events)
        for row in read_rows(change.connection, query):
            latest[row[1:]] = max(row[0], latest.get(row[1:], 0))
    keys = zip(rows["player_id"], *(rows[column.key] for column in events), strict=True)
    return [n for n, key in zip(rows["id"], keys, strict=True) if latest.get(key, 0) < made[n]]


def _unused(
    change: Change, model: type[Fact], ids: Collection[int], going: Collection[int] = ()
) -> set[int]:
    """Those to which nothing refers, but for the spellings that are `going`."""
    unused = set(ids)
    for child, column in references(model):
        query = select(column).distinct().where(among(column, unused))
        if child is Spelling:
            query = query.where(~among(Spelling.id, going))
        unused.difference_update(read_columns(change.connection, query)[0])
    if (seated := seat_column(model)) is not None:
        query = select(seated).distinct().where(among(seated, unused))
        unused.difference_update(change.connection.scalars(query))
    return unused
