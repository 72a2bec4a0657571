"""Runs migrations on the connection that the ledger hands over, or on $LEDGER_DB."""

import os

from alembic import context
from sqlalchemy import Connection, create_engine

from ledger.store.database import Database
from ledger.store.models import Base


def run(connection: Connection) -> None:
    context.configure(connection, target_metadata=Base.metadata, render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if (given := context.config.attributes.get("connection")) is not None:
    run(given)
else:
    with create_engine(Database(os.environ.get("LEDGER_DB", "ledger.db")).url).begin() as own:
        if own.dialect.name == "sqlite":
            own.exec_driver_sql("BEGIN IMMEDIATE")  # the driver begins no transaction for DDL
        run(own)
