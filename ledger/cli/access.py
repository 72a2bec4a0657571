"""`ledger officer` and `ledger proposal`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from ledger.cli.actions import command_for
from ledger.cli.options import report
from ledger.requests import officers, proposals

if TYPE_CHECKING:
    from ledger import Ledger, Table


@click.group("officer")
def officer_command() -> None:
    """Give, list and revoke the links that open the organiser's pages.

    \b
    Example:
      ledger officer add "Ada Lind"
    """


@officer_command.command("list")
@report()
def list_officers(ledger: Ledger) -> Table:
    """List those who have a link.

    \b
    Example:
      ledger officer list
    """
    return ledger.officers()


officer_command.add_command(command_for(officers.AddOfficer))
officer_command.add_command(command_for(officers.RevokeOfficer))


@click.group("proposal")
def proposal_command() -> None:
    """Let members report results, and accept or reject them.

    \b
    Example:
      ledger proposal list
    """


@proposal_command.command("list")
@report()
def list_proposals(ledger: Ledger) -> Table:
    """List the reported results that are waiting, in every pool.

    \b
    Example:
      ledger proposal list
    """
    return ledger.proposals()


proposal_command.add_command(command_for(proposals.AcceptProposals, with_moves=True))
proposal_command.add_command(command_for(proposals.AcceptAllProposals, with_moves=True))
proposal_command.add_command(command_for(proposals.RejectProposals))
proposal_command.add_command(command_for(proposals.Propose))
proposal_command.add_command(command_for(proposals.OpenProposals))
proposal_command.add_command(command_for(proposals.CloseProposals))
