"""Games typed in, corrected and voided."""

from collections.abc import Mapping, Sequence
from datetime import date

from ledger.actions.typed_games import AskingTyping, GameTyping, TypedGame
from ledger.actions.typed_teams import name_new_teams, on_card, with_edited_teams
from ledger.core.errors import BadRows, LedgerError, UnknownPlayers
from ledger.core.extras import Extras, Seat, read_extras
from ledger.core.messages import Message
from ledger.core.outcome import RATED, Outcome, Status
from ledger.formats.records import Person, Reading
from ledger.formats.values.dates import read_time
from ledger.formats.values.people import (
    NoPerson,
    checked_name,
)
from ledger.intake.imports import import_typed
from ledger.intake.sources.rows import extras_of
from ledger.intake.summary import add_details
from ledger.journal.amendments import (
    GameRow,
    amend,
    describe,
    describe_amendment,
    describe_in_list,
    game_rows,
    with_own_teams,
)
from ledger.journal.change import Change
from ledger.requests.fields import reference
from ledger.requests.games import AddGame, AddGames, EditGame, VoidGames
from ledger.requests.imports import ImportGames
from ledger.store.lookup import UnknownName, find_event, split_number
from ledger.store.models import Event, Game, Spelling
from ledger.store.pools import find_pool
from ledger.store.shown_names import player_names

_COLOURS = "white", "black"
_MOST_LISTED = 200


class BadGames(LedgerError):
    """Typed games that cannot be accepted: the fault of each, by its place in the batch."""

    def __init__(self, faults: Mapping[int, Message], count: int) -> None:
        self.faults = dict(faults)
        lines = [Message("games.fault", game=n + 1, fault=fault) for n, fault in faults.items()]
        super().__init__("core.lines", lines=lines if count > 1 else list(faults.values()))


def add_games(change: Change, request: AddGame | AddGames) -> None:
    if isinstance(request, AddGames):
        typed = [
            (reference(white), reference(black), result) for white, black, result in request.games
        ]
    elif request.places and not request.white:
        typed = [(request.places, "", "")]
    elif request.white and request.black and request.result and not request.places:
        typed = [(request.white, request.black, request.result)]
    else:
        raise LedgerError("games.what_to_type")
    day, label = request.date or date.today(), checked_name(request.round or "") or None
    typing, reading, faults = _typing(change, request), Reading("typed"), {}
    games = []
    for index, texts in enumerate(typed):
        try:
            games.append(typing.game(*texts))
        except LedgerError as error:
            faults[index] = error.message
    if faults or not typed:
        raise BadGames(faults or {0: Message("games.none_typed")}, len(typed))
    games = on_card(games, request)
    colours = _has_colours(typing, games) if request.colours is None else request.colours
    for index, game in enumerate(games):
        change.notes += [game.note] if game.note else []
        reading.games.add(
            index + 1,
            game.white,
            game.black,
            game.outcome,
            day=day,
            time=read_time(request.time or "") if isinstance(request, AddGame) else None,
            round=label,
            coloured=game.may_have_colours
            and colours
            and (request.colours or not game.particulars),
            particulars=game.particulars,
        )
    event = request.event
    if isinstance(typing, AskingTyping):
        if typing.unanswered:
            raise UnknownPlayers(typing.unanswered)
        from ledger.actions.typed_events import event_meant

        event = event and event_meant(change, event, request.given)
    as_import = ImportGames(
        event=event,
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
    if 1 < len(listed := filled | added) <= _MOST_LISTED:
        change.details += map(describe_in_list, listed.values())
    add_details(change, tally)
    name_new_teams(change, listed)


def _has_colours(typing: GameTyping, games: Sequence[TypedGame]) -> bool:
    """A pool's first games set its habit, so there one score or partner speaks for them all."""
    if typing.habits.is_new:
        return not (typing.has_scores or any(game.particulars for game in games))
    return typing.habits.has_colours


def _typing(change: Change, request: AddGame | AddGames) -> GameTyping:
    typing = GameTyping(change, change.pool.id, may_be_new=request.new)
    if isinstance(request, AddGames):
        if request.interactive and not request.new:
            typing = AskingTyping(change, change.pool.id, request.players)
        typing.has_scores |= request.scores
    return typing


def edit_game(change: Change, edit: EditGame) -> None:
    game = edit.game
    before = _existing(change, [game])[game]
    values = _edited_pairing(change, before, edit)
    if (edit.team1, edit.team2, edit.board) != (None, None, None):
        values["extras"] = with_edited_teams(read_extras((before | values)["extras"]), edit).text
    if edit.result is not None or edit.places:
        values["void"] = False
    if edit.date is not None:
        values["played_on"] = edit.date
    if edit.time is not None:
        values["time"] = read_time(edit.time)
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
    if edit.team1 or edit.team2:
        name_new_teams(change, {game: before | values})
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
    """The sides and the result, with BYE and ? meaning what they do in a new game."""
    typing, extras = (
        GameTyping(change, before["pool_id"], may_be_new=False),
        read_extras(before["extras"]),
    )
    old = extras.sides(before["white_id"], before["black_id"])
    if edit.places:
        typed = typing.by_places(edit.places)
    elif (edit.white, edit.black, edit.result) == (None, None, None):
        return {}
    elif len(old) > 2:
        raise LedgerError("games.needs_places", game=edit.game)
    else:
        outcome, score = before["outcome"], extras.score
        if edit.result is not None:
            outcome, score = typing.result(edit.result)
        absent = NoPerson.BYE if before["outcome"].status is Status.BYE else NoPerson.NOBODY
        white, black = (
            typing.side(name)
            if name is not None
            else typing.side(" + ".join(f"#{p}" for p in side))
            if side
            else absent
            for name, side in zip((edit.white, edit.black), old, strict=True)
        )
        if NoPerson.BLANK in (white, black):
            raise LedgerError("games.blank_player")
        is_named_now = (
            not all(old) and not isinstance(white, NoPerson) and not isinstance(black, NoPerson)
        )
        if is_named_now and edit.result is None and outcome.status is Status.UNRATED:
            outcome = Outcome.of(Status.PLAYED, outcome.white, outcome.black)  # it lacked only that
        typed = typing.between(white, black, outcome, score)
    return _stored(change, before, typed, extras)


def _stored(change: Change, before: GameRow, typed: TypedGame, extras: Extras) -> GameRow:
    """A typed game's columns. Whoever stays in the game keeps their spelling."""
    spellings = {before[f"{colour}_id"]: before[f"{colour}_spelling_id"] for colour in _COLOURS}
    spellings |= {seat.player: seat.spelling for seat in extras.others}

    def seat(side: int, person: Person | None) -> Seat:
        player = split_number(person.name)[1] if person else None
        return Seat(
            side, player, player and (spellings.get(player) or own_spelling(change, player))
        )

    new = extras_of(typed.particulars, seat)._replace(teams=extras.teams, board=extras.board)
    values: GameRow = {"outcome": typed.outcome, "extras": new.text}
    for colour, person in zip(_COLOURS, (typed.white, typed.black), strict=True):
        _, values[f"{colour}_id"], values[f"{colour}_spelling_id"] = seat(0, person)
    return with_own_teams(before, values)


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
