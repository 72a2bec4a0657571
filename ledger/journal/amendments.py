"""Altering stored games."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from ledger.core.errors import LedgerError
from ledger.core.outcome import Outcome, Status
from ledger.core.phrases import mention
from ledger.journal.change import Change
from ledger.store.bulk import among
from ledger.store.models import Entrant, Game, Opening
from ledger.store.states import involving

GameRow = dict[str, Any]


def game_rows(change: Change, games: Sequence[int]) -> dict[int, GameRow]:
    columns = change.rows(Game, among(Game.id, games))
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return {row["id"]: row for row in rows}


def amend(change: Change, amendments: Mapping[int, GameRow]) -> None:
    """Give games new values."""
    amended = {}
    for game, before in game_rows(change, list(amendments)).items():
        after = amended[game] = before | amendments[game]
        if after["played_on"] != before["played_on"] or before["outcome"] is Outcome.PENDING:
            after["postdated"] = (after["played_on"] or date.min) > date.today()
        _check(after)
    names = {"postdated"}.union(*amendments.values())
    columns = {name: [row[name] for row in amended.values()] for name in sorted(names)}
    change.update_columns(Game, list(amended), columns)


def move_with_games(change: Change, player: int, other: int, moved: list[GameRow]) -> None:
    """What a file said of a player follows them, once all their games from it have gone."""
    staying = change.rows(Game, involving([player]))
    for model, column in ((Entrant, "event_id"), (Opening, "import_id")):
        link = model.__table__.c[column]
        held = change.rows(model, model.player_id == other)[column]
        left = {row[column] for row in moved} - {*staying[column], *held, None}
        rows = change.ids(model, model.player_id == player, among(link, left))
        change.update(model, rows, player_id=other)


def _check(game: GameRow) -> None:
    status, sides = game["outcome"].status, (game["white_id"], game["black_id"])
    problem = None
    if sides == (None, None):
        problem = "would have no player; `ledger game void` takes a game out"
    elif sides[0] == sides[1]:
        problem = "would have the same player on both sides"
    elif status is Status.BYE and (sides[1] is not None or sides[0] is None):
        problem = "has two players, so it cannot be a bye; give its --result, or --black BYE"
    elif status in (Status.PLAYED, Status.PENDING) and None in sides:
        problem = "needs two players for that result; give the other with --white or --black"
    elif status in (Status.PLAYED, Status.UNRATED) and game["played_on"] is None:
        problem = "has no date; give one with --date"
    if problem:
        raise LedgerError(f"Game {game['id']} {problem}.")


def _players(game: GameRow) -> str:
    white = mention(game["white_id"])
    is_bye = game["outcome"].status is Status.BYE
    return white if is_bye else f"{white} v {mention(game['black_id'])}"


def describe(game: GameRow) -> str:
    return f"{_players(game)} {game['outcome']} on {game['played_on'] or 'no date'}"


def describe_amendment(before: GameRow, values: GameRow) -> str:
    after = before | values
    parts = []
    if (before["white_id"], before["black_id"]) != (after["white_id"], after["black_id"]):
        parts.append(f"players to {_players(after)}")
    for name, word in (("outcome", "result"), ("played_on", "date"), ("round", "round")):
        if before[name] != after[name]:
            parts.append(f"{word} to {after[name] or 'none'}")
    if before["time"] != after["time"]:
        minutes = (after["time"] or 0) // 60
        parts.append(
            "time to " + ("none" if after["time"] is None else f"{minutes // 60}:{minutes % 60:02}")
        )
    if before["event_id"] != after["event_id"]:
        parts.append(f"event to #{after['event_id']}" if after["event_id"] else "event to none")
    if before["void"] != after["void"]:
        parts.append("void" if after["void"] else "no longer void")
    return f"game {before['id']} ({describe(before)}): {', '.join(parts)}"
