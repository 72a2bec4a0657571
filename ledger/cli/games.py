"""`ledger game`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from ledger.cli.importing import answer_option, may_ask, players_option, repeat_options
from ledger.cli.options import (
    COUNT,
    DASHED_ARGUMENTS,
    action,
    date_range,
    report,
)

if TYPE_CHECKING:
    from ledger import Ledger, Receipt, Table


@click.group("game")
def game_command() -> None:
    """Add, list, correct and void games.

    \b
    Example:
      ledger game list --player Ada
    """


@game_command.command("add", context_settings=DASHED_ARGUMENTS)
@click.argument("white")
@click.argument("black")
@click.argument("result")
@click.option("--date", metavar="DATE", help="When it was played. Default: today.")
@click.option("--event", metavar="NAME", help="The event that it belongs to.")
@click.option("--round", metavar="R", help="Its round.")
@click.option("--new", is_flag=True, help="Add a player whom the ledger does not know.")
@players_option
@repeat_options
@answer_option
@action(with_moves=True)
def add(ledger: Ledger, white: str, black: str, result: str, **options: Any) -> Receipt:
    """Add one game. RESULT is 1-0, 0-1, 1/2, +/-, -/+ or * for not yet played.

    \b
    Example:
      ledger game add "Ada Lind" "Ben Okoro" 1-0 --date 2026-10-15
    """
    return ledger.add_games([(white, black, result)], ask_near_names=may_ask(options), **options)


@game_command.command("list")
@click.option("--player", metavar="PLAYER", help="Only this player's.")
@click.option("--event", metavar="EVENT", help="Only this event's.")
@date_range
@click.option("--latest", type=COUNT, metavar="N", help="Only the last N.")
@report()
def list_games(ledger: Ledger, **options: Any) -> Table:
    """List games, byes and fixtures, in rating order.

    \b
    Example:
      ledger game list --player Ada --from 2026-10-01
    """
    return ledger.games(**options)


@game_command.command("edit")
@click.argument("game", metavar="ID", type=int)
@click.option("--result", metavar="R", help="The right result. It brings a void game back.")
@click.option("--date", metavar="DATE", help="The right date.")
@click.option("--white", metavar="PLAYER", help="Who really had White.")
@click.option("--black", metavar="PLAYER", help="Who really had Black.")
@click.option("--round", metavar="R", help='The right round, or "" for none.')
@click.option("--event", metavar="EVENT", help='The right event, or "" for none.')
@action()
def edit(ledger: Ledger, **options: Any) -> Receipt:
    """Correct a game, after seeing who would move.

    \b
    Example:
      ledger game edit 41 --result 0-1 --reason "Scoresheet checked"
    """
    return ledger.edit_game(**options)


@game_command.command("void")
@click.argument("games", metavar="ID...", type=int, nargs=-1, required=True)
@action()
def void(ledger: Ledger, games: tuple[int, ...], **options: Any) -> Receipt:
    """Stop a game from counting. It stays on record.

    \b
    Example:
      ledger game void 41 --reason "Entered twice"
    """
    return ledger.void_game(*games, **options)
