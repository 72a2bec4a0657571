"""What the public may see. Pages and downloads both pass through here."""

from collections.abc import Mapping
from dataclasses import replace

from ledger.core.messages import Message
from ledger.output.table import Row, Table
from ledger.store.pools import PoolView

# Private only because they can tell an age, so they are shown where no rule looks at ages.
_ABOUT_K = frozenset({"k", "k_reason"})
# These actions are summed up by games, ratings and rules alone.
_TOLD_IN_FULL = frozenset({"game add", "game edit", "game void", "player adjust"})
_ONLY_GAMES = frozenset({"statements.file", "statements.file_and_others"})
_IN_GENERAL = {
    "import": Message("statements.public_imported"),
    "player import": Message("statements.public_openings"),
    "player edit": Message("statements.public_details"),
    "player merge": Message("statements.public_merged"),
    "player split": Message("statements.public_split"),
    "event edit": Message("statements.public_event"),
    "rules set": Message("statements.public_rules"),
    "rules remove": Message("statements.public_rules"),
    "undo": Message("statements.public_undone"),
}


def for_the_public(table: Table, pool: PoolView) -> Table:
    harmless = frozenset() if pool.timeline.age_limits else _ABOUT_K
    columns = [column for column in table.columns if not column.private or column.key in harmless]
    sections = [for_the_public(section, pool) for section in table.sections]
    return replace(table, columns=columns, sections=sections)


def public_statement(statement: Table, actions: Mapping[int, str]) -> Table:
    """The journal's own words can hold a file's name, a merged name or a personal detail."""

    def told(row: Row) -> Row:
        action = actions.get(row["entry"])
        names_only_games = row["detail"].code in _ONLY_GAMES
        if row["entry"] is None or action in _TOLD_IN_FULL or names_only_games:
            return row
        return row | {"detail": _IN_GENERAL.get(action or "", Message("statements.public_other"))}

    return replace(statement, rows=list(map(told, statement)))
