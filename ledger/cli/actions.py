"""A command for each request: its options, its questions, its preview and its receipt."""

import inspect
import sys
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from ledger.cli import console
from ledger.cli.options import NUMBER, GivenPath, not_blank, open_ledger
from ledger.cli.windows import expand_patterns
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.receipt import NeedsConsent
from ledger.requests.base import Request
from ledger.requests.fields import Field

if TYPE_CHECKING:
    from ledger import Ledger


class _InputFile(click.Path):
    """Standard input is read here, once, since a question makes an action start afresh."""

    def __init__(self) -> None:
        super().__init__(readable=False, allow_dash=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value != "-":
            return not_blank(ctx, param, value)
        from ledger.formats.limits import MAX_FILE_BYTES

        return "stdin", sys.stdin.buffer.read(MAX_FILE_BYTES + 1)


def _pairs(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in value for value in values):
        raise click.BadParameter('write it as "NAME=PLAYER", such as "John Smith=#12"')
    return {name: said.strip() for name, _, said in (value.rpartition("=") for value in values)}


_BY_KIND: dict[str, dict[str, Any]] = {
    "whole": {"type": int, "metavar": "N"},
    "wholes": {"type": int, "multiple": True},
    "number": {"type": NUMBER},
    "texts": {"multiple": True, "metavar": "TEXT"},
    "date": {"metavar": "DATE"},
    "date or none": {"metavar": "DATE"},
    "player": {"metavar": "PLAYER"},
    "players": {"multiple": True, "metavar": "PLAYER"},
    "event": {"metavar": "EVENT"},
    "source": {"metavar": "NAME"},
    "flag": {"is_flag": True},
    "switch": {"is_flag": True, "default": None},
    "path": {"type": GivenPath()},
    "file": {"type": _InputFile(), "callback": expand_patterns},
    "files": {"type": _InputFile(), "callback": expand_patterns, "multiple": True},
    "pairs": {"multiple": True, "callback": _pairs},
}


def _parameter(field: Field[Any, Any]) -> click.Parameter:
    settings = dict(_BY_KIND.get(field.kind, {}))
    if field.is_argument:
        is_many = settings.pop("multiple", False)
        settings |= {"metavar": field.metavar or None, "nargs": -1 if is_many else 1}
        required = field.required or field.kind == "files"
        return click.Argument([field.name], required=required, **settings)
    if field.kind == "choice":
        settings["type"] = click.Choice(list(field.choices))
    elif field.metavar or "is_flag" not in settings:
        settings["metavar"] = field.metavar or settings.get("metavar", field.name.upper())
    if field.default:
        settings |= {"default": field.default, "show_default": True}
    names = [*field.flag.split(), field.name]
    return click.Option(names, help=field.help, required=field.required, **settings)


def parameters(request: type[Request]) -> list[click.Parameter]:
    every_move = click.Option(["--all-moves"], is_flag=True, help="List the smallest moves too.")
    own = [_parameter(field) for field in request.fields.values() if field.in_terminal]
    return [*own, every_move] if request.moves_ratings else own


def help_of(request: type[Request]) -> str:
    examples = "".join(f"\n  ledger {request.command} {each}" for each in request.examples)
    hints = "".join(f" {f.help}" for f in request.fields.values() if f.kind == "files")
    return f"{inspect.getdoc(request)}{hints}\n\n\b\nExample:{examples}"


def command_for(
    request: type[Request], *, with_moves: bool = False, pool_is_argument: bool = False
) -> click.Command:
    """`with_moves`: show who moved even when no earlier rating changed."""

    def run(pool: str | None = None, **options: Any) -> None:
        run_request(open_ledger(pool), request, options, with_moves)

    pool: click.Parameter = click.Argument(["pool"])
    if not pool_is_argument:
        text = "The pool of ratings. Default: the first."
        pool = click.Option(["--pool"], metavar="NAME", callback=not_blank, help=text)
    formats = click.Choice(["text", "json"], case_sensitive=False)
    format = click.Option(["--format"], type=formats, help="Of the receipt. Default: text.")
    # So that a penalty such as -10, or the result -/+, is not taken for an option.
    has_dashes = any(
        f.is_argument and f.name in ("points", "result") for f in request.fields.values()
    )
    return click.Command(
        request.command.split()[-1],
        {"ignore_unknown_options": has_dashes},
        run,
        [*parameters(request), format, *([pool] if request.moves_ratings else [])],
        help_of(request),
    )


def run_request(
    ledger: "Ledger", request: type[Request], options: dict[str, Any], with_moves: bool = False
) -> None:
    """Each question is asked with no transaction open, and the action then starts afresh."""
    from ledger.cli.questions import answer

    as_json = options.pop("format", None) == "json"
    can_ask = console.is_interactive() and not as_json
    show = partial(
        console.show_receipt, every_move=options.pop("all_moves", False), as_json=as_json
    )
    if options.get("same_games") and options.get("allow_repeats"):
        raise click.UsageError("Give only one of --same-games and --allow-repeats.")
    if can_ask:
        options["yes"] = bool(options["yes"])
        if "interactive" in request.fields:
            options["interactive"] = not (options["yes"] or options["dry_run"])
    while True:
        try:
            receipt = ledger.run(request(**options))
            break
        except NeedsConsent as need:
            if options.get("agreed"):
                console.note(Message("forms.stale_preview"))
            show(need.preview, is_preview=True)
            if not can_ask:
                raise
            if not console.confirm(Message("terminal.go_ahead")):
                raise LedgerError("core.declined") from None
            options["agreed"] = need.preview.fingerprint
        except LedgerError as question:
            console.bars.close()
            if not (can_ask and answer(question, options)):
                raise
    if receipt.entry and options.get("language"):
        ledger.database.language = options["language"]
    if options.get("agreed") and receipt.entry:
        console.say(Message("terminal.done", entry=receipt.entry))
        return
    is_preview = options["dry_run"]
    show(receipt, is_preview=is_preview, with_moves=with_moves)
    if is_preview:
        console.note(Message("terminal.dry_run"))
