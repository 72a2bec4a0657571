"""Why did my rating move? From a list to now, adding up to the hundredth.

Like a bank's statement, it shows each game at what it was first worth, and then each correction
with all that it changed.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import groupby

from sqlalchemy import Connection, func, select

from ledger.core.messages import Message
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.model import Shift, ShiftKind
from ledger.rating.periods import ONE_DAY
from ledger.rating.units import POINT, exact
from ledger.reports.causes import Cause, describe_causes
from ledger.reports.history import history_row, names_in
from ledger.reports.unrated import Unrated, unrated_games
from ledger.store.bulk import among, read_rows
from ledger.store.lists import Published, publications, published_list, ratings_as_known, revisions
from ledger.store.models import Game, Import, ListMove, Rating, Repriced, Repricing
from ledger.store.pools import PoolView, today
from ledger.store.states import PlayedGame, Step, history

COLUMNS = (
    Column("date", "Date", Kind.DATE),
    Column("kind", "Kind"),
    Column("detail", "What happened"),
    Column("delta", "Change", Kind.SIGNED),
    Column("rating_after", "Rating", Kind.EXACT),
    Column("game_id", None, Kind.WHOLE),
    Column("entry", None, Kind.WHOLE),
)


@dataclass
class _Past:
    """What is on record of one player, beside their present history."""

    known: int  # their rating at the period's end, as now known
    # Each revision of the period's list that has them, and the rating that it gives.
    listed: list[tuple[Published, int]] = field(default_factory=list)
    list_moves: list[tuple[int, int, bool]] = field(default_factory=list)  # entry, delta, own
    repricings: list[Repricing] = field(default_factory=list)
    unrated: list[Unrated] = field(default_factory=list)


def explain(connection: Connection, pool: PoolView, player: int, since: str | None) -> Table:
    return statements(connection, pool, {player: history(connection, pool, player)}, since)[player]


def statements(
    connection: Connection, pool: PoolView, histories: Mapping[int, list[Step]], since: str | None
) -> dict[int, Table]:
    """For many players, reading what they share once."""
    period = pool.calendar.parse(since) if since else _latest_period(connection, pool)
    names = names_in(connection, histories)
    writer = _StatementWriter(connection, pool, period, names)
    pasts = writer.pasts(histories)
    held = select(Rating.player_id).where(Rating.pool_id == pool.id)
    rated = set(connection.scalars(held.where(among(Rating.player_id, histories))))
    return {
        player: writer.statement(player, names[player], steps, pasts[player], player in rated)
        if player in rated or pasts[player].listed
        else Table(Message("statements.no_rating", name=names[player]), COLUMNS, [])
        for player, steps in histories.items()
    }


def shortened(statement: Table, most: int) -> Table:
    """With each run of earlier games as one line, so that every correction shows and it adds up."""
    rows: list[Row] = []
    for is_game, group in groupby(statement.rows[:-most], lambda row: bool(row["game_id"])):
        run = list(group)
        if is_game and len(run) > 1:
            total = round(sum(row["delta"] for row in run), 2)
            detail = Message("nouns.earlier_game", count=len(run))
            run = [run[-1] | {"kind": "game", "detail": detail, "delta": total, "game_id": None}]
        rows += run
    return replace(statement, rows=[*rows, *statement.rows[-most:]], total=len(statement))


def _latest_period(connection: Connection, pool: PoolView) -> date:
    """That of the latest list or, with none published, the last one that has ended."""
    current = pool.calendar.start(today(connection, pool) or date.today())
    return max(publications(connection, pool), default=pool.calendar.start(current - ONE_DAY))


class _StatementWriter:
    def __init__(
        self, connection: Connection, pool: PoolView, period: date, names: dict[int, str]
    ) -> None:
        self.connection, self.pool, self.period, self.names = connection, pool, period, names
        self.label, self.end = pool.calendar.label(period), pool.calendar.end(period)
        self.revisions = revisions(connection, pool, period)
        self.closed_by = self.revisions[0].entry_id if self.revisions else self._first_later_entry()

    def _first_later_entry(self) -> int:
        """Without a list, a period stands as it did when the first later game was entered."""
        later = select(func.min(Game.import_id)).where(Game.pool_id == self.pool.id)
        first = later.where(Game.played_on > self.end).scalar_subquery()
        entry = self.connection.scalar(select(Import.entry_id).where(Import.id == first))
        return entry or self.connection.scalar(select(func.max(Import.entry_id))) or 0

    def pasts(self, histories: Mapping[int, list[Step]]) -> dict[int, _Past]:
        connection, pool = self.connection, self.pool
        known = ratings_as_known(connection, pool, self.end, histories)
        pasts = {player: _Past(known[player]) for player in histories}
        for revision in self.revisions:
            for line in published_list(connection, revision.id, histories):
                pasts[line.player_id].listed.append((revision, line.rating))
        moves = select(ListMove.player_id, ListMove.entry_id, ListMove.delta, ListMove.own)
        moves = moves.filter_by(pool_id=pool.id, period=self.period)
        for player, entry, delta, own in read_rows(
            connection, moves.where(among(ListMove.player_id, histories))
        ):
            pasts[player].list_moves.append((entry, delta, own))
        repriced = select(Repricing.__table__).filter_by(pool_id=pool.id)
        for row in connection.execute(repriced.where(among(Repricing.player_id, histories))):
            pasts[row.player_id].repricings.append(row)  # type: ignore[arg-type]
        for player, games in unrated_games(connection, pool, histories).items():
            pasts[player].unrated = games
        return pasts

    def statement(
        self, player: int, name: str, steps: list[Step], past: _Past, is_rated: bool
    ) -> Table:
        start, origin, end, causes = self._beginning(steps, past)
        later = [each for each in past.repricings if each.day > end and each.kind != Repriced.ADDED]
        for each in later:
            causes[each.entry_id].add(each.delta, each.own, each.day)
        dated = [*self._step_rows([s for s in steps if _rated_on(s) > end], later)]
        dated += [(game.day, _unrated_row(game)) for game in past.unrated if game.day > end]
        for cause, kind, detail in describe_causes(self.connection, causes, player, self.end):
            dated.append(
                (cause.after, _row(cause.made_on, kind, detail, cause.delta, entry=cause.entry))
            )
        rows, rating = [row for _, row in sorted(dated, key=lambda each: each[0])], start
        for row in rows:
            rating += row["delta"]
            row |= {"delta": row["delta"] / POINT, "rating_after": exact(rating or None)}
        code = "statements.title" if is_rated else "statements.title_without_games"
        title = Message(code, name=name, start=_figure(start), origin=origin, now=_figure(rating))
        return Table(title, COLUMNS, rows, _footer(rows, rating - start, past))

    def _beginning(
        self, steps: list[Step], past: _Past
    ) -> tuple[int, Message, date, dict[int, Cause]]:
        """The first figure, where it is from, its day, and the entries that have moved it since."""
        causes: dict[int, Cause] = defaultdict(Cause)
        if past.listed:
            first, rating = past.listed[0]
            # A revision that lacks them keeps no moves for them, so the repricings stand in.
            theirs = [revision for revision, _ in past.listed]

            def was_listed(entry: int) -> bool:
                earlier = [each for each in self.revisions if each.entry_id < entry]
                return bool(earlier) and earlier[-1] in theirs

            for entry, delta, own in past.list_moves:
                if was_listed(entry):
                    causes[entry].add(delta, own)
            for each in past.repricings:
                if (
                    each.day <= self.end
                    and each.entry_id > first.entry_id
                    and not was_listed(each.entry_id)
                ):
                    causes[each.entry_id].add(each.delta, each.own)
            # Entry 0 takes whatever neither has on record.
            causes[0].add(past.known - rating - sum(each.delta for each in causes.values()), True)
            code = "statements.on_first_list" if len(past.listed) > 1 else "statements.on_list"
            return rating, Message(code, period=self.label), self.end, causes
        # Games that reached the ledger after a list which lacks their player need showing too.
        is_missed = steps and self.revisions and sum(delta for _, delta, _ in past.list_moves)
        end, rating = (date.min, _opening(steps[0])) if is_missed else (self.end, past.known)
        for each in past.repricings:
            if each.day <= end and each.entry_id > self.closed_by:
                causes[each.entry_id].add(each.delta, each.own)
                rating -= each.delta
        if self.revisions:
            code = "statements.opening_unlisted" if is_missed else "statements.at_end_unlisted"
        else:
            has_earlier = steps and _rated_on(steps[0]) <= end
            code = "statements.at_end" if has_earlier else "statements.opening"
        return rating, Message(code, period=self.label), end, causes

    def _step_rows(
        self, steps: list[Step], repricings: Collection[Repricing]
    ) -> Iterator[tuple[date, Row]]:
        """Each at what it was first worth, those that have since been taken out included."""
        since: Counter[int | date] = Counter()
        days: dict[int | date, date] = {}
        for each in repricings:
            since[each.game_id or each.day] += each.delta
            days.setdefault(each.game_id or each.day, each.day)
        for step in steps:
            row = _step_row(step, history_row(self.pool, step, self.names, {}))
            if repriced := since.pop(row["game_id"] or step.day, 0):
                detail = Message(
                    "statements.as_first_rated", now=row["detail"], delta=row["delta"] / POINT
                )
                row |= {"detail": detail, "delta": row["delta"] - repriced}
            if row["delta"] or not repriced:
                yield _rated_on(step), row
        for key, delta in since.items():
            if delta and isinstance(key, int):
                yield (
                    days[key],
                    _row(
                        days[key],
                        "game",
                        Message("statements.former_game", game=key),
                        -delta,
                        game_id=key,
                    ),
                )
            elif delta:
                yield (
                    days[key],
                    _row(days[key], "adjustment", Message("statements.former_shift"), -delta),
                )


def _footer(rows: list[Row], change: int, past: _Past) -> list[str]:
    footer: list[str] = [
        Message("statements.in_all", points=change / POINT)
        if rows
        else Message("statements.nothing")
    ]
    if len(past.listed) > 1:
        latest, rating = past.listed[-1]
        footer.append(
            Message("statements.revised", revision=latest.revision, rating=rating / POINT)
        )
    if any(row["kind"] == "knock-on" for row in rows):
        footer.append(Message("statements.knock_on"))
    return footer


def _opening(first: Step) -> int:
    return (first.own.before if isinstance(first, PlayedGame) else first.before) or 0


def _figure(rating: int) -> str:
    return (
        Message("statements.figure", rating=rating / POINT)
        if rating
        else Message("statements.unrated")
    )


def _rated_on(step: Step) -> date:
    return step.rated_on if isinstance(step, PlayedGame) else step.day


def _row(day: date | None, kind: str, detail: str, delta: int, **source: int | None) -> Row:
    row: Row = dict.fromkeys(column.key for column in COLUMNS)
    return row | {"date": day, "kind": kind, "detail": detail, "delta": delta} | source


def _unrated_row(game: Unrated) -> Row:
    return _row(game.day, game.kind, game.reason, 0, game_id=game.game_id)


def _step_row(step: Step, row: Row) -> Row:
    if isinstance(step, Shift):
        kind = "list" if step.kind is ShiftKind.LIST else "adjustment"
        return _row(
            step.day, kind, Message(f"statements.shift_{step.kind.name.lower()}"), step.delta
        )
    code = ("statements.lost", "statements.drew", "statements.won")[step.score]
    code = "statements.placed" if row["place"] else code
    detail = Message(
        code, opponent=row["opponent"], rating=row["opponent_rating"], place=row["place"]
    )
    if row["partners"]:
        detail = Message("statements.with_partners", game=detail, partners=row["partners"])
    if row["k"] is not None:
        working = {name: row[name] for name in ("k", "score", "expected")}
        detail = Message("statements.working", game=detail, **working)
    return _row(step.day, "game", detail, step.own.delta or 0, game_id=step.game_id)
