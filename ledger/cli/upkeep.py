"""Creating, checking and handing on a ledger, and its journal."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ledger.cli import console
from ledger.cli.actions import command_for, help_of, parameters, run_request
from ledger.cli.options import (
    COUNT,
    format_option,
    open_ledger,
    output_option,
    pool_option,
    report,
)
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.output.table import Column, Table
from ledger.requests.base import Request
from ledger.requests.club import EditSettings, Init, Rename
from ledger.requests.upkeep import BackUp, Export, GoBack, Repair, Restore, Undo

if TYPE_CHECKING:
    from ledger import Ledger


init_command = command_for(Init)


rename_command = command_for(Rename)


@click.command("settings", params=parameters(EditSettings), help=help_of(EditSettings))
@format_option()
@output_option
def settings_command(format: str | None, output: Path | None, **options: Any) -> None:
    ledger = open_ledger()
    if all(options[name] is None for name in EditSettings.fields.keys() - Request.fields.keys()):
        console.show_table(ledger.settings(), format, output, yes=options["yes"])
    else:
        run_request(ledger, EditSettings, options | {"format": format})


@click.command("log")
@click.option("--latest", type=COUNT, metavar="N", help="Only the last N entries.")
@report()
def log_command(ledger: Ledger, **options: Any) -> Table:
    """List every action, with its time, reason and effect.

    \b
    Example:
      ledger log --latest 10
    """
    return ledger.log(**options)


undo_command = command_for(Undo)


@click.command("verify", params=parameters(Repair))
@click.option("--repair", is_flag=True, help="Rebuild every rating from the games.")
@pool_option
@format_option()
@output_option
def verify_command(
    repair: bool, pool: str | None, format: str | None, output: Path | None, **options: Any
) -> None:
    """Check every stored number against a fresh replay.

    All pools are checked. With --format or --output, each fault is a row.

    \b
    Example:
      ledger verify
    """
    ledger = open_ledger(pool)
    if repair:
        run_request(ledger, Repair, options | {"format": format}, with_moves=True)
        return
    faults = ledger.verify()
    if format or output:
        table = Table(
            Message("output.faults"),
            [Column("fault", "Fault")],
            [{"fault": each} for each in faults],
        )
        console.show_table(table, format, output, yes=options["yes"])
    if faults:
        raise LedgerError("journal.faults", faults=faults)
    if not (format or output):
        console.say(Message("terminal.verified"))


backup_command = command_for(BackUp)


go_back_command = command_for(GoBack)


export_command = command_for(Export)


restore_command = command_for(Restore)
