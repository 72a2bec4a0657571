"""Games typed in, corrected and voided."""

from collections.abc import Mapping, Sequence
from datetime import date

from ledger.core.errors import BadRows, LedgerError
from ledger.core.messages import Message
from ledger.core.outcome import RATED, Outcome, Status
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
from ledger.intake.summary import add_details
from ledger.journal.amendments import GameRow, amend, describe, describe_amendment, game_rows
from ledger.journal.change import Change
from ledger.requests.fields import reference
from ledger.requests.games import AddGame, AddGames, EditGame, VoidGames
from ledger.requests.imports import ImportGames
from ledger.store.lookup import UnknownName, find_event, find_player
from ledger.store.models import Event, Game, Spelling
from ledger.store.pools import find_pool
from ledger.store.shown_names import player_names

_COLOURS = "white", "black"


class BadGames(LedgerError):
    """Typed games that cannot be accepted: the fault of each, by its place in the batch."""

    def __init__(self, faults: Mapping[int, Message], count: int) -> None:
        self.faults = dict(faults)
        lines = [Message("games.fault", game=n + 1, fault=fault) for n, fault in faults.items()]
        super().__init__("core.lines", lines=lines if count > 1 else list(faults.values()))


def add_games(change: Change, request: AddGame | AddGames) -> None:
    typed = (
        [(request.white, request.black, request.result)]
        if isinstance(request, AddGame)
        else request.games
    )
    day, label = request.date or date.today(), checked_name(request.round or "") or None
    reading, people, faults = Reading("typed"), People(), {}
    for index, (white, black, result) in enumerate(typed):
        try:
            sides = [_side(change, people, reference(each), request.new) for each in (white, black)]
            pairing = settle(sides[0], sides[1], parse_result(result))
            if not isinstance(pairing, Pairing):
                raise LedgerError("games.two_players")
        except LedgerError as error:
            faults[index] = error.message
            continue
        change.notes += [pairing.note] if pairing.note else []
        reading.games.add(
            index + 1, pairing.white, pairing.black, pairing.outcome, day=day, round=label
        )
    if faults or not typed:
        raise BadGames(faults or {0: Message("games.none_typed")}, len(typed))
    as_import = ImportGames(
        event=request.event,
        answers=list(request.given),
        players=request.players,
        interactive=request.interactive,
    )
    try:
        tally = import_typed(change, reading, as_import)
    except BadRows as error:
        faults = {int(each.place.rpartition(":")[2]) - 1: each.message for each in error.problems}
        raise BadGames(faults, len(typed)) from None
    added = game_rows(change, [game for ids in tally.ids for game in ids])
    parts = [Message("games.added", count=len(added), day=day)] if len(added) > 1 else []
    parts += [Message("games.added_one", game=describe(row)) for row in added.values() if not parts]
    if filled := game_rows(change, tally.filled):
        parts.append(Message("games.filled", games=[describe(row) for row in filled.values()]))
    change.summary = Message("core.sentences", parts=parts) if parts else Message("games.known")
    add_details(change, tally)


def _side(change: Change, people: People, name: str, may_be_new: bool) -> Side:
    if no_person(name):
        return people.side(name)
    try:
        player = find_player(change.connection, name)
    except UnknownName as error:
        if may_be_new:
            return people.side(name)
        raise LedgerError("games.unknown_player", cause=error.message) from None
    return people.side(f"{player_names(change.connection, [player])[player]} #{player}")


def edit_game(change: Change, edit: EditGame) -> None:
    game = edit.game
    before = _existing(change, [game])[game]
    values = _edited_pairing(change, before, edit)
    if edit.result is not None:
        values["void"] = False
    if edit.date is not None:
        values["played_on"] = edit.date
    if edit.round is not None:
        values["round"] = checked_name(edit.round) or None
    if edit.event is not None:
        values["event_id"] = _event_for(change, before["pool_id"], edit.event)
    if edit.has_nothing_to_change():
        raise LedgerError("journal.say_what")
    values = {name: value for name, value in values.items() if value != before[name]}
    if not values:
        change.summary = Message("journal.no_change")
        return
    amend(change, {game: values})
    change.rewrites_past = True
    change.summary = Message("games.changed", amendment=describe_amendment(before, values))
    if before["void"] and "void" not in values:
        change.notes.append(Message("games.still_void", game=game))
    if (
        values.get("outcome") in RATED
        and before["outcome"].status is Status.UNRATED
        and edit.result
    ):
        change.notes.append(Message("games.was_unrated", game=game, result=values["outcome"]))
    if edit.date and edit.date > date.today() and (before | values)["outcome"] in RATED:
        change.notes.append(Message("games.future", game=game, date=edit.date))


def _edited_pairing(change: Change, before: GameRow, edit: EditGame) -> GameRow:
    """The players and the outcome, with BYE and ? meaning what they do in a new game."""
    outcome = before["outcome"] if edit.result is None else parse_result(edit.result)
    absent = NoPerson.BYE if before["outcome"].status is Status.BYE else NoPerson.NOBODY
    sides = [(before[f"{colour}_id"], before[f"{colour}_spelling_id"]) for colour in _COLOURS]
    lacked_player = not all(player for player, _ in sides)
    for at, name in enumerate((edit.white, edit.black)):
        if name is None:
            continue
        if (stand_in := no_person(name)) is NoPerson.BLANK:
            raise LedgerError("games.blank_player")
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


def void_games(change: Change, request: VoidGames) -> None:
    rows = _existing(change, request.games)
    if already := [game for game, row in rows.items() if row["void"]]:
        raise LedgerError("games.void_already", game=already[0])
    change.update(Game, rows, void=True)
    change.rewrites_past = True
    change.summary = Message("games.voided", games=[describe(row) for row in rows.values()])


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
            raise LedgerError("games.missing", game=game)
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
        change.details.append(Message("games.new_event", name=name))
        return change.insert(Event, pool_id=pool_id, name=name)
    if not change.ids(Event, Event.id == event, Event.pool_id == pool_id):
        raise LedgerError("games.other_pool", event=event)
    return event
