"""Members' reports: those that wait for the organiser, and what a member can report."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, select

from ledger.core.extras import read_extras
from ledger.core.language import current
from ledger.core.messages import Message, Namesake
from ledger.output.table import Column, Kind, Row, Table
from ledger.store.bulk import among
from ledger.store.links import digest
from ledger.store.models import PENDING, Game, Proposal
from ledger.store.pools import PoolView, all_pools, pool_habits
from ledger.store.proposals import (
    Case,
    Result,
    Standing,
    StoredGame,
    is_due,
    is_waiting,
    load_reports,
    standing_games,
    waiting_cases,
)
from ledger.store.reporters import members_by_name
from ledger.store.shown_names import player_names

_MOST_OWN, _MOST_PAIRED = 5, 500

COLUMNS = (
    Column("proposal", "No.", Kind.WHOLE),
    Column("first_proposal", None, Kind.WHOLE),  # shared by the rows of one game
    Column("at"),
    Column("date", "Date", Kind.DATE, spare=2),
    Column("pool"),
    Column("event"),
    Column("round"),
    Column("game_id", "Game", Kind.WHOLE, spare=1),
    Column("sides", "Sides", Kind.LIST),
    Column("result", "Result"),
    Column("score", "Score"),
    Column("reports", "Reports", Kind.WHOLE, spare=3),
    Column("standing"),
    Column("remark", "Remark"),
)


def _sides(result: Result, names: Mapping[int, str]) -> list[list[str]]:
    shown = [[names.get(player, f"#{player}") for player in side] for side in result.sides]
    return [[n.numbered if isinstance(n, Namesake) else n for n in side] for side in shown]


def _remark(case: Case, names: Mapping[int, str]) -> Message | None:
    if case.standing is Standing.DISPUTED and case.game and not case.game.is_pending:
        return Message("proposals.ledger_has", result=case.game.result.words).naming(names)
    return None if case.standing is Standing.READY else Message(f"proposals.is_{case.standing}")


def proposals(connection: Connection) -> Table:
    """A row for each result that is claimed. Those for one game stand together."""
    cases, pools = waiting_cases(connection), {p.id: p.name for p in all_pools(connection)}
    names = player_names(connection, {p for case in cases for p in case.first.result.players})
    rows = [
        {
            "proposal": reports[0].id,
            "first_proposal": case.first.id,
            "at": f"{reports[0].at.isoformat()}Z",
            "date": (case.game and case.game.day) or case.first.day,
            "pool": pools.get(case.first.pool),
            "event": case.game and case.game.event,
            "round": case.game and case.game.round,
            "game_id": case.game and case.game.id,
            "sides": _sides(result, names),
            "result": str(result.outcome),
            "score": result.score and str(result.score),
            "reports": len(reports),
            "standing": str(case.standing),
            "remark": _remark(case, names),
        }
        for case in cases
        for result, reports in case.versions.items()
    ]
    return Table(Message("proposals.title"), COLUMNS, rows)


class Choices(NamedTuple):
    """All that a member's page is made from. Read it through a public `Viewer`."""

    paired: list[Row]
    members: list[str]
    own: list[Row]  # this phone's latest reports
    has_colours: bool
    has_scores: bool
    has_doubles: bool


def choices(connection: Connection, pool: PoolView, phone: str, game: int | None) -> Choices:
    """With `game`, that is the only one in `paired`, even if it has its result by now."""
    games = standing_games(connection, is_due(), PENDING if game is None else Game.id == game)
    games = sorted(games, key=lambda each: -each.day.toordinal() if each.day else 0)[:_MOST_PAIRED]
    latest = (
        select(Proposal.id).where(Proposal.sender == digest(phone)).order_by(Proposal.id.desc())
    )
    own = load_reports(
        connection, among(Proposal.id, connection.scalars(latest.limit(_MOST_OWN)).all())
    )
    results = [*(each.result for each in games), *(each.result for each in own)]
    names = player_names(connection, {player for result in results for player in result.players})
    reported = set(connection.scalars(select(Proposal.game).where(is_waiting)))

    def paired(each: StoredGame) -> Row:
        return {
            "game": each.id,
            "date": each.day,
            "event": each.event,
            "round": each.round,
            "sides": _sides(each.result, names),
            "references": [" + ".join(f"#{p}" for p in side) for side in each.result.sides],
            "is_reported": each.id in reported,
            "recorded": None if each.is_pending else each.result.words.naming(names),
        }

    pool_id = games[0].pool if game and games else pool.id
    recent = select(Game.extras).where(Game.pool_id == pool_id).order_by(Game.played_on.desc())
    extras = connection.scalars(recent.limit(20))
    return Choices(
        list(map(paired, games)),
        sorted(members_by_name(connection), key=current().alphabetical) if game is None else [],
        [{"result": r.result.words.naming(names), "verdict": r.verdict} for r in reversed(own)],
        *pool_habits(connection, pool_id)[:2],
        any(read_extras(text).others for text in extras),
    )
