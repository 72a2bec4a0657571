"""What commands have in common. A command's function gets a `Ledger` and returns its result."""

import functools
from collections.abc import Callable
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ledger.cli import console
from ledger.core.errors import LedgerError

if TYPE_CHECKING:
    from ledger.api.ledger import Ledger
    from ledger.output.table import Table

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

FORMATS = ("table", "csv", "json", "markdown", "html", "xlsx")


class _Count(click.types.IntParamType):
    """Unlike an `IntRange`, it keeps its bounds out of the help."""

    def __init__(self, least: int) -> None:
        self._least = least

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return click.IntRange(self._least, 1_000_000_000).convert(value, param, ctx)


class _Number(click.types.FloatParamType):
    """To Python's interface NaN is a missing value, but typed it is a mistake."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isnan(number := super().convert(value, param, ctx)):
            raise LedgerError("core.cannot_take", name=param and param.opts[0], value=value)
        return number


NUMBER = _Number()
COUNT, COUNT_OR_ZERO = _Count(1), _Count(0)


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
    click.option("--group", metavar="NAME", help="Only this group."),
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


def open_ledger(pool: str | None = None) -> "Ledger":
    from ledger.api.ledger import Ledger

    context = click.get_current_context()
    context.call_on_close(console.bars.close)
    root = context.find_root()
    ledger = Ledger(
        root.params["db"], pool=pool, notify=console.note, progress=console.bars.advance
    )
    root.obj.database = ledger.database
    return ledger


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
