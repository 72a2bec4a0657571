"""The peak that a player reached before their opening rating."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("openings", sa.Column("peak", sa.Integer()))
