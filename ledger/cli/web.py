"""The club's pages, as a folder or served."""

from pathlib import Path

import click

from ledger.cli import console
from ledger.cli.options import GivenPath, not_blank, open_ledger
from ledger.core.messages import Message
from ledger.core.wording import Wording


@click.command("site")
@click.argument("folder", metavar="DIR", type=GivenPath())
@click.option("--allow-indexing", is_flag=True, help="Let search engines list the pages.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and change nothing.")
# A script may pass the same options to every command that writes.
@click.option("--reason", hidden=True, expose_value=False)
@click.option("--yes", "-y", is_flag=True, hidden=True, expose_value=False)
def site_command(folder: Path, allow_indexing: bool, dry_run: bool) -> None:
    """Write the club's public pages to a folder.

    They work from the folder or on any web host. Running it again removes the pages that it wrote
    and are now stale, and touches no other file.

    \b
    Example:
      ledger site public
    """
    receipt = open_ledger().site(folder, allow_indexing=allow_indexing, dry_run=dry_run)
    console.say(Wording(preview=dry_run)(receipt.summary))
    if dry_run:
        console.note(Message("terminal.dry_run"))


@click.command("serve")
@click.option(
    "--host",
    default="127.0.0.1",
    callback=not_blank,
    help="0.0.0.0 lets members read and report on your network.",
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="Default: 8000. 0: any.")
@click.option("--allow-host", metavar="NAME", multiple=True, help="A further name for the server.")
@click.option("--public-url", metavar="URL", callback=not_blank, help="Its address behind a proxy.")
def serve_command(
    host: str, port: int, allow_host: tuple[str, ...], public_url: str | None
) -> None:
    """Keep the ledger in a browser.

    Changing anything, the journal and backups need the printed secret link, or an officer's.

    \b
    Example:
      ledger serve
    """
    from ledger.api.ledger import Ledger
    from ledger.web.server import serve

    given = click.get_current_context().find_root().params
    serve(
        Ledger(given["db"], language=given["lang"], notify=console.note),
        host,
        port,
        allow_host,
        console.say,
        public_url,
    )
