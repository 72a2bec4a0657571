"""Games typed in, corrected and voided."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from ledger.core.errors import BadRows, LedgerError
from ledger.core.outcome import RATED, Outcome, Status
from ledger.core.phrases import counted, some_of
from ledger.formats.records import Person, Reading
from ledger.formats.values.people import (
    NoPerson,
    Pairing,
    People,
    Side,
    checked_name,
    no_person,
    settle,
)
from ledger.formats.values.results import parse_result
from ledger.intake.imports import import_typed
from ledger.intake.options import ImportOptions
from ledger.intake.summary import add_details
from ledger.journal.amendments import GameRow, amend, describe, describe_amendment, game_rows
from ledger.journal.change import Change
from ledger.store.lookup import UnknownName, find_event, find_player, player_names
from ledger.store.models import Event, Game, Spelling
from ledger.store.pools import PoolView, find_pool

_COLOURS = "white", "black"


class BadGames(LedgerError):
    """Typed games that cannot be accepted: the fault of each, by its place in the batch."""

    def __init__(self, faults: Mapping[int, str], numbered: bool) -> None:
        self.faults = dict(faults)
        lines = [f"Game {n + 1}: {text}" if numbered else text for n, text in faults.items()]
        super().__init__("\n".join(line[0].upper() + line[1:] for line in lines))


@dataclass(frozen=True)
class GameEdit:
    """What is None stays as it is; an empty round or event clears it."""

    result: str | None = None
    day: date | None = None
    white: str | None = None
    black: str | None = None
    round: str | None = None
    event: str | None = None


def add_games(
    change: Change,
    pool: PoolView,
    typed: Sequence[tuple[str, str, str]],
    *,
    day: date,
    round: str | None,
    new: bool,
    options: ImportOptions,
) -> None:
    """`typed` is White, Black and the result for each game."""
    reading, people, faults = Reading("typed"), People(), {}
    for index, (white, black, result) in enumerate(typed):
        try:
            sides = [_side(change, people, name, new) for name in (white, black)]
            pairing = settle(sides[0], sides[1], parse_result(result))
            if not isinstance(pairing, Pairing):
                raise LedgerError("a game needs two players, or one player and BYE")
        except LedgerError as error:
            faults[index] = str(error)
            continue
        change.notes += [pairing.note] if pairing.note else []
        label = checked_name(round or "") or None
        reading.games.add(
            index + 1, pairing.white, pairing.black, pairing.outcome, day=day, round=label
        )
    if faults or not typed:
        raise BadGames(faults or {0: "there is no game to add"}, len(typed) > 1)
    try:
        tally = import_typed(change, pool, reading, options)
    except BadRows as error:
        faults = {int(each.place.rpartition(":")[2]) - 1: each.message for each in error.problems}
        raise BadGames(faults, len(typed) > 1) from None
    added = game_rows(change, [game for ids in tally.ids for game in ids])
    parts = [f"Added {counted(len(added), 'game')} on {day}."] if added else []
    if len(added) == 1:
        parts = [f"Added game {n}: {describe(row)}." for n, row in added.items()]
    if filled := game_rows(change, tally.filled):
        parts.append(f"Filled in pending {_listed(filled)}.")
    change.summary = " ".join(parts) or "That is in the ledger already."
    add_details(change, pool, tally)


def _side(change: Change, people: People, name: str, may_be_new: bool) -> Side:
    if no_person(name):
        return people.side(name)
    try:
        player = find_player(change.connection, name)
    except UnknownName as error:
        if may_be_new:
            return people.side(name)
        raise LedgerError(f"{error} Add --new if this is a new player.") from None
    return people.side(f"{player_names(change.connection, [player])[player]} #{player}")


def edit_game(change: Change, game: int, edit: GameEdit) -> None:
    before = _existing(change, [game])[game]
    values = _edited_pairing(change, before, edit)
    if edit.result is not None:
        values["void"] = False
    if edit.day is not None:
        values["played_on"] = edit.day
    if edit.round is not None:
        values["round"] = checked_name(edit.round) or None
    if edit.event is not None:
        values["event_id"] = _event_for(change, before["pool_id"], edit.event)
    if edit == GameEdit():
        raise LedgerError(
            "Say what to change: --result, --date, --white, --black, --round or --event."
        )
    values = {name: value for name, value in values.items() if value != before[name]}
    if not values:
        change.summary = f"Game {game} is like that already."
        return
    amend(change, {game: values})
    change.rewrites_past = True
    change.summary = f"Changed {describe_amendment(before, values)}."
    if before["void"] and "void" not in values:
        change.notes.append(f"Game {game} is still void; giving its --result brings it back.")
    if (
        values.get("outcome") in RATED
        and before["outcome"].status is Status.UNRATED
        and edit.result
    ):
        change.notes.append(
            f'Game {game} was unrated. To keep it so, write "{values["outcome"]} unrated".'
        )
    if edit.day and edit.day > date.today() and (before | values)["outcome"] in RATED:
        change.notes.append(f"Game {game} has a result, but {edit.day} is in the future.")


def _edited_pairing(change: Change, before: GameRow, edit: GameEdit) -> GameRow:
    """The players and the outcome, with BYE and ? meaning what they do in a new game."""
    outcome = before["outcome"] if edit.result is None else parse_result(edit.result)
    absent = NoPerson.BYE if before["outcome"].status is Status.BYE else NoPerson.NOBODY
    sides = [(before[f"{colour}_id"], before[f"{colour}_spelling_id"]) for colour in _COLOURS]
    lacked_player = not all(player for player, _ in sides)
    for at, name in enumerate((edit.white, edit.black)):
        if name is None:
            continue
        if (stand_in := no_person(name)) is NoPerson.BLANK:
            raise LedgerError("Give a player, BYE for a bye, or ? for an unknown opponent.")
        absent = stand_in or absent
        player = None if stand_in else find_player(change.connection, name)
        if player != sides[at][0]:
            sides[at] = player, own_spelling(change, player)
    white, black = (Person(f"#{player}") if player else absent for player, _ in sides)
    if absent in (white, black):
        pairing = settle(white, black, outcome)
        if isinstance(pairing, Pairing):
            outcome, sides = pairing.outcome, sides[::-1] if pairing.swapped else sides
    elif lacked_player and edit.result is None and outcome.status is Status.UNRATED:
        # It went unrated for want of a name, which it now has.
        outcome = Outcome.of(Status.PLAYED, outcome.white, outcome.black)
    values: GameRow = {"outcome": outcome}
    for colour, (player, spelling) in zip(_COLOURS, sides, strict=True):
        values |= {f"{colour}_id": player, f"{colour}_spelling_id": spelling}
    return values


def void_games(change: Change, games: Sequence[int]) -> None:
    rows = _existing(change, games)
    if already := [game for game, row in rows.items() if row["void"]]:
        raise LedgerError(f"Game {already[0]} is void already.")
    change.update(Game, rows, void=True)
    change.rewrites_past = True
    change.summary = f"Voided {_listed(rows)}."


def _listed(rows: Mapping[int, GameRow]) -> str:
    return some_of([f"game {game} ({describe(row)})" for game, row in rows.items()], 5, "; ")


def own_spelling(change: Change, player: int | None) -> int | None:
    """The spelling shown, rather than one that came with a merge and may be parted again."""
    if player is None:
        return None
    shown = player_names(change.connection, [player])[player]
    own = Spelling.player_id == player
    return (change.ids(Spelling, own, Spelling.text == shown) or change.ids(Spelling, own))[0]


def _existing(change: Change, games: Sequence[int]) -> dict[int, GameRow]:
    rows = game_rows(change, [game for game in games if 0 < game < 2**31])
    for game in games:
        if game not in rows:
            raise LedgerError(f"There is no game {game}. `ledger game list` shows their numbers.")
    return rows


def _event_for(change: Change, pool_id: int, reference: str) -> int | None:
    """An event of the game's pool, made if the name is new."""
    if not (name := checked_name(reference)):
        return None
    try:
        event = find_event(
            change.connection, name, find_pool(change.connection, pool_id), partial=False
        )
    except UnknownName:
        change.details.append(f'"{name}" is a new event.')
        return change.insert(Event, pool_id=pool_id, name=name)
    if not change.ids(Event, Event.id == event, Event.pool_id == pool_id):
        raise LedgerError(f"Event #{event} is in another pool than this game.")
    return event
