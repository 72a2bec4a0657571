"""Rating lists, histories and statements."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from ledger.cli.actions import command_for
from ledger.cli.options import (
    COUNT,
    COUNT_OR_ZERO,
    category,
    date_range,
    report,
)
from ledger.requests.club import Publish

if TYPE_CHECKING:
    from ledger import Ledger, Table


@click.command("standings")
@click.option("--as-of", metavar="DATE", help="As it stood after that day's games.")
@click.option("--all", is_flag=True, help="Include leavers, the inactive and those with few games.")
@click.option(
    "--min-games", type=COUNT_OR_ZERO, metavar="N", help="Only those with N games or more."
)
@click.option(
    "--active-months", type=COUNT_OR_ZERO, metavar="N", help="Only those with a game in N months."
)
@click.option("--limit", type=COUNT, metavar="N", help="Only the top N.")
@category
@report("chat")
def standings_command(ledger: Ledger, **options: Any) -> Table:
    """Show the club by rating.

    \b
    Example:
      ledger standings --as-of 2026-09-30
      ledger standings --limit 10 --format chat
    """
    return ledger.standings(**options)


@click.command("history")
@click.argument("player")
@date_range
@click.option("--against", metavar="PLAYER", help="Only the games against this opponent.")
@report()
def history_command(ledger: Ledger, **options: Any) -> Table:
    """Show a player's games, with every change and its K.

    \b
    Example:
      ledger history "Ada Lind" --against "Ben Okoro"
    """
    return ledger.history(**options)


@click.command("explain")
@click.argument("player")
@click.option("--since", metavar="PERIOD", help="The list to start from. Default: the latest.")
@report()
def explain_command(ledger: Ledger, **options: Any) -> Table:
    """Say why a rating has moved since the last list.

    The statement covers the player's games, corrections to them, the knock-on from other
    people's corrections, and adjustments. It adds up to the hundredth.

    \b
    Example:
      ledger explain "Ada Lind" --since 2026-10
    """
    return ledger.explain(**options)


@click.group("period")
def period_command() -> None:
    """List, show and publish rating periods.

    \b
    Example:
      ledger period publish 2026-10
    """


@period_command.command("list")
@report()
def list_periods(ledger: Ledger) -> Table:
    """List the periods, with their games and revisions.

    \b
    Example:
      ledger period list
    """
    return ledger.periods()


@period_command.command("show")
@click.argument("period")
@click.option("--published", is_flag=True, help="As last published, not as now known.")
@click.option("--revision", type=COUNT, metavar="N", help="As published in that revision.")
@click.option("--limit", type=COUNT, metavar="N", help="Only the top N.")
@category
@report("chat")
def show_period(ledger: Ledger, **options: Any) -> Table:
    """Show everybody's rating at the end of a period.

    \b
    Example:
      ledger period show 2026-09 --published --under 1600
    """
    return ledger.period(**options)


@period_command.command("table")
@click.option("--from", "start", metavar="PERIOD", help="The first period.")
@click.option("--to", "end", metavar="PERIOD", help="The last period.")
@report()
def period_table(ledger: Ledger, **options: Any) -> Table:
    """List every rating at the end of each period played in, ready to plot.

    \b
    Example:
      ledger period table --from 2026-01 --output ratings.csv
    """
    return ledger.period_table(**options)


period_command.add_command(command_for(Publish))
