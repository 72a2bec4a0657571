"""Publishing a list."""

from datetime import date

from ledger.core.errors import LedgerError
from ledger.core.messages import Mention, Message
from ledger.core.receipt import ListLine
from ledger.journal.change import Change
from ledger.rating.units import POINT
from ledger.requests.club import Publish
from ledger.store.lists import (
    Listed,
    period_list,
    publications,
    published_list,
    ranked,
)
from ledger.store.models import Publication, PublishedRating
from ledger.store.pools import today


def publish(change: Change, request: Publish) -> None:
    connection, pool = change.connection, change.pool
    period = pool.calendar.parse(request.period)
    label, last_day = pool.calendar.label(period), pool.calendar.end(period)
    if period > max(date.today(), today(connection, pool) or date.min):
        raise LedgerError("pools.not_begun", label=label)
    lines, names = ranked(
        connection, pool, period_list(connection, pool, period).positions, last_day
    )
    if not lines:
        raise LedgerError("pools.empty_list", label=label)
    earlier = publications(connection, pool).get(period)
    applies_from = request.applies_from or (earlier and earlier.applies_from)
    if earlier:
        old = published_list(connection, earlier.id)
        if old == lines and applies_from == earlier.applies_from:
            change.summary = Message("pools.list_stands", label=label)
            return
        change.details.append(
            Message("pools.list_changes", revision=earlier.revision, changes=_changes(old, lines))
        )
    if not any(line.period_games for line in lines):
        change.notes.append(Message("pools.no_games", label=label))
    if is_early := last_day > date.today():
        change.details.append(Message("pools.not_over", label=label, day=last_day))
    # Whoever can be asked sees the list first. A script need only agree to an early one.
    change.needs_consent = is_early or request.yes is False
    change.listing = [
        ListLine(e.rank, names[e.player_id], e.rating / POINT, e.games) for e in lines
    ]
    revision = earlier.revision + 1 if earlier else 1
    publication = change.insert(
        Publication,
        pool_id=pool.id,
        period=period,
        last_day=last_day,
        revision=revision,
        entry_id=change.entry_id,
        applies_from=applies_from,
    )
    columns = dict(zip(Listed._fields, zip(*lines, strict=True), strict=True))
    change.insert_columns(
        PublishedRating, columns | {"publication_id": (publication,) * len(lines)}
    )
    change.summary = Message("pools.published", label=label, revision=revision, count=len(lines))
    change.counts.update(revision=revision, players=len(lines))


def _changes(old: list[Listed], new: list[Listed]) -> list[Message]:
    before, after = ({line.player_id: line for line in lines} for lines in (old, new))
    phrases = []
    for player in after | before:
        was, now = before.get(player), after.get(player)
        if was is None or now is None:
            phrases.append(
                Message("pools.line_added" if now else "pools.line_removed", player=Mention(player))
            )
        elif was.rating != now.rating:
            phrases.append(
                Message(
                    "pools.line_rating",
                    player=Mention(player),
                    was=was.rating / POINT,
                    now=now.rating / POINT,
                )
            )
        elif was.games != now.games:
            phrases.append(
                Message("pools.line_games", player=Mention(player), was=was.games, now=now.games)
            )
    return phrases or [Message("pools.other_columns")]
