"""A paired round's boards: swapping their players, and giving them results."""

from collections.abc import Collection, Mapping

from sqlalchemy import case, select

from ledger.actions.games import edit_game
from ledger.actions.typed_games import GameTyping
from ledger.core.errors import LedgerError
from ledger.core.extras import Extras, read_extras, seats_of
from ledger.core.messages import Mention, Message, joined
from ledger.core.outcome import Outcome, Status, System
from ledger.journal.amendments import GameRow, amend, game_rows, with_own_teams
from ledger.journal.change import Change
from ledger.pairing.boards import Board, swapped
from ledger.pairing.schedule import Rounds
from ledger.reports.boards import board_state, bye_name, numbered_boards
from ledger.reports.event_data import EventData, load_event
from ledger.requests.games import EditGame
from ledger.requests.pairing import RecordResult, SwapPlayers
from ledger.store.bulk import among, read_rows
from ledger.store.lookup import find_event, find_player
from ledger.store.models import Game, Player, Spelling
from ledger.store.pools import load_games


def swap_players(change: Change, request: SwapPlayers) -> None:
    connection, pool = change.connection, change.pool if change.pool_name else None
    data = load_event(connection, find_event(connection, request.event, pool))
    one, other = (find_player(connection, name) for name in (request.one, request.other))
    if one == other:
        raise LedgerError("pairing.same_player")
    name = Rounds(data.event).find(request.round)
    boards = numbered_boards(connection, data, name)
    theirs = [(number, game) for number, game in boards if {one, other} & set(game.players)]
    if not theirs:
        raise LedgerError("pairing.neither_in_round", round=name)
    amendments = {}
    for number, game in theirs:
        if game.outcome.status not in (Status.PENDING, Status.BYE) or len(game.sides) > 2:
            raise LedgerError("pairing.has_result", board=number)
        board = swapped(Board(*map(tuple, game.sides)), one, other)
        spellings = own_spellings(change, board.players)
        seats = seat_columns(board, read_extras(game.extras), spellings)
        amendments[game.id] = with_own_teams(game_rows(change, [game.id])[game.id], seats)
        change.details.append(in_words(number, board, game.outcome))
        if set(board.players) != set(game.players) and _have_met(data, board):
            change.notes.append(Message("pairing.rematch", board=number))
    amend(change, amendments)
    change.needs_consent = True
    change.summary = Message(
        "pairing.swapped", one=Mention(one), other=Mention(other), round=name, event=data.name
    )


def record_result(change: Change, request: RecordResult) -> None:
    """A second tap changes nothing, and one on an old page cannot overwrite a newer result."""
    games = load_games(change.connection, Game.id == request.game)
    if not games:
        raise LedgerError("games.missing", game=request.game)
    game = games[0]
    pool = change.rows(Game, Game.id == game.id)["pool_id"][0]
    outcome, score = GameTyping(change, pool, may_be_new=False).result(request.result)
    if outcome is game.outcome and score in (None, read_extras(game.extras).score):
        return  # a tap on the winner keeps the score
    if board_state(game) != request.seen:
        raise LedgerError("pairing.board_changed")
    is_first = game.outcome is Outcome.PENDING
    edit_game(
        change, EditGame(game.id, result=request.result, date=request.date if is_first else None)
    )
    # A first result is no correction, though it may move later ratings too.
    change.rewrites_past, change.needs_consent = not is_first, True


def own_spellings(change: Change, players: Collection[int]) -> dict[int, int]:
    """Each player's shown name or, failing that, their first spelling."""
    query = select(Spelling.player_id, Spelling.id).join(Player).where(among(Player.id, players))
    is_shown = case((Spelling.text == Player.name, 1), else_=0)
    return dict(read_rows(change.connection, query.order_by(is_shown, Spelling.id.desc())))


def seat_columns(board: Board, extras: Extras, spellings: Mapping[int, int]) -> GameRow:
    """The columns of a game that say who plays."""
    white, black = board.white[0], next(iter(board.black), None)
    if len(board.players) > 2:
        others = tuple(seat._replace(spelling=spellings[seat.player]) for seat in seats_of(board))
        extras = extras._replace(others=others)
    return {
        "white_id": white,
        "black_id": black,
        "white_spelling_id": spellings[white],
        "black_spelling_id": black and spellings[black],
        "extras": extras.text,
    }


def in_words(number: int | None, board: Board, outcome: Outcome) -> Message:
    white, black = (joined(list(map(Mention, side)), " + ") for side in board)
    if board.black:
        return Message("pairing.board", board=number, white=white, black=black)
    return Message("pairing.has_bye", player=white, bye=bye_name(outcome))


def _have_met(data: EventData, board: Board) -> bool:
    """In an event whose system forbids that."""
    is_strict = data.event.system in (System.SWISS, System.ROUND_ROBIN) and bool(board.black)
    return is_strict and any(set(game.players) == set(board.players) for game in data.games)
