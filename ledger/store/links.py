"""The links that open a served ledger: each officer's, and the members'."""

import hashlib
import hmac
import sqlite3

from sqlalchemy import Connection, select

from ledger.store.models import Link

is_officers = Link.officer.is_not(None)


def digest(secret: str) -> str:
    """The secrets are long and random, so a quick hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def is_same_secret(given: str, secret: str) -> bool:
    return hmac.compare_digest(digest(given), digest(secret))


def officer_with(connection: Connection, secret: str) -> str | None:
    return connection.scalar(select(Link.officer).where(is_officers, Link.key == digest(secret)))


def members_key(connection: Connection) -> str | None:
    return connection.scalar(select(Link.key).where(~is_officers))


def remove_links(copy: sqlite3.Connection) -> None:
    """From a backup of any version, where a link could never be revoked."""
    if copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'links'").fetchone():
        copy.executescript("PRAGMA secure_delete = ON; DELETE FROM links")
