"""Publishing a list."""

from datetime import date

from ledger.core.errors import LedgerError
from ledger.core.phrases import counted, mention, some_of
from ledger.journal.change import Change
from ledger.rating.units import POINT
from ledger.store.lists import (
    Listed,
    period_list,
    publications,
    published_list,
)
from ledger.store.models import Publication, PublishedRating
from ledger.store.pools import PoolView, today


def publish(change: Change, pool: PoolView, label: str) -> None:
    connection = change.connection
    period = pool.calendar.parse(label)
    label, last_day = pool.calendar.label(period), pool.calendar.end(period)
    if period > max(date.today(), today(connection, pool) or date.min):
        raise LedgerError(f"{label} has not begun, so there is no list to publish yet.")
    lines, _ = period_list(connection, pool, period)
    if not lines:
        raise LedgerError(f"Nobody had a rating at the end of {label}, so there is no list.")
    earlier = publications(connection, pool).get(period)
    if earlier:
        old = published_list(connection, earlier.id)
        if old == lines:
            change.summary = f"The list for {label} stands as published; nothing has changed."
            return
        change.details.append(f"Changed since revision {earlier.revision}: {_changes(old, lines)}.")
    if not any(line.period_games for line in lines):
        change.notes.append(f"No game of a listed player was rated in {label}.")
    revision = earlier.revision + 1 if earlier else 1
    publication = change.insert(
        Publication,
        pool_id=pool.id,
        period=period,
        last_day=last_day,
        revision=revision,
        entry_id=change.entry_id,
    )
    columns = dict(zip(Listed._fields, zip(*lines, strict=True), strict=True))
    change.insert_columns(
        PublishedRating, columns | {"publication_id": (publication,) * len(lines)}
    )
    players = counted(len(lines), "player")
    change.summary = f"Published the list for {label}, revision {revision}: {players}."
    change.counts.update(revision=revision, players=len(lines))


def _changes(old: list[Listed], new: list[Listed]) -> str:
    before, after = ({line.player_id: line for line in lines} for lines in (old, new))
    phrases = []
    for player in after | before:
        was, now = before.get(player), after.get(player)
        if was is None or now is None:
            phrases.append(f"{mention(player)} {'added' if now else 'removed'}")
        elif was.rating != now.rating:
            phrases.append(
                f"{mention(player)} {was.rating / POINT:.2f} to {now.rating / POINT:.2f}"
            )
        elif was.games != now.games:
            phrases.append(f"{mention(player)} {was.games} to {now.games} games")
    return some_of(phrases, 100, "; ") or "no rating, only other columns"
