"""One action's edits to the facts. Each is recorded so that it can be reversed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    func,
    literal_column,
    select,
    update,
)

from ledger.core.extras import other_players
from ledger.core.messages import Message
from ledger.core.receipt import ListLine
from ledger.derived.stale import Progress, Stale
from ledger.rating.fide import SHORT_EVENT
from ledger.store import models
from ledger.store.bulk import (
    Columns,
    among,
    batches,
    read_columns,
    read_rows,
    write_columns,
    write_rows,
)
from ledger.store.models import Counter, Edit, Fact
from ledger.store.plain import to_json
from ledger.store.pools import PoolView, all_pools, find_pool
from ledger.store.runs import id_runs
from ledger.store.seats import index_seats, seat_rows
from ledger.store.states import game_prices


class EditKind(StrEnum):
    INSERT = "insert"
    UPDATE = "update"
    DELETE = "delete"


class Change:
    def __init__(self, connection: Connection, entry_id: int, progress: Progress) -> None:
        self.connection = connection
        self.entry_id = entry_id
        self.progress = progress
        self.pool_name: str | None = None  # as the organiser gave it
        self.summary = Message("journal.no_change")
        self.details: list[Message] = []
        self.notes: list[Message] = []
        self.counts: dict[str, int] = defaultdict(int)
        self.source: str | None = None  # the known source that a file was taken for
        self.rewrites_past = False
        self.rewrites_past_if_ratings_move = False
        self.needs_consent = False  # though no rating changes
        self.listing: list[ListLine] = []
        self.undoes: int | None = None
        self.always_kept = False  # worth an entry though no fact changes
        self.after_rating: list[Callable[[], None]] = []
        self.former_names: dict[int, str] = {}
        # By pool and player, where the stored ratings are thrown away rather than mended.
        self.former_ratings: dict[int, dict[int, int | None]] = {}

        self.stale: dict[int, Stale] = defaultdict(Stale)
        self.stale_events: set[int] = set()
        self.edit_count = 0
        self._last_ids = defaultdict(int, read_rows(connection, select(Counter.__table__)))

    @cached_property
    def pool(self) -> PoolView:
        """As it was when the action began."""
        return find_pool(self.connection, self.pool_name)

    def new_ids(self, model: type[Fact], count: int = 1) -> range:
        first = self._last_ids[model.__tablename__] + 1
        self._last_ids[model.__tablename__] += count
        return range(first, first + count)

    def save_counters(self) -> None:
        self.connection.execute(delete(Counter))
        write_rows(self.connection, Counter.__table__, sorted(self._last_ids.items()))

    def insert(self, model: type[Fact], **values: Any) -> int:
        return self.insert_columns(model, {name: [value] for name, value in values.items()})[0]

    def insert_rows(self, model: type[Fact], rows: Sequence[dict[str, Any]]) -> Sequence[int]:
        if not rows:
            return []
        return self.insert_columns(model, {name: [row[name] for row in rows] for name in rows[0]})

    def insert_columns(self, model: type[Fact], columns: Columns) -> Sequence[int]:
        """Rows get new IDs unless they bring their own, which must then be in rising order."""
        is_new = self.undoes is None
        ids = columns.get("id") or self.new_ids(model, len(next(iter(columns.values()))))
        if ids:
            columns = {"id": ids, **columns}
            write_columns(self.connection, model.__table__, columns)
            self._record(model, EditKind.INSERT, ids, None)
            extras: Sequence[Any] = columns.get("extras", ())
            seats = seat_rows(zip(ids, extras, strict=True)) if any(extras) else []
            write_rows(self.connection, models.Seat.__table__, seats)
            self._notice(model, columns, [player for _, player, _ in seats])
            if model is models.Game and is_new:
                self.stale[columns["pool_id"][0]].new_games.append(ids)
            if model is models.Game and len(pools := set(columns["pool_id"])) == 1:
                self.stale[pools.pop()].added_games = columns
        return ids

    def update(self, model: type[Fact], ids: Collection[int], **values: Any) -> None:
        """Give all these rows the same values."""
        self.update_columns(model, sorted(ids), {k: [v] * len(ids) for k, v in values.items()})

    def update_columns(self, model: type[Fact], ids: Sequence[int], columns: Columns) -> None:
        """Give each row its own values. `ids` are in rising order."""
        table = model.__table__
        for positions in batches(range(len(ids))):
            part = slice(positions[0], positions[-1] + 1)
            before = self.rows(model, among(model.id, ids[part]))
            after = {name: list(values[part]) for name, values in columns.items()}
            after = {name: values for name, values in after.items() if values != before[name]}
            if not after:
                continue
            self._keep_prices(model, before)
            keys = ["row_id", *after]
            self.connection.execute(
                update(table).where(table.c.id == bindparam("row_id")),
                [
                    dict(zip(keys, row, strict=True))
                    for row in zip(ids[part], *after.values(), strict=True)
                ],
            )
            self._record(model, EditKind.UPDATE, ids[part], {name: before[name] for name in after})
            if model is models.Game:
                stale = among(models.GameChange.game_id, ids[part])
                self.connection.execute(delete(models.GameChange).where(stale))
            if "extras" in after:
                index_seats(self.connection, ids[part])
            if model is models.Opening:
                # Even a file's rating, once it changes hands, can bear on games that have not.
                self._notice_openings(before)
                self._notice_openings(before | after)
            elif model is not models.Player or after.keys() & {"born", "born_after"}:
                self._notice(model, before)
                self._notice(model, before | after)

    def delete(self, model: type[Fact], ids: Collection[int]) -> None:
        for part in batches(sorted(ids)):
            before = self.rows(model, among(model.id, part))
            if not before["id"]:
                continue
            self._notice(model, before)
            self._keep_prices(model, before)
            self.connection.execute(delete(model).where(among(model.id, part)))
            if model is models.Player:
                self.former_names.update(zip(before["id"], before["name"], strict=True))
            self._record(model, EditKind.DELETE, before.pop("id"), before)

    def ids(self, model: type[Fact], *conditions: ColumnElement[bool]) -> list[int]:
        query = select(model.id).where(*conditions).order_by(model.id)
        return read_columns(self.connection, query)[0]

    def rows(self, model: type[Fact], *conditions: ColumnElement[bool]) -> dict[str, list[Any]]:
        table = model.__table__
        columns = read_columns(self.connection, select(table).where(*conditions).order_by(model.id))
        return dict(zip(map(str, table.columns.keys()), columns, strict=True))

    def mark_stale(self, pool: int, day: date | None, players: Iterable[int | None] = ()) -> None:
        stale = self.stale[pool]
        stale.since = min(stale.since, day or date.max)
        stale.players.update(filter(None, players))

    def _keep_prices(self, model: type[Fact], rows: Columns) -> None:
        """Before a game's recorded changes are lost with an edit."""
        for pool in set(rows["pool_id"]) if model is models.Game else ():
            games = [n for n, its in zip(rows["id"], rows["pool_id"], strict=True) if its == pool]
            self.stale[pool].old_prices.update(game_prices(self.connection, games))

    def _record(
        self, model: type[Fact], kind: EditKind, ids: Sequence[int], before: Columns | None
    ) -> None:
        self.edit_count += 1
        described = model.__tablename__, str(kind), to_json(id_runs(ids))
        row = self.entry_id, self.edit_count, *described, before and to_json(before)
        write_rows(self.connection, Edit.__table__, [row])

    def _notice(self, model: type[Fact], rows: Columns, seated: Iterable[int] = ()) -> None:
        """Note what these rows bear on. Being done here, it is right for an undo too.

        `seated` spares reading games' extras again.
        """
        match model:
            case models.Game:
                self.stale_events.update(filter(None, rows.get("event_id", ())))
                first_day = min(filter(None, set(rows["played_on"])), default=None)
                seated = seated or other_players(rows["extras"])
                players = {*rows["white_id"], *rows["black_id"], *seated}
                for pool in set(rows["pool_id"]):
                    self.mark_stale(pool, first_day, players)
                    self.stale[pool].added_games = None
                    self.stale[pool].games.append(dict(rows))
            case models.Adjustment:
                for pool in set(rows["pool_id"]):
                    self.mark_stale(pool, min(rows["day"]), rows["player_id"])
                    self.stale[pool].others.append((min(rows["day"]), rows["player_id"]))
            case models.Opening if None in rows.get("import_id", [None]):
                # What a file reported comes and goes with that file's games, which are noticed.
                self._notice_openings(rows)
            case models.Player:
                pools = all_pools(self.connection)
                self._mark_careers(rows["id"], {p.id for p in pools if p.timeline.age_limits})
            case models.Event:
                self.stale_events.update(rows["id"])
            case models.RuleChange:
                for pool, starts in zip(rows["pool_id"], rows["starts"], strict=True):
                    self.mark_stale(pool, starts - SHORT_EVENT if starts else date.min)
                    self.stale[pool].everybody = True
            case models.Pool:
                for pool in rows["id"]:
                    self.stale[pool] = Stale(date.min, everybody=True)

    def _notice_openings(self, rows: Columns) -> None:
        for pool in set(rows["pool_id"]):
            self.mark_stale(pool, None, rows["player_id"])
            self.stale[pool].others.append((date.min, rows["player_id"]))
        self._mark_careers(rows["player_id"], set(rows["pool_id"]))

    def _mark_careers(self, players: Sequence[int], pools: Collection[int]) -> None:
        if not pools:
            return
        snapshot = models.Snapshot
        pool_id = snapshot.pool_id + literal_column("0")  # keeps SQLite to the index by player
        debuts = select(pool_id, func.min(snapshot.period)).group_by(pool_id)
        debuts = debuts.where(among(snapshot.player_id, players))
        for pool, period in self.connection.execute(debuts).all():
            if pool in pools:
                self.mark_stale(pool, period, players)
                self.stale[pool].others.append((date.min, players))
