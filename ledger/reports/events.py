"""Events: the list, standings with tie-breaks and their working, and crosstables."""

from collections import Counter
from datetime import date
from fractions import Fraction

from sqlalchemy import Connection, select

from ledger.core.messages import Message
from ledger.core.outcome import Scoring
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.units import POINT
from ledger.reports import columns
from ledger.reports.categories import Category
from ledger.reports.event_data import EventData, Ranking
from ledger.store.bulk import read_rows
from ledger.store.models import Event, EventSpan, Game
from ledger.store.pools import PoolView
from ledger.store.states import played_games
from ledger.tournament.crosstable import crosstable
from ledger.tournament.explanation import explain
from ledger.tournament.notation import plain_number, scoring_text
from ledger.tournament.ranking import Placing, RankedEvent

_EVENTS = (
    columns.EVENT_ID._replace(heading="ID"),
    Column("event", "Event"),
    Column("start", "Start", Kind.DATE),
    Column("end", "End", Kind.DATE),
    columns.GAMES,
)
_POINTS = Column("points", "Pts", Kind.NUMBER)
_RATING = Column("rating", "Rating", Kind.WHOLE, spare=2)
_WORKING = (
    Column("tiebreak"),
    Column("round", "Rd"),
    Column("opponent", "Opponent"),
    Column("opponent_id", None, Kind.WHOLE),
    Column("result", "Result"),
    Column("amount", "Counts", Kind.NUMBER, text=lambda row: _amount(row)),
    Column("counted", None, Kind.FLAG),
    Column("detail", "Because"),
)


def number(value: Fraction | int | None) -> int | float | None:
    return None if value is None else plain_number(value)


def event_list(connection: Connection, pool: PoolView) -> Table:
    query = select(Event.id, Event.name, EventSpan.first_day, EventSpan.last_day, EventSpan.games)
    events = read_rows(connection, query.join(EventSpan).where(Event.pool_id == pool.id))
    rows = [dict(zip((column.key for column in _EVENTS), event, strict=True)) for event in events]
    rows.sort(key=lambda row: (row["start"] or date.max, row["event_id"]))
    notes: list[str] = [] if rows else [Message("reports.no_events")]
    return Table(Message("reports.events"), _EVENTS, rows, notes=notes)


def event_standings(
    connection: Connection, data: EventData, ranking: Ranking, category: Category
) -> Table:
    table = data.ranked(ranking)
    lines, notes = table.rows, table.notes
    if category:
        ratings = {line.player: line.rating or ranking.unrated_as for line in lines}
        members, more = category.members(connection, data.pool, ratings)
        lines, notes = table.among(members), notes + more
    changes = _rating_changes(connection, data, table)
    keys = _tiebreak_keys(table)
    rows = [
        _standing(data, line)
        | {"start_no": line.start_no, "games": line.games}
        | {"wins": line.wins, "draws": line.draws, "losses": line.losses}
        | dict(zip(keys, map(number, line.values), strict=True))
        | {"performance": line.performance, "change": changes[line.player] / POINT}
        for line in lines
    ]
    shown = (
        columns.RANK,
        Column("start_no", "No", Kind.WHOLE, spare=4),
        columns.PLAYER,
        columns.PLAYER_ID,
        _RATING,
        _POINTS,
        # One column for readers, so that a narrow screen never shows draws without wins.
        columns.GAMES._replace(heading="W/D/L", spare=1, text=_results),
        *(column._replace(heading=None) for column in columns.RESULTS),
        *(Column(key, key, Kind.NUMBER) for key in keys),
        Column("performance", "Perf", Kind.WHOLE, spare=1),
        columns.CHANGE._replace(spare=1),
    )
    title = category.added_to(_title(data, table, ranking))
    return Table(title, shown, rows, [_footer(data, table), data.ratings_from], notes)


def event_crosstable(data: EventData, ranking: Ranking, *, by_start_no: bool) -> Table:
    table = data.ranked(ranking)
    cross = crosstable(table, by_start_no=by_start_no)
    keys = cross.columns
    if cross.is_by_round:
        keys = [f"{at}.Rd" for at in range(1, len(keys) + 1)]
    rows = [
        {"no": line.number} | _standing(data, line.row) | dict(zip(keys, line.cells, strict=True))
        for line in cross.lines
    ]
    shown = (
        Column("no", "No", Kind.WHOLE),
        columns.PLAYER,
        _RATING._replace(spare=1),
        *(Column(key, heading) for key, heading in zip(keys, cross.columns, strict=True)),
        _POINTS,
        columns.RANK._replace(heading="Rank", spare=2),
        columns.PLAYER_ID,
    )
    return Table(_title(data, table, ranking), shown, rows, notes=table.notes)


def event_why(data: EventData, ranking: Ranking, player: int) -> Table:
    """Each of a player's tie-breaks, round by round, and the one that decided their place."""
    table = data.ranked(ranking)
    explanation = explain(table, player)
    sections = []
    for working in explanation.workings:
        rows: list[Row] = [
            {
                "tiebreak": str(working.tiebreak),
                "round": step.round,
                "opponent": data.names[step.opponent]
                if step.opponent
                else columns.no_opponent(step.kind),
                "opponent_id": step.opponent,
                "result": step.result,
                "amount": number(step.amount),
                "counted": step.counted,
                "detail": step.detail,
            }
            for step in working.steps
        ]
        footer: list[str] = [working.method]
        for code, others in (
            ("reports.behind", working.above),
            ("reports.ahead_of", working.below),
        ):
            if others:
                footer.append(Message(code, players=[data.names[p] for p in others]))
        code = "reports.undefined_tiebreak" if working.value is None else "reports.tiebreak"
        title = Message(code, tiebreak=str(working.tiebreak), value=number(working.value))
        sections.append(Table(title, _WORKING, rows, footer))
    event, points = _title(data, table, ranking), number(explanation.row.points)
    return Table(
        Message("reports.why", player=data.names[player], event=event, points=points),
        [column._replace(heading=None) for column in _WORKING],
        [row for section in sections for row in section],
        [explanation.verdict],
        table.notes,
        sections,
    )


def _results(row: Row) -> str:
    return f"{row['wins']}/{row['draws']}/{row['losses']}"


def _amount(row: Row) -> str:
    return str(row["amount"]) if row["counted"] else Message("reports.cut", amount=row["amount"])


def _standing(data: EventData, line: Placing) -> Row:
    return {
        "rank": line.rank,
        "player": data.names[line.player],
        "player_id": line.player,
        "rating": line.rating,
        "points": number(line.points),
    }


def _tiebreak_keys(table: RankedEvent) -> list[str]:
    """As spelled; direct encounter may be listed twice, and is then DE and DE (2)."""
    seen: Counter[str] = Counter()
    keys = []
    for spelling in map(str, table.tiebreaks):
        seen[spelling] += 1
        keys.append(spelling if seen[spelling] == 1 else f"{spelling} ({seen[spelling]})")
    return keys


def _rating_changes(connection: Connection, data: EventData, table: RankedEvent) -> Counter[int]:
    counted = {data.games[at].id for at in table.counted}
    changes: Counter[int] = Counter()
    for game in played_games(connection, Game.event_id == data.id):
        changes[game.player] += (game.own.delta or 0) if game.game_id in counted else 0
    return changes


def _title(data: EventData, table: RankedEvent, ranking: Ranking) -> str:
    first, last, title = data.event.start, data.end, data.name
    if first:
        code = "reports.event_day" if first == last else "reports.event_days"
        title = Message(code, name=title, first=first, last=last)
    if not ranking.after_round:
        return title
    latest = table.field.round_names[table.rounds - 1] if table.rounds else 0
    return Message("reports.after_round", title=title, round=latest)


def _footer(data: EventData, table: RankedEvent) -> Message:
    code = "reports.inferred_system" if table.format.inferred else "reports.system"
    sentences = [Message(code, system=table.format.in_words)]
    if data.event.scoring != Scoring():
        sentences.append(Message("reports.scoring", scoring=scoring_text(data.event.scoring)))
    if names := [str(tiebreak) for tiebreak in table.tiebreaks]:
        sentences.append(Message("reports.tiebreaks", tiebreaks=names, edition=table.edition.value))
    return Message("reports.paragraph", sentences=sentences)
