"""For migrations: the journal keeps old rows by table and column name, so they must change too."""

import json
from collections.abc import Collection, Mapping
from typing import Any

import sqlalchemy as sa

# As every revision has it, whatever the models say by now.
EDITS = sa.table(
    "journal_edits",
    *map(sa.column, ("entry_id", "position", "table_name", "kind", "ids", "before")),
)


def upgrade_edits(
    connection: sa.Connection,
    table: str,
    *,
    becomes: str | None = None,
    renamed: Mapping[str, str] | None = None,
    dropped: Collection[str] = (),
    added: Mapping[str, Any] | None = None,
) -> None:
    """Do to the journal's rows of `table` what a migration has done to the table itself.

    `added` gives each new column's value, which a deleted row gets if an undo brings it back.
    """
    of_table = EDITS.c.table_name == table
    key = EDITS.c.entry_id, EDITS.c.position
    query = sa.select(*key, EDITS.c.kind).where(of_table, EDITS.c.before.is_not(None))
    for entry, position, kind in connection.execute(query).all():
        chosen = key[0] == entry, key[1] == position
        before = json.loads(connection.scalar(sa.select(EDITS.c.before).where(*chosen)) or "")
        count = len(next(iter(before.values())))
        after = {(renamed or {}).get(k, k): v for k, v in before.items() if k not in dropped}
        if kind == "delete":
            after |= {name: [value] * count for name, value in (added or {}).items()}
        if not after:
            connection.execute(sa.delete(EDITS).where(*chosen))
        elif after != before:
            text = json.dumps(after, ensure_ascii=False, separators=(",", ":"))
            connection.execute(sa.update(EDITS).where(*chosen).values(before=text))
    if becomes:
        connection.execute(sa.update(EDITS).where(of_table).values(table_name=becomes))
