"""One action, one transaction, one journal entry."""

import math
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime

from sqlalchemy import Connection, delete, func, insert, select, update

from ledger.core.errors import LedgerError
from ledger.core.language import current
from ledger.core.messages import Mention, Message
from ledger.core.names import tidy
from ledger.core.receipt import ActionOptions, Move, NeedsConsent, Receipt
from ledger.derived.differences import apply_difference
from ledger.derived.rerate import Effect, rerate, span_differences
from ledger.derived.stale import Progress
from ledger.journal.change import Change
from ledger.journal.list_moves import record_list_moves
from ledger.journal.repricings import RepricingRecorder
from ledger.rating.fide import SHORT_EVENT
from ledger.rating.periods import Calendar
from ledger.rating.rules import ELO, Rules
from ledger.rating.settings import settings_of
from ledger.rating.units import exact
from ledger.store import models
from ledger.store.bulk import among, read_rows, write_rows
from ledger.store.database import CreatedMeanwhile, Database
from ledger.store.models import Adjustment, Entry, Event, Rating, Snapshot
from ledger.store.plain import to_json
from ledger.store.pools import PoolView, all_pools
from ledger.store.shown_names import player_names

MAX_REASON_LENGTH = 2000


@dataclass(frozen=True)
class NewLedger:
    """What a ledger starts with, should the action have to create it."""

    name: str | None = None
    pool: str = "standard"
    rules: Rules = ELO
    calendar: Calendar = Calendar.MONTHLY


def perform(
    database: Database,
    action: str,
    work: Callable[[Change], None],
    options: ActionOptions,
    progress: Progress,
    new_ledger: NewLedger | None = None,
) -> Receipt:
    """Run `work`, bring the ratings up to date, and keep it all or none of it."""
    reason = tidy(options.get("reason") or "") or None
    if reason and len(reason) > MAX_REASON_LENGTH:
        raise LedgerError("journal.long_reason", most=MAX_REASON_LENGTH)
    try:
        with database.writing(create=new_ledger is not None) as (connection, is_new):
            token = options.get("token")
            if token and (done := connection.scalar(select(Entry.id).where(Entry.token == token))):
                return Receipt(Message("journal.done_already", done=done))
            if is_new and new_ledger:
                _found(connection, new_ledger)
            change = _begin(connection, action, reason, options, progress)
            work(change)
            receipt = _settle(change)
            # A preview has no entry to show whether there is anything to agree to.
            receipt.counts["edits"] = change.edit_count + change.always_kept
            if options.get("dry_run"):
                return receipt
            if (agreed := options.get("agreed")) and agreed != receipt.fingerprint:
                raise NeedsConsent(receipt)
            if not (change.edit_count or is_new or change.always_kept):
                return receipt
            if (receipt.rewrites_past or change.needs_consent) and not (
                agreed or options.get("yes")
            ):
                raise NeedsConsent(receipt)
            _finish(change, len(receipt.moves))
    except CreatedMeanwhile:
        return perform(database, action, work, options, progress)
    receipt.entry = change.entry_id
    if is_new:
        receipt.details.append(Message("journal.created", name=database.name))
    return receipt


def _found(connection: Connection, new_ledger: NewLedger) -> None:
    """These rows stay out of the journal, as no undo may take them away."""
    language = None if current().code == "en" else current().code
    for model, row in (
        (models.Club, (1, new_ledger.name, secrets.token_hex(16), None, None, language)),
        (models.Pool, (1, new_ledger.pool, new_ledger.calendar)),
        (models.RuleChange, (1, 1, None, to_json(settings_of(new_ledger.rules)))),
    ):
        write_rows(connection, model.__table__, [row])
        write_rows(connection, models.Counter.__table__, [(model.__tablename__, 1)])


def _begin(
    connection: Connection,
    action: str,
    reason: str | None,
    options: ActionOptions,
    progress: Progress,
) -> Change:
    entry_id = (connection.scalar(select(func.max(Entry.id))) or 0) + 1
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    values: dict[str, object] = {"at": now, "action": action, "reason": reason}
    values |= {"token": options.get("token"), "actor": tidy(options.get("actor") or "") or None}
    change = Change(connection, entry_id, progress)
    values |= {"summary": change.summary.to_json(), "players_moved": 0}
    connection.execute(insert(Entry).values(id=entry_id, **values))
    return change


def _finish(change: Change, players_moved: int) -> None:
    change.save_counters()
    change.connection.execute(
        update(Entry)
        .where(Entry.id == change.entry_id)
        .values(summary=change.summary.to_json(), undoes=change.undoes, players_moved=players_moved)
    )
    change.connection.commit()


def _settle(change: Change) -> Receipt:
    connection = change.connection
    refresh_event_spans(change)
    pools = all_pools(connection) if change.stale else []
    for gone in change.stale.keys() - {pool.id for pool in pools}:
        for derived in (models.Rating, models.Snapshot, models.Shift, models.Period):
            connection.execute(delete(derived).where(derived.pool_id == gone))
    effects, lists = [], []
    for pool in pools:
        if pool.id in change.stale:
            _reach_back_to_adjustments(change, pool)
            recorder = RepricingRecorder(connection, pool, stale := change.stale[pool.id])
            effect = rerate(connection, pool, stale, change.progress, recorder.before_rewriting)
            if pool.id in change.former_ratings:
                _compare_with(change.former_ratings[pool.id], effect)
            lists += record_list_moves(change, pool, effect)
            effects.append((pool, effect))
            _judge(change, effect)
            recorder.record(change.entry_id, effect, is_correction=change.rewrites_past)
    for remark in change.after_rating:
        remark()

    texts = [change.summary, *change.details]
    people = set[int]().union(*(text.mentions() for text in texts), *(e.moves for _, e in effects))
    names = change.former_names | player_names(connection, people)
    moves = [move for pool, effect in effects for move in _moves(change, pool, effect, names)]
    moves.sort(
        key=lambda move: (-abs(math.inf if move.change is None else move.change), move.player_id)
    )
    summary, *details = (text.naming(names) for text in texts)
    counts = dict(change.counts)
    return Receipt(
        summary,
        details,
        change.notes,
        moves,
        lists,
        counts,
        change.rewrites_past,
        change.source,
        change.listing,
    )


def _moves(change: Change, pool: PoolView, effect: Effect, names: dict[int, str]) -> list[Move]:
    newcomers = [player for player, (before, _) in effect.moves.items() if before is None]
    query = select(Rating.player_id, Rating.opening).where(Rating.pool_id == pool.id)
    openings = dict(read_rows(change.connection, query.where(among(Rating.player_id, newcomers))))
    return [
        Move(
            player,
            names.get(player, f"#{player}"),
            pool.name,
            *map(exact, (*move, openings.get(player))),
        )
        for player, move in effect.moves.items()
    ]


def _reach_back_to_adjustments(change: Change, pool: PoolView) -> None:
    """An adjustment ahead of a player's first game builds on the rating that its file reports."""
    adjusted = set(change.connection.scalars(select(Adjustment.player_id)))
    if players := adjusted & change.stale[pool.id].players:
        query = select(func.min(Snapshot.period)).where(
            among(Snapshot.player_id, players),
            Snapshot.pool_id + 0 == pool.id,  # keeps SQLite to the index by player
            Snapshot.last_played.is_(None),
        )
        change.mark_stale(pool.id, change.connection.scalar(query))


def _compare_with(former: dict[int, int | None], effect: Effect) -> None:
    """Rebuilt from nothing, everybody would seem to have moved."""
    rebuilt = {player: after for player, (_, after) in effect.moves.items()}
    moves = {p: (former.get(p), rebuilt.get(p)) for p in former.keys() | rebuilt.keys()}
    effect.moves = {player: move for player, move in moves.items() if move[0] != move[1]}


def _judge(change: Change, effect: Effect) -> None:
    """Decide whether what was done, whatever its intent, has rewritten the past."""
    if effect.reopened and not change.rewrites_past:
        change.rewrites_past = True
        reopened = [Mention(player) for player in sorted(effect.reopened)]
        change.details.append(Message("journal.reopened", reopened=reopened))
    if change.rewrites_past_if_ratings_move and effect.moves:
        change.rewrites_past = True


def refresh_event_spans(change: Change) -> None:
    if not change.stale_events:
        return
    difference = span_differences(change.connection, change.stale_events)
    apply_difference(change.connection, difference)
    change.stale_events.clear()
    # Under FIDE's rules, a short event's dates decide the month in which its games are rated.
    old = {row[0]: row[1:3] for row in difference.wrong}
    earliest: dict[int, date] = {}
    for event, first, last, _ in difference.missing:
        spans = [span for span in (old.get(event), (first, last)) if span and span[0]]
        if len(set(spans)) == 2 and any(end - start <= SHORT_EVENT for start, end in spans):
            earliest[event] = min(start for start, _ in spans)
    pools = all_pools(change.connection) if earliest else []
    if deferring := [pool.id for pool in pools if pool.timeline.reach]:
        query = select(Event.id, Event.pool_id).where(among(Event.id, earliest))
        for event, pool_id in change.connection.execute(query).all():
            if pool_id in deferring:
                change.mark_stale(pool_id, earliest[event])
