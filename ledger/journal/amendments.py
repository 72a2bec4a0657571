"""Altering stored games."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import groupby
from typing import Any

from ledger.core.errors import LedgerError
from ledger.core.extras import Extras, Seat, read_extras
from ledger.core.messages import Mention, Message, joined
from ledger.core.outcome import Outcome, Status
from ledger.journal.change import Change
from ledger.store.bulk import among
from ledger.store.models import Entrant, Game, Opening
from ledger.store.seats import involving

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
    extras = read_extras(game["extras"])
    players = [player for side in extras.sides(*sides) for player in side]
    if len(set(players)) < len(players):
        raise LedgerError("games.one_player", game=game["id"])
    if len(extras.sides(*sides)) > 2 and bool(extras.places) != (
        status in (Status.PLAYED, Status.UNRATED)
    ):
        raise LedgerError("games.needs_places", game=game["id"])
    if status is Status.BYE and (sides[1] is not None or sides[0] is None):
        raise LedgerError("games.no_bye", game=game["id"])
    if status in (Status.PLAYED, Status.PENDING) and None in sides:
        raise LedgerError("games.needs_two", game=game["id"])
    if status in (Status.PLAYED, Status.UNRATED) and game["played_on"] is None:
        raise LedgerError("games.needs_date", game=game["id"])


def with_player(game: GameRow, player: int, other: int, spelling: int | None = None) -> GameRow:
    """The values that put another player in this one's place, by default as spelt before."""
    for colour in ("white", "black"):
        if game[f"{colour}_id"] == player:
            return {f"{colour}_id": other} | (
                {f"{colour}_spelling_id": spelling} if spelling else {}
            )
    extras = read_extras(game["extras"]).reseated(
        lambda seat: (
            Seat(seat.side, other, spelling or seat.spelling) if seat.player == player else seat
        )
    )
    return {"extras": extras.text}


def with_own_teams(before: GameRow, values: GameRow) -> GameRow:
    """These new players of a game, with its teams turned round if the players have been."""
    old, new = (
        [set(side) for side in read_extras(row["extras"]).sides(row["white_id"], row["black_id"])]
        for row in (before, values)
    )
    stayed = len(old[0] & new[0]) + len(old[1] & new[1])
    crossed = len(old[0] & new[1]) + len(old[1] & new[0])
    if crossed <= stayed:
        return values
    extras = read_extras(values["extras"])
    return values | {"extras": extras._replace(teams=extras.teams[::-1]).text}


def described(
    sides: Sequence[Sequence[object]], outcome: Outcome, day: date | None, extras: Extras
) -> Message:
    """A game in a few words. Each player is a name or a `Mention`."""
    players = _players(sides, outcome, extras.places)
    if extras.places:
        return Message("games.placed", players=players, day=day or "?")
    result = str(extras.score or outcome)
    if day is None:
        return Message("games.undated", players=players, result=result)
    return Message("games.dated", players=players, result=result, day=day)


def _players(sides: Sequence[Sequence[object]], outcome: Outcome, places: Sequence[int]) -> object:
    named = [joined(side, " + ") if side else "?" for side in sides]
    if outcome.status is Status.BYE:
        return named[0]
    if len(named) == 2:
        return Message("games.players", white=named[0], black=named[1])
    levels = groupby(zip(places or [1] * len(named), named, strict=True), lambda each: each[0])
    return joined(
        [joined([name for _, name in level], " = " if places else ", ") for _, level in levels],
        " > ",
    )


def _sides(game: GameRow) -> list[list[Mention]]:
    sides = read_extras(game["extras"]).sides(game["white_id"], game["black_id"])
    return [[Mention(player) for player in side] for side in sides]


def describe(game: GameRow) -> Message:
    what = described(_sides(game), game["outcome"], game["played_on"], read_extras(game["extras"]))
    return Message("games.numbered", game=game["id"], what=what)


def describe_in_list(game: GameRow) -> Message:
    """Without the date, which the list's heading gives."""
    extras, sides, outcome = read_extras(game["extras"]), _sides(game), game["outcome"]
    what = (
        _players(sides, outcome, extras.places)
        if extras.places
        else described(sides, outcome, None, extras)
    )
    return Message("typing.listed", game=game["id"], what=what)


def describe_amendment(before: GameRow, values: GameRow) -> Message:
    after, changes = before | values, []
    old, new = read_extras(before["extras"]), read_extras(after["extras"])
    if (_sides(before), old.places) != (_sides(after), new.places):
        changes.append(
            Message("games.players_to", to=_players(_sides(after), after["outcome"], new.places))
        )
    was, now = _shown(before, old), _shown(after, new)
    changes += [
        Message(f"games.to_{name}", to=value or Message("games.none"))
        for name, value in now.items()
        if value != was[name] and not (name == "outcome" and new.places)
    ]
    if before["void"] != after["void"]:
        changes.append(Message("games.now_void" if after["void"] else "games.not_void"))
    return Message("games.amendment", game=describe(before), changes=changes)


def _shown(game: GameRow, extras: Extras) -> dict[str, object]:
    return {
        "outcome": None if extras.places else str(game["outcome"]),
        "score": extras.score and str(extras.score),
        "played_on": game["played_on"],
        "round": game["round"],
        "time": game["time"] and f"{game['time'] // 3600}:{game['time'] // 60 % 60:02}",
        "event_id": game["event_id"] and f"#{game['event_id']}",
        "teams": list(extras.teams),
        "board": extras.board,
    }
