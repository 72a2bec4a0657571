"""`ledger game`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from ledger.cli.actions import command_for
from ledger.cli.options import (
    COUNT,
    date_range,
    report,
)
from ledger.requests.games import AddGame, EditGame, VoidGames

if TYPE_CHECKING:
    from ledger import Ledger, Table


@click.group("game")
def game_command() -> None:
    """Add, list, correct and void games.

    \b
    Example:
      ledger game list --player Ada
    """


game_command.add_command(command_for(AddGame, with_moves=True))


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


game_command.add_command(command_for(EditGame))


game_command.add_command(command_for(VoidGames))
