"""The calculator, rule sets and pools."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ledger.cli import console
from ledger.cli.actions import command_for
from ledger.cli.options import (
    NUMBER,
    date_range,
    open_ledger,
    output_options,
    pool_option,
    report,
)
from ledger.requests.club import AddPool, EditPool, RemoveRules, SetRules

if TYPE_CHECKING:
    from ledger import Ledger, Table


rules_option = click.option(
    "--rules",
    default="elo",
    show_default=True,
    metavar="RULES",
    help="elo, classic, fide or a TOML file.",
)


def _numbers(_: click.Context, __: click.Parameter, text: str | None) -> list[float]:
    try:
        return [float(part) for part in text.split(",")] if text else []
    except ValueError:
        raise click.BadParameter("give numbers with commas between, such as 16,24,32") from None


def _ratings(context: click.Context, parameter: click.Parameter, text: str) -> str:
    for rating in text.replace(",", "+").split("+"):
        click.FLOAT(rating, parameter, context)
    return text


@click.command("calc")
@click.argument("rating", callback=_ratings)
@click.argument("opponent", callback=_ratings)
@click.argument("result")
@click.option("--k", type=NUMBER, metavar="K", help="Use this K.")
@click.option("--games", type=int, metavar="N", help="Games played before. Default: established.")
@click.option(
    "--colour",
    type=click.Choice(["white", "black"]),
    help="For rules that give White an advantage.",
)
@rules_option
@output_options()
def calc_command(format: str | None, output: Path | None, yes: bool, **options: Any) -> None:
    """Work out one game's change. It needs no ledger.

    RESULT is win, draw, loss or a score. Join partners with +, the player first, and further
    opponents and their results with commas.

    \b
    Example:
      ledger calc 1500 1600 win
      ledger calc 1600+1400 1550+1500 10-6
      ledger calc 1600 1400,1500 loss,win
    """
    from ledger.api.calculator import calc

    console.show_table(calc(**options), format, output, yes=yes)


@click.command("predict")
@click.argument("white", metavar="A")
@click.argument("black", metavar="B")
@click.argument("further", nargs=-1, metavar="[C...]")
@click.option("--date", metavar="DATE", help="Of the game. Default: the day after the latest one.")
@report()
def predict_command(
    ledger: Ledger, white: str, black: str, further: tuple[str, ...], **options: Any
) -> Table:
    """Show what each result would do to the players' ratings. A has any first move.

    \b
    Example:
      ledger predict Ada Ben
      ledger predict "Ann + Bob" "Cy + Di"
    """
    return ledger.predict(white, black, *further, **options)


@click.group("rules")
def rules_command() -> None:
    """Show, change and compare rule sets.

    \b
    Example:
      ledger rules show
    """


@rules_command.command("show")
@pool_option
@output_options("toml")
def show_rules(pool: str | None, format: str | None, output: Path | None, yes: bool) -> None:
    """Print the rules in words and as TOML.

    \b
    Example:
      ledger rules show --output club.toml
    """
    if format == "toml" or (not format and output and output.suffix.lower() == ".toml"):
        console.write_bytes(open_ledger(pool).rules_toml().encode(), output, yes=yes)
    else:
        console.show_table(open_ledger(pool).rules(), format, output, yes=yes)


rules_command.add_command(command_for(SetRules))
rules_command.add_command(command_for(RemoveRules))


@rules_command.command("compare")
@click.argument("rules", nargs=-1)
@click.option(
    "--k",
    metavar="16,24,32",
    callback=_numbers,
    help="Try each as one K for everybody. A lone K is set against the current rules.",
)
@date_range
@report()
def compare_rules(ledger: Ledger, rules: tuple[str, ...], **options: Any) -> Table:
    """Test which rules best predict the club's own games.

    Nothing is changed. All games are replayed; --from and --to choose those that are scored.

    \b
    Example:
      ledger rules compare elo classic
      ledger rules compare --k 16,24,32
    """
    return ledger.compare_rules(*rules, **options)


@click.group("pool")
def pool_command() -> None:
    """Keep separate ratings, such as rapid and blitz.

    \b
    Example:
      ledger pool add blitz
    """


pool_command.add_command(command_for(AddPool))


@pool_command.command("list")
@report()
def list_pools(ledger: Ledger) -> Table:
    """List the pools.

    \b
    Example:
      ledger pool list
    """
    return ledger.pools()


pool_command.add_command(command_for(EditPool, pool_is_argument=True))
