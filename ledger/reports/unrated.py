"""Byes, forfeits and other games that moved no rating, each with the reason."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from ledger.core.messages import Message
from ledger.core.outcome import RATED, WIN, Outcome, Status
from ledger.reports.columns import side_name
from ledger.store.models import Game
from ledger.store.pools import PoolView, load_games
from ledger.store.seats import involving
from ledger.store.shown_names import player_names
from ledger.store.states import PlayedGame, Step


class Unrated(NamedTuple):
    game_id: int
    day: date
    kind: str
    reason: Message


def unrated_games(
    connection: Connection, pool: PoolView, histories: Mapping[int, Sequence[Step]]
) -> dict[int, list[Unrated]]:
    """Each player's games that are not among their steps, by date."""
    chosen = [Game.pool_id + 0 == pool.id, involving(histories), ~Game.void]
    chosen += [Game.played_on.is_not(None), Game.outcome != Outcome.PENDING]
    if all(rules.base != "fide" for rules in pool.timeline.rules):
        chosen.append(Game.outcome.not_in(RATED))
    games = load_games(connection, *chosen)
    names = player_names(connection, {player for game in games for player in game.players})
    steps = (step for own in histories.values() for step in own) if games else ()
    counted = {(step.player, step.game_id) for step in steps if isinstance(step, PlayedGame)}
    found: dict[int, list[Unrated]] = {player: [] for player in histories}
    for game in games:
        sides, outcome = game.sides, game.outcome
        kind = Status.UNRATED if outcome.status is Status.PLAYED else outcome.status
        for at, side in enumerate(sides):
            others = [player for other in sides if other is not side for player in other]
            code = _reason(outcome, outcome.black if at else outcome.white, bool(others))
            for player in side:
                if player in found and (player, game.id) not in counted:
                    reason = Message(code, opponent=side_name(names, others))
                    found[player].append(Unrated(game.id, game.day, str(kind), reason))
    return found


def _reason(outcome: Outcome, score: int, has_opponent: bool) -> str:
    match outcome.status:
        case Status.BYE:
            return "statements.bye"
        case Status.FORFEIT:
            return "statements.forfeit_won" if score == WIN else "statements.forfeit_lost"
        case Status.PLAYED:
            return "statements.opponent_unrated"
    return "statements.marked_unrated" if has_opponent else "statements.opponent_unnamed"
