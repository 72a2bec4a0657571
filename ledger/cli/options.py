"""What commands have in common. A command's function gets a `Ledger` and returns its result."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ledger.cli import console

if TYPE_CHECKING:
    from ledger.api.ledger import Ledger
    from ledger.core.receipt import Receipt
    from ledger.output.table import Table

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

FORMATS = ("table", "csv", "json", "markdown", "html", "xlsx")
PERIODS = click.Choice(["weekly", "monthly", "quarterly", "yearly"])
# So that a penalty such as -10, or the result -/+, is not taken for an option.
DASHED_ARGUMENTS = {"ignore_unknown_options": True}


class _Count(click.types.IntParamType):
    """Unlike an `IntRange`, it keeps its bounds out of the help."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return click.IntRange(1, 1_000_000_000).convert(value, param, ctx)


COUNT = _Count()


def not_blank(_: click.Context | None, __: click.Parameter | None, value: Any) -> Any:
    """A script's unset variable must not stand for this folder, or for the default."""
    if value == "":
        raise click.BadParameter("it cannot be empty")
    return value


class GivenPath(click.Path):
    def __init__(self, *, dir_okay: bool = True) -> None:
        super().__init__(dir_okay=dir_okay, readable=False, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(not_blank(ctx, param, value), param, ctx)


def several(*decorators: Decorator) -> Decorator:
    return lambda command: functools.reduce(lambda f, each: each(f), reversed(decorators), command)


pool_option = click.option(
    "--pool", metavar="NAME", callback=not_blank, help="The pool of ratings. Default: the first."
)
date_range = several(
    click.option("--from", "start", metavar="DATE", help="The first day."),
    click.option("--to", "end", metavar="DATE", help="The last day."),
)
category = several(
    click.option("--under", type=COUNT, metavar="RATING", help="Only those rated under this."),
    click.option("--list", "on_list", metavar="PERIOD", help="The list that --under goes by."),
    click.option("--born-since", type=COUNT, metavar="YEAR", help="Only those born then or later."),
)
output_option = click.option(
    "--output",
    "-o",
    type=GivenPath(dir_okay=False),
    help="Write to this file, in the format that its extension implies.",
)


replace_option = click.option(
    "--yes", "-y", is_flag=True, help="Replace the file even if it is not a report."
)


def format_option(*more_formats: str) -> Decorator:
    formats = click.Choice([*FORMATS, *more_formats], case_sensitive=False)
    return click.option("--format", type=formats, help="Default: table.")


def output_options(*more_formats: str) -> Decorator:
    return several(format_option(*more_formats), output_option, replace_option)


_dry_run = click.option(
    "--dry-run", is_flag=True, help="Show what would happen, and change nothing."
)
terms_options = several(
    click.option("--reason", metavar="TEXT", help="Why, for the journal."),
    _dry_run,
    click.option("--yes", "-y", is_flag=True, help="Agree without being asked."),
)
# For commands that make no journal entry. A script may pass the same options to every writer.
unjournalled = several(_dry_run, click.option("--reason", hidden=True, expose_value=False))
unasked = click.option("--yes", "-y", is_flag=True, hidden=True, expose_value=False)


def open_ledger(pool: str | None = None) -> "Ledger":
    from ledger.api.ledger import Ledger

    context = click.get_current_context()
    context.call_on_close(console.bars.close)
    db = context.find_root().params["db"]
    return Ledger(db, pool=pool, notify=console.note, progress=console.bars.advance)


def report(*more_formats: str) -> Callable[[Callable[..., "Table"]], Callable[..., Any]]:
    def decorate(function: Callable[..., "Table"]) -> Callable[..., Any]:
        @several(pool_option, output_options(*more_formats))
        @functools.wraps(function)
        def command(
            pool: str | None, format: str | None, output: Path | None, yes: bool, **options: Any
        ) -> None:
            console.show_table(function(open_ledger(pool), **options), format, output, yes=yes)

        return command

    return decorate


def action(*, with_moves: bool = False) -> Callable[[Callable[..., "Receipt"]], Callable[..., Any]]:
    """`with_moves`: show who moved even when the past was not rewritten."""

    def decorate(function: Callable[..., "Receipt"]) -> Callable[..., Any]:
        @several(pool_option, terms_options)
        @functools.wraps(function)
        def command(pool: str | None, **options: Any) -> None:
            run_action(functools.partial(function, open_ledger(pool)), options, with_moves)

        return command

    return decorate


def run_action(
    act: Callable[..., "Receipt"], options: dict[str, Any], with_moves: bool = False
) -> None:
    """Each question is asked with no transaction open, and the action then starts afresh."""
    from ledger.cli.questions import answer
    from ledger.core.errors import LedgerError
    from ledger.core.receipt import NeedsConsent

    while True:
        try:
            receipt = act(**options)
            break
        except NeedsConsent as need:
            if options.get("agreed"):
                console.note("The ledger has changed since that preview. Here is a new one.")
            console.show_preview(need.preview)
            if not console.is_interactive():
                raise
            if not click.confirm("Go ahead?", err=True):
                raise LedgerError("Nothing was changed.") from None
            options["agreed"] = need.preview.fingerprint
        except LedgerError as question:
            console.bars.close()
            if not (console.is_interactive() and answer(question, options)):
                raise
    if options.get("agreed") and receipt.entry:
        console.say(f"Done, as entry {receipt.entry} of the journal.")
        return
    console.show_outcome(receipt, dry_run=options["dry_run"], with_moves=with_moves)
