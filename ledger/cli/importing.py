"""`ledger import` and `ledger source`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from ledger.cli.actions import command_for
from ledger.cli.options import report
from ledger.requests.imports import ImportGames

if TYPE_CHECKING:
    from ledger import Ledger, Table

import_command = command_for(ImportGames)


@click.group("source")
def source_command() -> None:
    """List the sheets and files that games came from.

    \b
    Example:
      ledger source list
    """


@source_command.command("list")
@report()
def list_sources(ledger: Ledger) -> Table:
    """List the sources, with their games and when they last changed.

    \b
    Example:
      ledger source list
    """
    return ledger.sources()


@source_command.command("show")
@click.argument("name")
@report()
def show_source(ledger: Ledger, name: str) -> Table:
    """Show what a source holds, and its versions.

    \b
    Example:
      ledger source show results.csv
    """
    return ledger.source(name)
