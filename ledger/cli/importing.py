"""`ledger import`, and the options that it shares with other commands that take names in."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import click

from ledger.cli.console import is_interactive
from ledger.cli.options import action, report, several
from ledger.cli.windows import expand_patterns

if TYPE_CHECKING:
    from ledger import Ledger, Receipt, Table


def _answers(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in value for value in values):
        raise click.BadParameter('write it as "NAME=PLAYER", such as "John Smith=#12"')
    return {name: said.strip() for name, _, said in (value.rpartition("=") for value in values)}


def _file(name: str) -> str | tuple[str, bytes]:
    if name != "-":
        return name
    from ledger.formats.limits import MAX_FILE_BYTES

    return "stdin", sys.stdin.buffer.read(MAX_FILE_BYTES + 1)


class InputFile(click.Path):
    """Standard input is read here, once, since a question makes an action start afresh."""

    def __init__(self) -> None:
        super().__init__(readable=False, allow_dash=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return _file(value) if isinstance(value, str) else value


players_option = click.option(
    "--player",
    "players",
    metavar="NAME=PLAYER",
    multiple=True,
    callback=_answers,
    help="Which player a name means. It is remembered.",
)
answer_option = click.option(
    "--answer",
    "answers",
    metavar="[KEY=]ANSWER",
    multiple=True,
    help="Answer a question as its message says.",
)
repeat_options = several(
    click.option("--same-games", is_flag=True, help="Games that look alike are the same."),
    click.option("--allow-repeats", is_flag=True, help="Games that look alike are further games."),
)
file_options = several(
    click.option("--sheet", metavar="NAME", help="Read only this sheet of a workbook."),
    click.option("--encoding", metavar="NAME", help="The text's encoding, such as cp1250."),
    click.option("--established", is_flag=True, help="Credit 30 games with each opening rating."),
    click.option("--skip-bad-rows", is_flag=True, help="Import the rest, and list the bad rows."),
    players_option,
    answer_option,
)


def may_ask(options: dict[str, Any]) -> bool:
    return is_interactive() and not options["yes"] and not options["dry_run"]


@click.command("import")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=InputFile(), callback=expand_patterns
)
@click.option("--source", metavar="NAME", help="FILE is the whole of this source, new or known.")
@click.option("--event", metavar="NAME", help="Make all the games one event of this name.")
@click.option("--date", metavar="DATE", help="When the games of an undated file were played.")
@click.option("--columns", metavar="white=A,...", help="Which column is which, by name or number.")
@click.option("--day-first/--month-first", default=None, help="How to read dates like 03/04/2026.")
@click.option(
    "--use-ratings/--ignore-ratings",
    default=None,
    help="Open newcomers at the file's ratings. Default: yes, except from online sites.",
)
@repeat_options
@click.option("--guests", is_flag=True, help="New players are visitors: rated, but not listed.")
@click.option("--members-only", is_flag=True, help="Leave out games with anybody not a member.")
@click.option("--speed", metavar="SPEED", help="From an online site, only games such as blitz.")
@file_options
@action()
def import_command(ledger: Ledger, files: tuple[Any, ...], **options: Any) -> Receipt:
    """Add results from spreadsheets, TRF, PGN or crosstables.

    Import the same sheet whenever it has changed: new rows are added, edited ones corrected and
    deleted ones withdrawn. If any row is bad, nothing is written. A FILE of - is standard input.

    \b
    Example:
      ledger import results.csv
      ledger import results.csv --source club --yes
      ledger import blitz.csv --date 2026-10-15 --event "October Blitz"
    """
    if options["same_games"] and options["allow_repeats"]:
        raise click.UsageError("Give only one of --same-games and --allow-repeats.")
    return ledger.import_games(*files, ask_near_names=may_ask(options), **options)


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
