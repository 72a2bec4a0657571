"""Events: the list, standings with tie-breaks and their working, and crosstables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from fractions import Fraction
from functools import cache
from typing import Any

from sqlalchemy import Connection, select

from ledger.core.language import Language, current
from ledger.core.messages import Message
from ledger.core.outcome import Scoring
from ledger.core.wording import Wording
from ledger.output.table import Column, Kind, Row, Table
from ledger.rating.units import POINT
from ledger.reports import columns
from ledger.reports.categories import Category
from ledger.reports.event_data import EventData, Ranking
from ledger.store.bulk import read_rows
from ledger.store.models import Event, EventSpan, Game
from ledger.store.pools import PoolView
from ledger.store.states import played_games
from ledger.tournament.codes import Tiebreak
from ledger.tournament.crosstable import Crosstable, crosstable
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
# One column for readers, so that a narrow screen never shows draws without wins.
RESULTS = columns.GAMES._replace(heading="W/D/L", spare=1, text=lambda row: _results(row))
POINTS_FOR_AND_AGAINST = (
    Column("points_for", "For", Kind.NUMBER, spare=3),
    Column("points_against", "Against", Kind.NUMBER, spare=3),
)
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
    keys = tiebreak_keys(table.tiebreaks)
    rows = [
        _standing(data, line)
        | {"start_no": line.start_no, "games": line.games}
        | {"wins": line.wins, "draws": line.draws, "losses": line.losses}
        | {"points_for": number(line.points_for), "points_against": number(line.points_against)}
        | dict(zip(keys, map(number, line.values), strict=True))
        | {"performance": line.performance, "change": changes[line.player] / POINT}
        for line in lines
    ]
    shown = (
        columns.RANK,
        Column("start_no", "Start no", Kind.WHOLE, spare=4),
        columns.PLAYER,
        columns.PLAYER_ID,
        _RATING,
        _POINTS,
        RESULTS,
        *(column._replace(heading=None) for column in columns.RESULTS),
        *POINTS_FOR_AND_AGAINST,
        *(Column(key, key, Kind.NUMBER) for key in keys),
        Column("performance", "Perf", Kind.WHOLE, spare=1),
        columns.CHANGE._replace(spare=1),
    )
    title = category.added_to(_title(data, table, ranking))
    result = Table(title, shown, rows, [_footer(data, table), data.ratings_from], notes)
    return result if table.field.has_points else result.hiding("points_for", "points_against")


def event_crosstable(data: EventData, ranking: Ranking, *, by_start_no: bool) -> Table:
    table = data.ranked(ranking)
    cross = crosstable(table, by_start_no=by_start_no)
    cells = cross_columns(cross)
    rows = [
        {"no": line.number}
        | _standing(data, line.row)
        | {column.key: cell for column, cell in zip(cells, line.cells, strict=True)}
        for line in cross.lines
    ]
    shown = (
        Column("no", "No", Kind.WHOLE),
        columns.PLAYER,
        _RATING._replace(spare=1),
        *cells,
        _POINTS,
        columns.RANK._replace(heading="Rank", spare=2),
        columns.PLAYER_ID,
    )
    return Table(_title(data, table, ranking), shown, rows, notes=table.notes)


def cross_columns(cross: Crosstable[Any]) -> list[Column]:
    def column(key: str, heading: str) -> Column:
        return Column(key, heading, text=lambda row: row[key].translate(colour_letters()))

    return [
        column(f"{at}.Rd" if cross.is_by_round else heading, heading)
        for at, heading in enumerate(cross.columns, 1)
    ]


def colour_letters() -> dict[int, str]:
    """For `str.translate`: from a crosstable's w and b to the reader's letters."""
    return _colour_letters(current())


@cache
def _colour_letters(language: Language) -> dict[int, str]:
    return {ord(each): Wording(language)(Message(f"colours.{each}")) for each in "wb"}


def event_why(data: EventData, ranking: Ranking, player: int) -> Table:
    """Each of a player's tie-breaks, round by round, and the one that decided their place."""
    return _working(data, data.ranked(ranking), ranking, player)


def tiebreak_workings(data: EventData) -> dict[int, Table]:
    """The same for each player who is level on points with somebody of another rank."""
    table, ranks = data.ranked(Ranking()), defaultdict(set)
    for line in table.rows:
        ranks[line.points].add(line.rank)
    parted = [line.player for line in table.rows if len(ranks[line.points]) > 1]
    return {player: _working(data, table, Ranking(), player) for player in parted}


def _working(data: EventData, table: RankedEvent, ranking: Ranking, player: int) -> Table:
    explanation = explain(table, player)
    sections = []
    for working in explanation.workings:
        rows: list[Row] = [
            {
                "tiebreak": str(working.tiebreak),
                "round": step.round,
                "opponent": columns.side_name(data.names, step.opponents or [step.opponent])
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
        Message("reports.why", player=data.names[player], event=event, points=points, count=points),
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


def tiebreak_keys(tiebreaks: Sequence[Tiebreak]) -> list[str]:
    """As spelled; direct encounter may be listed twice, and is then DE and DE (2)."""
    seen: Counter[str] = Counter()
    keys = []
    for spelling in map(str, tiebreaks):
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
    return event_title(data, ranking, table.field.round_names[: table.rounds])


def event_title(data: EventData, ranking: Ranking, rounds_counted: Sequence[str]) -> str:
    first, last, title = data.event.start, data.end, data.name
    if first:
        code = "reports.event_day" if first == last else "reports.event_days"
        title = Message(code, name=title, first=first, last=last)
    if not ranking.after_round:
        return title
    latest = rounds_counted[-1] if rounds_counted else 0
    return Message("reports.after_round", title=title, round=latest)


def _footer(data: EventData, table: RankedEvent) -> Message:
    code = "reports.inferred_system" if table.format.inferred else "reports.system"
    sentences = [Message(code, system=table.format.in_words)]
    if data.event.scoring != Scoring():
        sentences.append(Message("reports.scoring", scoring=scoring_text(data.event.scoring)))
    if names := [str(tiebreak) for tiebreak in table.tiebreaks]:
        sentences.append(Message("reports.tiebreaks", tiebreaks=names, edition=table.edition.value))
    return Message("reports.paragraph", sentences=sentences)
