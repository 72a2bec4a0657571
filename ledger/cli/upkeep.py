"""Creating, checking and handing on a ledger, and its journal."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ledger.cli import console
from ledger.cli.options import (
    COUNT,
    GivenPath,
    action,
    format_option,
    open_ledger,
    output_option,
    pool_option,
    report,
    run_action,
    terms_options,
    unasked,
    unjournalled,
)
from ledger.cli.rules import period_option, rules_option
from ledger.core.errors import LedgerError
from ledger.output.table import Column, Table

if TYPE_CHECKING:
    from ledger import Ledger, Receipt


_FAULTS_SHOWN = 20


@click.command("init")
@click.option("--name", metavar="TEXT", help="The club's name, to head its lists.")
@rules_option
@period_option
@action()
def init_command(ledger: Ledger, **options: Any) -> Receipt:
    """Start a ledger with a name or other rules.

    With neither, there is no need: the first import creates one.

    \b
    Example:
      ledger init --name "Riverside Chess Club" --rules fide
    """
    return ledger.init(**options)


@click.command("rename")
@click.argument("name")
@terms_options
def rename_command(**options: Any) -> None:
    """Set the club's name, which heads its lists.

    \b
    Example:
      ledger rename "Riverside Chess Club"
    """
    run_action(open_ledger().rename, options)


@click.command("settings")
@click.option("--encoding", metavar="NAME", help="Of files that are not Unicode, such as cp1250.")
@click.option("--day-first/--month-first", default=None, help="How to read dates like 03/04/2026.")
@format_option()
@output_option
@terms_options
def settings_command(format: str | None, output: Path | None, **options: Any) -> None:
    """Show or change what holds for the whole club.

    \b
    Example:
      ledger settings --encoding cp1250 --day-first
    """
    ledger = open_ledger()
    if options["encoding"] is None and options["day_first"] is None:
        console.show_table(ledger.settings(), format, output, yes=options["yes"])
    else:
        run_action(ledger.edit_settings, options)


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


@click.command("undo")
@click.argument("entry", type=int, required=False)
@action()
def undo_command(ledger: Ledger, **options: Any) -> Receipt:
    """Reverse an entry of the journal; by default the latest.

    \b
    Example:
      ledger undo 14 --reason "Wrong file"
    """
    return ledger.undo(**options)


@click.command("verify")
@click.option("--repair", is_flag=True, help="Rebuild every rating from the games.")
@pool_option
@format_option()
@output_option
@terms_options
def verify_command(
    repair: bool, pool: str | None, format: str | None, output: Path | None, **terms: Any
) -> None:
    """Check every stored number against a fresh replay.

    All pools are checked. With --format or --output, each fault is a row.

    \b
    Example:
      ledger verify
    """
    ledger = open_ledger(pool)
    if repair:
        run_action(ledger.repair, terms, with_moves=True)
        return
    faults = ledger.verify()
    if format or output:
        table = Table("Faults", [Column("fault", "Fault")], [{"fault": each} for each in faults])
        console.show_table(table, format, output, yes=terms["yes"])
    if faults:
        more = ["and more"] if len(faults) > _FAULTS_SHOWN else []
        advice = "`ledger verify --repair` rebuilds every rating from the games."
        raise LedgerError("\n".join([*faults[:_FAULTS_SHOWN], *more, advice]))
    if not (format or output):
        console.say("Every stored rating, change and snapshot agrees with a fresh replay.")


@click.command("backup")
@click.argument("file", type=GivenPath())
@click.option("--yes", "-y", is_flag=True, help="Replace FILE if it exists.")
@unjournalled
def backup_command(file: Path, yes: bool, dry_run: bool) -> None:
    """Copy the ledger to a file, even while it is in use.

    \b
    Example:
      ledger backup ledger-2026-10.db
    """
    _tell(open_ledger().backup(file, overwrite=yes, dry_run=dry_run), dry_run)


@click.command("go-back")
@click.argument("file", type=GivenPath())
@terms_options
def go_back_command(**options: Any) -> None:
    """Replace the ledger with a backup, keeping a copy of it.

    It shows what would be taken back, and asks. A damaged ledger can be replaced too.

    \b
    Example:
      ledger go-back ledger-2026-10.db --reason "Wrong season imported"
    """
    run_action(open_ledger().go_back, options)


@click.command("export")
@click.argument("folder", metavar="DIR", type=GivenPath())
@unjournalled
@unasked
def export_command(folder: Path, dry_run: bool) -> None:
    """Write the whole ledger as plain files.

    \b
    Example:
      ledger export handover
    """
    _tell(open_ledger().export(folder, dry_run=dry_run), dry_run)


def _tell(receipt: Receipt, dry_run: bool) -> None:
    console.say(receipt.summary)
    if dry_run:
        console.note(console.DRY_RUN)


@click.command("restore")
@click.argument("folder", metavar="DIR_OR_ZIP", type=GivenPath())
@unjournalled
@unasked
def restore_command(folder: Path, dry_run: bool) -> None:
    """Create a ledger from an export, identical to the original.

    The export is a folder, or the zip that the browser downloads. It may be an earlier version's.

    \b
    Example:
      ledger --db new.db restore handover
    """
    receipt = open_ledger().restore(folder, dry_run=dry_run)
    console.show_outcome(receipt, dry_run=dry_run)
