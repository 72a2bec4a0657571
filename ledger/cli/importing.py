"""`ledger import`, and the options that it shares with other commands that take names in."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import click

from ledger.cli.console import is_interactive
from ledger.cli.options import action, several
from ledger.cli.windows import expand_patterns

if TYPE_CHECKING:
    from ledger import Ledger, Receipt


def _answers(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in value for value in values):
        raise click.BadParameter('write it as "NAME=PLAYER", such as "John Smith=#12"')
    return {name: said.strip() for name, _, said in (value.rpartition("=") for value in values)}


def _file(name: str) -> str | tuple[str, bytes]:
    if name != "-":
        return name
    from ledger.importers.limits import MAX_FILE_BYTES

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
@click.option("--event", metavar="NAME", help="Make each whole file one event of this name.")
@click.option("--date", metavar="DATE", help="When the games of an undated file were played.")
@click.option("--columns", metavar="white=A,...", help="Which column is which, by name or number.")
@click.option("--day-first/--month-first", default=None, help="How to read dates like 03/04/2026.")
@click.option(
    "--use-ratings/--ignore-ratings",
    default=None,
    help="Open newcomers at the file's ratings. Default: yes, except from online sites.",
)
@click.option("--same-games", is_flag=True, help="Rows that look like stored games are those.")
@click.option("--allow-repeats", is_flag=True, help="Rows that look like stored games are new.")
@click.option("--guests", is_flag=True, help="New players are visitors: rated, but not listed.")
@click.option("--speed", metavar="SPEED", help="From an online site, only games such as blitz.")
@file_options
@action()
def import_command(ledger: Ledger, files: tuple[Any, ...], **options: Any) -> Receipt:
    """Add results from spreadsheets, TRF, PGN or crosstables.

    Games that the ledger has are skipped, so the same growing file can be imported every week.
    If any row is bad, nothing is written. A FILE of - is standard input.

    \b
    Example:
      ledger import results.csv
      ledger import blitz.csv --date 2026-10-15 --event "October Blitz"
    """
    if options["same_games"] and options["allow_repeats"]:
        raise click.UsageError("Give only one of --same-games and --allow-repeats.")
    return ledger.import_games(*files, ask_near_names=may_ask(options), **options)
