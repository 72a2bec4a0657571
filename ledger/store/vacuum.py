"""Making PostgreSQL rewrite the ledger's tables, so that deleted rows leave its files."""

from functools import partial

from sqlalchemy import Connection, text

from ledger.core.errors import LedgerError
from ledger.store.engines import Wait
from ledger.store.models import DERIVED, Base

# Any of these may hold what the organiser typed or imported. Derived rows hold only figures.
_TABLES = sorted(Base.metadata.tables.keys() - {model.__tablename__ for model in DERIVED})

_OTHER_OWNERS = text("""
    SELECT DISTINCT pg_get_userbyid(relowner) FROM pg_class, pg_database
    WHERE datname = current_database() AND relname = ANY(:tables)
    AND pg_table_is_visible(pg_class.oid)
    AND NOT pg_has_role(relowner, 'USAGE') AND NOT pg_has_role(datdba, 'USAGE')
""")
# The server's own workers have no user, and hold nothing back. A writer in another database does,
# and shows in this query's own view.
_NO_OLDER_VIEW = text("""
    SELECT count(*) = 0 FROM pg_stat_activity
    WHERE datname = current_database() AND usesysid IS NOT NULL
    AND age(backend_xmin) > age(CAST(:transaction AS xid))
""")


def require_owner(connection: Connection) -> None:
    """VACUUM passes over another role's tables with no more than a warning."""
    if owner := connection.scalar(_OTHER_OWNERS, {"tables": _TABLES}):
        raise LedgerError("store.not_owner", owner=owner)


def vacuum(connection: Connection, wait: Wait) -> None:
    """Rewrite the tables. `connection` must have no transaction open."""
    connection.execution_options(isolation_level="AUTOCOMMIT")
    tables = ", ".join(map(connection.dialect.identifier_preparer.quote, _TABLES))
    # The planner's statistics hold samples of each column, until they are redone. Only the
    # database's owner can rewrite those.
    for statement in (f"VACUUM (FULL, ANALYZE) {tables}", "VACUUM FULL pg_statistic"):
        # A deleted row is copied to the new file while any transaction might still see it.
        now = {"transaction": str(connection.scalar(text("SELECT txid_current()")) % 2**32)}
        wait(partial(connection.scalar, _NO_OLDER_VIEW, now))
        connection.exec_driver_sql(statement)
