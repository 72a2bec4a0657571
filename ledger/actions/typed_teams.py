"""The teams and the board of a game that is typed in or corrected."""

from collections.abc import Sequence

from sqlalchemy import select

from ledger.actions.typed_games import TypedGame
from ledger.core.errors import LedgerError
from ledger.core.extras import Extras, read_extras
from ledger.core.messages import Message
from ledger.core.names import plain_form
from ledger.formats.records import Particulars
from ledger.formats.values.people import checked_name
from ledger.journal.amendments import GameRow
from ledger.journal.change import Change
from ledger.requests.games import AddGame, AddGames, EditGame
from ledger.store.models import Game

_MOST_BOARDS = 999


def on_card(games: Sequence[TypedGame], request: AddGame | AddGames) -> list[TypedGame]:
    """The games, as boards of the match that the request names, if it names one."""
    boards: Sequence[int | None] = (
        [request.board] if isinstance(request, AddGame) else request.boards
    )
    teams = _teams(request.team1 or "", request.team2 or "", has_board=any(boards))
    if not teams:
        return list(games)
    if not checked_name(request.event or ""):
        raise LedgerError("typing.match_needs_event")
    if boards and len(boards) != len(games):
        raise LedgerError("typing.board_for_each")
    seated = []
    for game, board in zip(games, boards or range(1, len(games) + 1), strict=True):
        own = game.particulars or Particulars()
        if own.places:
            raise LedgerError("typing.match_of_two")
        in_order = teams[::-1] if game.is_swapped else teams
        seated.append(game._replace(particulars=own._replace(teams=in_order, board=_board(board))))
    return seated


def with_edited_teams(extras: Extras, edit: EditGame) -> Extras:
    """Two empty teams take the game out of its match, and board 0 is none."""
    old = extras.teams or ("", "")
    first = old[0] if edit.team1 is None else edit.team1
    second = old[1] if edit.team2 is None else edit.team2
    if (first, second, edit.board) == (*old, None):
        return extras
    teams = _teams(first, second, has_board=bool(edit.board))
    if teams and (extras.places or any(seat.side > 1 for seat in extras.others)):
        raise LedgerError("typing.match_of_two")
    board = extras.board if edit.board is None else _board(edit.board)
    return extras._replace(teams=teams or (), board=board if teams else None)


def name_new_teams(change: Change, games: dict[int, GameRow]) -> None:
    """A misspelt team would get a line of its own in the table."""
    named = {team for row in games.values() for team in read_extras(row["extras"]).teams}
    if not named:
        return
    events = {row["event_id"] for row in games.values()}
    others = select(Game.extras).where(Game.event_id.in_(events), Game.id.not_in(games), ~Game.void)
    known = {
        plain_form(team): team
        for text in change.connection.scalars(others.distinct())
        for team in read_extras(text).teams
    }
    if known and (new := sorted(team for team in named if plain_form(team) not in known)):
        change.notes.append(Message("typing.new_teams", teams=new, known=sorted(known.values())))


def _teams(first: str, second: str, *, has_board: bool) -> tuple[str, str] | None:
    first, second = checked_name(first), checked_name(second)
    if not (first or second or has_board):
        return None
    if not (first and second) or plain_form(first) == plain_form(second):
        raise LedgerError("typing.two_teams")
    return first, second


def _board(number: int | None) -> int | None:
    if number and not 0 < number <= _MOST_BOARDS:
        raise LedgerError("typing.bad_board", most=_MOST_BOARDS)
    return number or None
