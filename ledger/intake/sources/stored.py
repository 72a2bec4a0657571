"""A pool's sources: reading what they remember, and storing a new version."""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import select

from ledger.core.names import tidy
from ledger.intake.sources.merge import Held
from ledger.intake.sources.rows import rows_from, text_of, version_digest
from ledger.journal.change import Change
from ledger.store import models
from ledger.store.bulk import among, read_rows
from ledger.store.models import Import, RowState, SourceDay
from ledger.store.plain import to_json
from ledger.store.runs import id_runs, run_ids


class Day(NamedTuple):
    """A `SourceDay` without its rows, which are read only when they are needed."""

    id: int
    source_id: int
    day: date | None
    state: RowState
    size: int
    games: str

    @property
    def game_ids(self) -> list[int]:
        return run_ids(json.loads(self.games))


@dataclass(eq=False)
class Source:
    id: int
    pool_id: int
    name: str
    named: bool
    format: str
    undated: bool
    both_sides: bool | None
    has_rematches: bool
    entry_id: int
    size: int | None
    checksum: str | None
    notes: str | None
    days: list[Day] = field(default_factory=list)

    @cached_property
    def listed(self) -> list[Day]:
        """Its last version."""
        return [each for each in self.days if each.state is RowState.LISTED]

    @cached_property
    def row_count(self) -> int:
        return sum(each.size for each in self.listed)


class Version(NamedTuple):
    source_id: int
    file_name: str
    day: date | None  # that was given for an undated file
    digest: str


class Sources:
    """Every pool's, as they stand before one file is imported."""

    def __init__(self, change: Change) -> None:
        self._change, connection = change, change.connection
        columns = [name for name in Source.__dataclass_fields__ if name != "days"]
        query = select(*(models.Source.__table__.c[name] for name in columns))
        self.by_id = {row[0]: Source(*row) for row in sorted(read_rows(connection, query))}
        query = select(*(SourceDay.__table__.c[name] for name in Day._fields))
        for row in read_rows(connection, query.order_by(SourceDay.id)):
            self.by_id[row[1]].days.append(Day._make(row))
        self._texts: dict[int, str] = {}

    def of_pool(self, pool_id: int) -> list[Source]:
        return [each for each in self.by_id.values() if each.pool_id == pool_id]

    def named(self, pool_id: int, name: str) -> Source | None:
        found = (s for s in self.of_pool(pool_id) if s.name.casefold() == tidy(name).casefold())
        return next(found, None)

    def free_name(self, pool_id: int, file_name: str) -> str:
        taken = {each.name.casefold() for each in self.of_pool(pool_id)}
        names = (f"{file_name} ({n})" if n > 1 else file_name for n in count(1))
        return next(name for name in names if name.casefold() not in taken)

    @cached_property
    def versions(self) -> list[Version]:
        """Oldest first."""
        query = select(*(Import.__table__.c[name] for name in Version._fields))
        query = query.where(Import.source_id.is_not(None)).order_by(Import.id)
        return list(map(Version._make, read_rows(self._change.connection, query)))

    @cached_property
    def latest(self) -> dict[int, Version]:
        return {each.source_id: each for each in self.versions}

    def texts(self, days: Iterable[Day]) -> dict[Day, str]:
        days = list(days)
        if unread := {each.id for each in days} - self._texts.keys():
            query = select(SourceDay.id, SourceDay.rows).where(among(SourceDay.id, unread))
            self._texts.update(read_rows(self._change.connection, query))
        return {each: self._texts[each.id] for each in days}

    def held(self, days: Iterable[Day]) -> list[Held]:
        return [
            Held(row, game, each.state)
            for each, text in self.texts(days).items()
            for row, game in zip(rows_from(each.day, text), each.game_ids, strict=True)
        ]

    def holders(self, games: Collection[int]) -> dict[int, list[Day]]:
        """For each of these games, the days whose rows stand for it."""
        wanted = sorted(games)
        found: dict[int, list[Day]] = defaultdict(list)
        for source in self.by_id.values() if wanted else ():
            for day in source.days:
                for first, last in json.loads(day.games) if day.state.holds else ():
                    for game in wanted[bisect_left(wanted, first) : bisect_right(wanted, last)]:
                        found[game].append(day)
        return found

    def hand_over(self, games: Mapping[int, int], imports: Mapping[int, int]) -> None:
        """The rows of each of these games now stand for another. `imports` brought each game."""
        change = self._change
        for day in {day for days in self.holders(games).values() for day in days}:
            runs = id_runs([games.get(game, game) for game in day.game_ids])
            change.update(SourceDay, [day.id], games=to_json(runs))
        for game, other in games.items():
            repeats = json.loads(change.rows(Import, Import.id == imports[game])["repeats"][0])
            change.update(
                Import, [imports[game]], repeats=to_json(sorted({*repeats, imports[other]}))
            )

    def replace_days(
        self,
        source_id: int,
        old: Collection[Day],
        listed: Mapping[date | None, tuple[str, Sequence[int]]],
        others: Iterable[Held],
    ) -> str:
        """Put each day's text and games, and the `others`, in place of `old`.

        Returns the digest of the version that the source then has.
        """
        change = self._change
        change.delete(SourceDay, [each.id for each in old])
        groups: dict[tuple[date | None, RowState], list[Held]] = defaultdict(list)
        for held in others:
            groups[held.row.day, held.state].append(held)
        days = {(day, RowState.LISTED): each for day, each in listed.items()} | {
            key: (text_of([held.row for held in group]), [held.game for held in group])
            for key, group in groups.items()
        }
        rows: list[dict[str, Any]] = [
            {"source_id": source_id, "day": day, "state": state}
            | {"size": len(set(games)), "games": to_json(id_runs(games)), "rows": text}
            for (day, state), (text, games) in days.items()
        ]
        change.insert_rows(SourceDay, rows)
        version = select(SourceDay.day, SourceDay.rows).where(
            SourceDay.source_id == source_id, SourceDay.state == RowState.LISTED
        )
        return version_digest(read_rows(change.connection, version))
