"""Altering stored games."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from ledger.core.errors import LedgerError
from ledger.core.messages import Mention, Message
from ledger.core.outcome import Outcome, Status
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
    if sides == (None, None):
        raise LedgerError("games.no_player", game=game["id"])
    if sides[0] == sides[1]:
        raise LedgerError("games.one_player", game=game["id"])
    if status is Status.BYE and (sides[1] is not None or sides[0] is None):
        raise LedgerError("games.no_bye", game=game["id"])
    if status in (Status.PLAYED, Status.PENDING) and None in sides:
        raise LedgerError("games.needs_two", game=game["id"])
    if status in (Status.PLAYED, Status.UNRATED) and game["played_on"] is None:
        raise LedgerError("games.needs_date", game=game["id"])


def described(white: object, black: object, outcome: Outcome, day: date | None) -> Message:
    """A game in a few words. Each side is a name, a `Mention` or None."""
    players = _players(white, black, outcome)
    if day is None:
        return Message("games.undated", players=players, result=str(outcome))
    return Message("games.dated", players=players, result=str(outcome), day=day)


def _players(white: object, black: object, outcome: Outcome) -> object:
    if outcome.status is Status.BYE:
        return white or "?"
    return Message("games.players", white=white or "?", black=black or "?")


def _sides(game: GameRow) -> list[Mention | None]:
    return [Mention(player) if player else None for player in (game["white_id"], game["black_id"])]


def describe(game: GameRow) -> Message:
    white, black = _sides(game)
    what = described(white, black, game["outcome"], game["played_on"])
    return Message("games.numbered", game=game["id"], what=what)


def describe_amendment(before: GameRow, values: GameRow) -> Message:
    after, changes = before | values, []
    if _sides(before) != _sides(after):
        white, black = _sides(after)
        changes.append(Message("games.players_to", to=_players(white, black, after["outcome"])))
    shown = {
        "outcome": str(after["outcome"]),
        "played_on": after["played_on"],
        "round": after["round"],
        "time": after["time"] and f"{after['time'] // 3600}:{after['time'] // 60 % 60:02}",
        "event_id": after["event_id"] and f"#{after['event_id']}",
    }
    for name, value in shown.items():
        if before[name] != after[name]:
            changes.append(Message(f"games.to_{name}", to=value or Message("games.none")))
    if before["void"] != after["void"]:
        changes.append(Message("games.now_void" if after["void"] else "games.not_void"))
    return Message("games.amendment", game=describe(before), changes=changes)
