"""Running the migrations. Alembic is slow to load, so it is imported only when needed."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, text

from ledger.store.models import Base

if TYPE_CHECKING:
    from alembic.config import Config


def migrations_folder() -> Path:
    package = Path(__file__).resolve().parent.parent
    in_wheel = package / "_migrations"
    return in_wheel if in_wheel.is_dir() else package.parent / "migrations"


def _config() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    return config


def is_known(revision: str) -> bool:
    from alembic.script import ScriptDirectory

    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    return any(script.revision == revision for script in scripts)


def migrate(connection: Connection, revision: str = "head") -> None:
    """Bring the schema up to `revision`, inside the connection's open transaction."""
    from alembic import command

    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def create_schema(connection: Connection, revision: str) -> None:
    """Today's tables, as the migrations would leave them, without loading Alembic."""
    Base.metadata.create_all(connection, checkfirst=False)
    key = "CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)"
    connection.exec_driver_sql(
        f"CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL, {key})"
    )
    connection.execute(
        text("INSERT INTO alembic_version VALUES (:revision)"), {"revision": revision}
    )


def drop_schema(connection: Connection) -> None:
    """Remove today's tables, so that the migrations can start again."""
    Base.metadata.drop_all(connection)
    connection.exec_driver_sql("DROP TABLE alembic_version")
