"""Members' reports, gathered by the game that they are of.

Merges, undos and corrections go on while reports wait, so how a report stands to the stored games
is worked out at each reading.
"""

import json
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from ledger.core.extras import read_extras
from ledger.core.messages import Mention, Message, joined
from ledger.core.outcome import Outcome
from ledger.core.score import Score
from ledger.store.bulk import among, read_rows
from ledger.store.models import Event, Game, Player, Pool, Proposal, Verdict
from ledger.store.seats import involving

Sides = tuple[tuple[int, ...], ...]
is_waiting = Proposal.verdict == Verdict.WAITING


class Result(NamedTuple):
    sides: Sides
    outcome: Outcome
    score: Score | None

    @property
    def meeting(self) -> frozenset[frozenset[int]]:
        """Who played whom, in no order."""
        return frozenset(map(frozenset, self.sides))

    @property
    def players(self) -> list[int]:
        return [player for side in self.sides for player in side]

    def facing(self, other: "Result") -> "Result":
        """The same result, with its sides in the order of another of the same meeting."""
        if set(self.sides[0]) == set(other.sides[0]):
            return self._replace(sides=other.sides)
        return Result(other.sides, self.outcome.swapped(), self.score and self.score.swapped())

    def adds_nothing_to(self, stored: "Result") -> bool:
        own = self.facing(stored)
        is_alike = own.outcome.unrated() is stored.outcome.unrated()
        return is_alike and own.score in (None, stored.score)

    @property
    def named_sides(self) -> list[Any]:
        return [joined([Mention(player) for player in side], " + ") for side in self.sides]

    @property
    def words(self) -> Message:
        white, black = self.named_sides
        result = str(self.score or self.outcome)
        return Message("proposals.result", white=white, black=black, result=result)


class Report(NamedTuple):
    id: int
    at: datetime
    pool: int
    day: date
    result: Result
    game: int | None
    number: int | None
    last_game: int
    sender: str
    verdict: Verdict


class StoredGame(NamedTuple):
    id: int
    pool: int
    day: date | None
    result: Result
    event: str | None
    round: str | None

    @property
    def is_pending(self) -> bool:
        return self.result.outcome is Outcome.PENDING


class Standing(StrEnum):
    """What accepting would take."""

    READY = "ready"
    RECORDED = "recorded"  # the game has this very result already
    DISPUTED = "disputed"  # reports disagree with each other, or with the game
    ALIKE = "alike"  # a game that may be this one has been entered since
    GONE = "gone"  # its game, pool or players have been undone, voided, swapped or merged


@dataclass
class Case:
    """The waiting reports of one game."""

    game: StoredGame | None
    is_gone: bool
    # Those that agree, by what they say, in order of arrival.
    versions: dict[Result, list[Report]] = field(default_factory=dict)
    alike: list[StoredGame] = field(default_factory=list)

    @property
    def first(self) -> Report:
        return next(iter(self.versions.values()))[0]

    @property
    def standing(self) -> Standing:
        if self.is_gone:
            return Standing.GONE
        if self.game and not self.game.is_pending:
            agree = all(each.adds_nothing_to(self.game.result) for each in self.versions)
            return Standing.RECORDED if agree else Standing.DISPUTED
        if len(self.versions) > 1:
            return Standing.DISPUTED
        return Standing.ALIKE if self.alike else Standing.READY

    @property
    def is_plain(self) -> bool:
        return self.standing in (Standing.READY, Standing.RECORDED)

    def add(self, report: Report) -> None:
        model = self.game.result if self.game else next(iter(self.versions), report.result)
        self.versions.setdefault(report.result.facing(model), []).append(report)


def load_reports(connection: Connection, *conditions: ColumnElement[bool]) -> list[Report]:
    """A player who has been merged since is the player who was kept."""
    rows = connection.execute(select(Proposal.__table__).where(*conditions).order_by(Proposal.id))
    merged = select(Player.id, Player.merged_into).where(Player.merged_into.is_not(None))
    stored, kept = rows.all(), dict(read_rows(connection, merged))

    def surviving(player: int) -> int:
        return surviving(kept[player]) if player in kept else player

    def result(row: Any) -> Result:
        sides = tuple(tuple(map(surviving, side)) for side in json.loads(row.sides))
        return Result(sides, row.outcome, Score.parse(row.score) if row.score else None)

    return [
        Report(
            *(row.id, row.at, row.pool, row.day, result(row), row.game, row.number),
            *(row.last_game, row.sender, row.verdict),
        )
        for row in stored
    ]


def standing_games(connection: Connection, *conditions: ColumnElement[bool]) -> list[StoredGame]:
    """Those of two sides that are not void."""
    query = select(Game.__table__, Event.name).outerjoin(Event)
    games = []
    for row in connection.execute(query.where(~Game.void, *conditions)):
        extras = read_extras(row.extras)
        sides = tuple(map(tuple, extras.sides(row.white_id, row.black_id)))
        if len(sides) == 2 and all(sides):
            result = Result(sides, row.outcome, extras.score)
            games.append(
                StoredGame(row.id, row.pool_id, row.played_on, result, row.name, row.round)
            )
    return sorted(games)  # asked for in order, they would be found by reading every game


def is_due() -> ColumnElement[bool]:
    """Of a game: it can have been played by now."""
    return Game.played_on.is_(None) | (Game.played_on <= date.today())


def waiting_cases(connection: Connection) -> list[Case]:
    reports = load_reports(connection, is_waiting)
    named = among(Game.id, {report.game for report in reports if report.game})
    games = {game.id: game for game in standing_games(connection, named)}
    pools = set(connection.scalars(select(Pool.id)))
    people = {player for report in reports for player in report.result.players}
    people = set(connection.scalars(select(Player.id).where(among(Player.id, people))))
    cases: dict[Hashable, Case] = {}
    for report in reports:
        game, result = games.get(report.game or 0), report.result
        if report.game:
            is_gone = not game or game.result.meeting != result.meeting
        else:
            is_gone = len(people.intersection(result.players)) < len(result.players)
            is_gone = is_gone or report.pool not in pools
        key = report.game or (report.pool, report.day, report.number), result.meeting
        cases.setdefault(key, Case(None if is_gone else game, is_gone)).add(report)
    _find_alike(connection, [c for c in cases.values() if not (c.game or c.is_gone)], people)
    return list(cases.values())


def _find_alike(connection: Connection, cases: Sequence[Case], people: Collection[int]) -> None:
    """Games that the member could not be asked about, as they came after the report."""
    if not cases:
        return
    since = Game.id > min(case.first.last_game for case in cases)
    first_day = min(case.first.day for case in cases)
    later = standing_games(connection, since, Game.played_on >= first_day, involving(people))
    # An accepted report was asked about when it came, and said to be another game.
    numbered = Proposal.verdict == Verdict.ACCEPTED, Proposal.number.is_not(None)
    accepted = load_reports(connection, Proposal.day >= first_day, *numbered)
    made_from = {report.game: (report.day, report.number) for report in accepted}
    for case in cases:
        report = case.first
        case.alike = [
            game
            for game in later
            if game.id > report.last_game
            and (game.pool, game.result.meeting) == (report.pool, report.result.meeting)
            and game.day in (report.day, report.day + timedelta(days=1))  # typed after midnight
            and not game.is_pending
            and made_from.get(game.id) in (None, (report.day, report.number))
        ]
