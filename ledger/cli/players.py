"""`ledger player`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from ledger.cli import console
from ledger.cli.importing import (
    InputFile,
    answer_option,
    file_options,
    may_ask,
    players_option,
    repeat_options,
)
from ledger.cli.options import (
    DASHED_ARGUMENTS,
    action,
    report,
    several,
)
from ledger.cli.windows import expand_patterns

if TYPE_CHECKING:
    from ledger import Ledger, Receipt, Table


_details = several(
    click.option("--rating", type=float, metavar="R", help="The opening rating."),
    click.option("--games", type=int, metavar="N", help="The games that it was earned in."),
    click.option("--peak", type=float, metavar="R", help="Their highest rating before that."),
    click.option("--born", type=int, metavar="YEAR", help="The year of birth."),
    click.option("--fide-id", metavar="ID", help="The FIDE ID."),
)


@click.group("player")
def player_command() -> None:
    """Add, show, correct and merge players.

    \b
    Example:
      ledger player show "Ada Lind"
    """


@player_command.command("add")
@click.argument("name")
@_details
@click.option("--guest", is_flag=True, help="Rate them, but leave them off the lists.")
@click.option("--namesake", is_flag=True, help="They are not the known player of this name.")
@players_option
@action()
def add(ledger: Ledger, **options: Any) -> Receipt:
    """Add a player, with the rating that they bring.

    \b
    Example:
      ledger player add "Ada Lind" --rating 1720 --games 85
    """
    return ledger.add_player(ask_near_names=may_ask(options), **options)


@player_command.command("import")
@click.argument("file", type=InputFile(), callback=expand_patterns)
@click.option("--columns", metavar="name=A,...", help="Which column is which, by name or number.")
@click.option(
    "--fide-id", "fide_ids", metavar="ID", multiple=True, help="Take this player from a FIDE list."
)
@click.option(
    "--federation",
    "federations",
    metavar="CODE",
    multiple=True,
    help="Take all of these from a FIDE list.",
)
@click.option(
    "--speed",
    type=click.Choice(["standard", "rapid", "blitz"]),
    help="Which rating of a FIDE list. Default: by the pool's name, else standard.",
)
@file_options
@action()
def import_roster(ledger: Ledger, **options: Any) -> Receipt:
    """Add players and opening ratings from a roster or a FIDE list.

    A roster has columns such as name, rating, games and born. From a FIDE list only the ledger's
    own players are taken, unless others are chosen.

    \b
    Example:
      ledger player import old-list.csv --established
      ledger player import old-list.csv --columns "rating=Club grade"
    """
    return ledger.import_players(ask_near_names=may_ask(options), **options)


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


@player_command.command("edit")
@click.argument("player")
@click.option("--name", metavar="NAME", help="The name to show. The old one is still recognised.")
@click.option("--spelling", "spellings", metavar="TEXT", multiple=True, help="Another spelling.")
@click.option(
    "--drop-spelling", "drop_spellings", metavar="TEXT", multiple=True, help="Forget a spelling."
)
@_details
@click.option("--guest/--member", default=None, help="A guest is rated but not listed.")
@action()
def edit(ledger: Ledger, **options: Any) -> Receipt:
    """Change a player's name, opening rating or other details.

    --born 0, --peak 0 and --fide-id "" clear those.

    \b
    Example:
      ledger player edit "Ada Lind" --rating 1750 --games 30
    """
    return ledger.edit_player(**options)


@player_command.command("adjust", context_settings=DASHED_ARGUMENTS)
@click.argument("player")
@click.argument("points", type=float)
@click.option("--date", metavar="DATE", required=True, help="It applies after that day's games.")
@action()
def adjust(ledger: Ledger, yes: bool, **options: Any) -> Receipt:
    """Give a player a dated bonus or penalty.

    \b
    Example:
      ledger player adjust "Ada Lind" -10 --date 2026-10-15 --reason "No-show"
    """
    return ledger.adjust(yes=yes or not console.is_interactive(), **options)


@player_command.command("duplicates")
@report()
def duplicates(ledger: Ledger) -> Table:
    """List players with close names who have never met.

    \b
    Example:
      ledger player duplicates
    """
    return ledger.duplicates()


@player_command.command("merge")
@click.argument("duplicate")
@click.argument("kept")
@repeat_options
@answer_option
@action()
def merge(ledger: Ledger, **options: Any) -> Receipt:
    """Join two players who are one person. Both spellings are remembered.

    \b
    Example:
      ledger player merge "Jon Smith" "John Smith"
    """
    return ledger.merge(**options)


@player_command.command("split")
@click.argument("player")
@click.option("--spelling", metavar="TEXT", help="Move this spelling and the games read with it.")
@click.option(
    "--game",
    "games",
    type=int,
    metavar="ID",
    multiple=True,
    help="Move this game. Repeat it for more.",
)
@click.option("--to", metavar="PLAYER", help="To this player. Default: to a new one.")
@click.option("--name", metavar="NAME", help="The new player's name. Default: the same.")
@action()
def split(ledger: Ledger, **options: Any) -> Receipt:
    """Move games to a namesake, one by one or by spelling.

    \b
    Example:
      ledger player split "John Smith" --game 41 --name "John Smith (junior)"
    """
    return ledger.split(**options)


@player_command.command("anonymise")
@click.argument("player")
@action()
def anonymise(ledger: Ledger, **options: Any) -> Receipt:
    """Remove a leaver's name for good, moving no rating.

    \b
    Example:
      ledger player anonymise "Ada Lind"
    """
    return ledger.anonymise(**options)
