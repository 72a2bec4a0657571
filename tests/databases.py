"""Empty databases for tests: SQLite files, or PostgreSQL if $LEDGER_TEST_SERVER names a server."""

import os
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import NullPool, create_engine, make_url

SERVER = os.environ.get("LEDGER_TEST_SERVER")


@contextmanager
def fresh_database():
    if not SERVER:
        with tempfile.TemporaryDirectory() as folder:
            yield str(Path(folder, "ledger.db"))
        return
    url, name = make_url(SERVER), f"ledger_{uuid.uuid4().hex}"
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT", poolclass=NullPool
    )
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
