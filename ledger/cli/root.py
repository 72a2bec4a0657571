"""The `ledger` command, and the one place where a refusal becomes a message and an exit code."""

import errno
from importlib import import_module
from typing import Any

import click

from ledger.cli.console import note
from ledger.cli.language import LanguageChoice
from ledger.cli.options import not_blank
from ledger.core.errors import LedgerError
from ledger.core.language import LANGUAGES, speaking
from ledger.core.messages import Message
from ledger.core.system_errors import cause_of

# Each command's module, in the order in which --help lists them.
_COMMANDS = {
    "import": "importing",
    "source": "importing",
    "standings": "ratings",
    "history": "ratings",
    "explain": "ratings",
    "player": "players",
    "game": "games",
    "period": "ratings",
    "event": "events",
    "series": "events",
    "season": "events",
    "calc": "rules",
    "predict": "rules",
    "rules": "rules",
    "pool": "rules",
    "serve": "web",
    "site": "web",
    "officer": "access",
    "proposal": "access",
    "log": "upkeep",
    "undo": "upkeep",
    "init": "upkeep",
    "rename": "upkeep",
    "settings": "upkeep",
    "verify": "upkeep",
    "backup": "upkeep",
    "go-back": "upkeep",
    "export": "upkeep",
    "restore": "upkeep",
}


class _Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        members = vars(import_module(f"ledger.cli.{_COMMANDS[cmd_name]}"))
        command: click.Command = members[f"{cmd_name.replace('-', '_')}_command"]
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Click suggests only commands that it has loaded."""
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            for near in get_close_matches(args[0], _COMMANDS, 1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {near!r}?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        ctx.obj = LanguageChoice(ctx.params["lang"], ctx.params["db"])
        ctx.with_resource(speaking(ctx.obj))
        try:
            return super().invoke(ctx)
        except LedgerError as error:
            note(error.message)
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click ends quietly
            file = error.filename or Message("terminal.the_output")
            note(Message("terminal.failed", file=file, cause=cause_of(error)))
        except click.Abort:
            note(Message("terminal.aborted"))
        except Exception as error:
            # Cut short by Ctrl-C, a library's tidying up can fail with an error of its own.
            if _follows_interrupt(error):
                raise click.Abort from None
            raise
        raise click.exceptions.Exit(1)


def _follows_interrupt(error: BaseException | None) -> bool:
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__context__ or error.__cause__
    return error is not None


@click.group(cls=_Root, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--db",
    metavar="PATH_OR_URL",
    type=click.Path(readable=False),
    callback=not_blank,
    help="The ledger: a file, or a postgresql:// address. Default: $LEDGER_DB, else ledger.db.",
)
@click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    envvar="LEDGER_LANG",
    help="The language to answer in. Default: $LEDGER_LANG, else the club's.",
)
@click.version_option(package_name="elo-ledger", prog_name="elo-ledger")
def cli(db: str | None, lang: str | None) -> None:
    """Keep a club's ratings: every game, every point, and the reason for it.

    A PLAYER or an EVENT is a name or "#ID". Reports also take a unique part of a name.

    \b
    Example:
      ledger player import old-rating-list.csv
      ledger import results.csv
      ledger standings
    """
