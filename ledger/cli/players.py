"""`ledger player`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from ledger.cli.actions import command_for
from ledger.cli.options import (
    report,
)
from ledger.requests.imports import ImportPlayers
from ledger.requests.players import (
    AddPlayer,
    Adjust,
    Anonymise,
    EditPlayer,
    MergePlayers,
    SplitPlayer,
)

if TYPE_CHECKING:
    from ledger import Ledger, Table


@click.group("player")
def player_command() -> None:
    """Add, show, correct and merge players.

    \b
    Example:
      ledger player show "Ada Lind"
    """


player_command.add_command(command_for(AddPlayer))


player_command.add_command(command_for(ImportPlayers))


@player_command.command("list")
@report()
def list_players(ledger: Ledger) -> Table:
    """List everybody, guests and the inactive included.

    \b
    Example:
      ledger player list --output members.xlsx
    """
    return ledger.players()


@player_command.command("show")
@click.argument("player")
@report()
def show(ledger: Ledger, player: str) -> Table:
    """Show a player's peak, streaks, best wins and rating chart.

    \b
    Example:
      ledger player show Ada
    """
    return ledger.player(player)


@player_command.command("opponents")
@click.argument("player")
@report()
def opponents(ledger: Ledger, player: str) -> Table:
    """Show a player's record against each opponent.

    \b
    Example:
      ledger player opponents Ada
    """
    return ledger.opponents(player)


@player_command.command("partners")
@click.argument("player")
@report()
def partners(ledger: Ledger, player: str) -> Table:
    """Show a player's record with each partner.

    \b
    Example:
      ledger player partners Ada
    """
    return ledger.partners(player)


player_command.add_command(command_for(EditPlayer))


player_command.add_command(command_for(Adjust))


@player_command.command("duplicates")
@report()
def duplicates(ledger: Ledger) -> Table:
    """List players with close names who have never met.

    \b
    Example:
      ledger player duplicates
    """
    return ledger.duplicates()


player_command.add_command(command_for(MergePlayers))


player_command.add_command(command_for(SplitPlayer))


player_command.add_command(command_for(Anonymise))
