"""A later release, made by adding a migration that rebuilds the tables others refer to."""

import shutil

from ledger.store import database, upgrades

MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{head}"


def upgrade():
    for table in ("games", "players"):
        with op.batch_alter_table(table, recreate="{recreate}") as batch:
            batch.add_column(sa.Column("remark", sa.Text()))
    {last_step}
"""


def become_later_release(monkeypatch, folder, *, is_file=True, last_step="pass"):
    migrations = shutil.copytree(upgrades.migrations_folder(), folder / "later-migrations")
    recreate = "always" if is_file else "auto"
    script = MIGRATION.format(head=database.HEAD_REVISION, recreate=recreate, last_step=last_step)
    (migrations / "versions" / "9999_later.py").write_text(script)
    monkeypatch.setattr(upgrades, "migrations_folder", lambda: migrations)
    monkeypatch.setattr(database, "HEAD_REVISION", "9999")
