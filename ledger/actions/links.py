"""Officers' links and the members' link. The journal tells of them, but cannot bring one back."""

import secrets
from collections.abc import Callable

from sqlalchemy import delete, insert, select, update

from ledger.actions.running import Context
from ledger.core.addresses import USUAL_ADDRESS, members_link, organisers_link, origin_of
from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import name_key, tidy
from ledger.core.receipt import Receipt
from ledger.formats.values.people import checked_name
from ledger.journal.change import Change
from ledger.requests.officers import AddOfficer, RevokeOfficer
from ledger.requests.proposals import CloseProposals, OpenProposals
from ledger.store.bulk import read_rows
from ledger.store.links import digest, is_officers, members_key
from ledger.store.models import Link


def add_officer(context: Context, request: AddOfficer) -> Receipt:
    origin, secret = origin_of(request.public_url or USUAL_ADDRESS), secrets.token_urlsafe(24)
    if not name_key(name := checked_name(request.name)):
        raise LedgerError("officers.no_name")

    def work(change: Change) -> None:
        if name_key(name) in _officers(change):
            raise LedgerError("officers.exists", name=name)
        _keep(change, digest(secret), name)
        change.summary = Message("officers.added", name=name)

    receipt = context.perform(request, work)
    if receipt.entry:
        receipt.link = organisers_link(origin, secret)
        receipt.details.append(Message("officers.link", link=receipt.link))
    return receipt


def revoke_officer(change: Change, request: RevokeOfficer) -> None:
    if not (found := _officers(change).get(name_key(request.name))):
        raise LedgerError("officers.missing", name=tidy(request.name)[:100])
    key, name = found
    change.connection.execute(delete(Link).where(Link.key == key))
    change.summary, change.always_kept = Message("officers.revoked", name=name), True


def rename_officers(change: Change, scrub: Callable[[str], str]) -> None:
    """For a leaver. The name may be another person's too, so the link is not revoked unasked."""
    for key, name in _officers(change).values():
        if (scrubbed := scrub(name)) != name:
            change.connection.execute(update(Link).where(Link.key == key).values(officer=scrubbed))
            change.details.append(Message("officers.still_officer", name=scrubbed))


def open_proposals(context: Context, request: OpenProposals) -> Receipt:
    origin, key = origin_of(request.public_url or USUAL_ADDRESS), secrets.token_urlsafe(16)

    def work(change: Change) -> None:
        nonlocal key
        present = members_key(change.connection)
        if present and not request.replace:
            key, change.summary = present, Message("officers.members_have_link")
            return
        change.connection.execute(delete(Link).where(~is_officers))
        _keep(change, key, None)
        change.summary = Message("officers.link_replaced" if present else "officers.link_made")

    receipt = context.perform(request, work)
    if receipt.entry or receipt.summary.code == "officers.members_have_link":
        receipt.link = members_link(origin, key)
        receipt.details.append(Message("officers.members_link", link=receipt.link))
    return receipt


def close_proposals(change: Change, _: CloseProposals) -> None:
    if change.connection.execute(delete(Link).where(~is_officers)).rowcount:
        change.summary, change.always_kept = Message("officers.link_closed"), True


def _officers(change: Change) -> dict[str, tuple[str, str]]:
    rows = read_rows(change.connection, select(Link.key, Link.officer).where(is_officers))
    return {name_key(name): (key, name) for key, name in rows}


def _keep(change: Change, key: str, officer: str | None) -> None:
    change.connection.execute(insert(Link).values(key=key, officer=officer, entry=change.entry_id))
    change.always_kept = True
