"""Sources that remember their rows, members with dates, and games of any shape.

What 0001 called a source is an import: one version of one.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256
from itertools import count
from pathlib import PurePath
from typing import Any
from zlib import crc32

import sqlalchemy as sa
from alembic import op

from ledger.core.names import name_key
from ledger.store.edit_upgrades import EDITS, upgrade_edits
from ledger.store.runs import id_runs, run_ids

revision, down_revision = "0002", "0001"

Values = dict[str, Any]
FORMATS = {".trf": "trf", ".pgn": "pgn"} | dict.fromkeys([".csv", ".xlsx", ".xls", ".ods"], "table")
WRITTEN = (
    *("played_on", "white_spelling_id", "black_spelling_id"),
    *("outcome", "coloured", "round", "time", "event_id"),
)
NEW_COLUMNS: dict[str, dict[str, Any]] = {
    "adjustments": {"rating": sa.Integer, "games": sa.Integer},
    "club": {"min_games": sa.Integer, "active_months": sa.Integer, "language": sa.Text},
    "events": {"list_period": sa.Date, "team_details": sa.Text, "rating_limit": sa.Integer},
    "game_changes": {"others": sa.Text},
    "games": {"by_round": sa.Boolean, "extras": sa.Text},
    "journal": {"actor": sa.Text},
    "openings": {"peak": sa.Integer},
    "players": {
        **dict.fromkeys(["added_on", "joined", "left_on", "guest_since"], sa.Date),
        "public_name": sa.Text,
    },
    "publications": {"applies_from": sa.Date},
    "shifts": {"listed_games": sa.Integer},
}


def upgrade() -> None:
    connection = op.get_bind()
    history = History(connection)
    for old in connection.execute(sa.text("SELECT * FROM sources ORDER BY id")).all():
        history.add(old)

    is_sqlite = connection.dialect.name == "sqlite"
    for table in ("games", "openings"):
        if not is_sqlite:
            op.drop_constraint(f"fk_{table}_source_id", table)
        op.execute(f"ALTER TABLE {table} RENAME COLUMN source_id TO import_id")
        upgrade_edits(connection, table, renamed={"source_id": "import_id"})
    for table, columns in NEW_COLUMNS.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind))
        upgrade_edits(connection, table, added=dict.fromkeys(columns))
    op.create_index("ix_players_name", "players", ["name"])
    date_members(history)
    op.execute("UPDATE games SET by_round = true WHERE ltrim(round, '0123456789.') <> ''")
    # The order of day and month was kept for single files. If they agree, it is the club's.
    of_dates = "key LIKE 'dates:%' OR key LIKE 'event:%'"
    if len(history.rows(f"SELECT DISTINCT value FROM answers WHERE {of_dates}")) == 1:
        op.execute(f"UPDATE answers SET key = 'date order' WHERE {of_dates}")
    for entry, summary in history.rows("SELECT id, summary FROM journal"):
        values = {"id": entry, "summary": as_message(summary)}
        connection.execute(sa.text("UPDATE journal SET summary = :summary WHERE id = :id"), values)
    # On SQLite the references follow the new name, which spares rebuilding the games.
    op.rename_table("sources", "imports")
    op.drop_table("imports")
    op.drop_table("game_versions")
    connection.execute(sa.delete(EDITS).where(EDITS.c.table_name == "game_versions"))
    upgrade_edits(
        connection,
        "sources",
        becomes="imports",
        dropped=("undated", "first_game_id", "games"),
        added={"source_id": None, "day": None, "digest": None},
    )
    sources, days, imports = create_tables()
    op.execute("DELETE FROM counters WHERE table_name = 'game_versions'")
    op.execute("UPDATE counters SET table_name = 'imports' WHERE table_name = 'sources'")
    history.store(sources, days, imports)
    for table in () if is_sqlite else ("games", "openings"):
        op.create_foreign_key(f"fk_{table}_source_id", table, "imports", ["import_id"], ["id"])


def date_members(history: "History") -> None:
    """Each player was added, became a guest and left on the day of the entry that says so."""
    entries = {
        n: (str(at)[:10], action)
        for n, at, action in history.rows("SELECT id, at, action FROM journal")
    }
    first_games = min((entry for entry, _, _ in history.past("games", "insert")), default=None)
    days: dict[tuple[str, int], str] = {}
    for entry, ids, before in history.past("players", "insert") + history.past("players", "update"):
        day, action = entries[entry]
        is_later = first_games is not None and entry > first_games
        if "anonymised" in before:
            days |= {("left_on", player): day for player in ids}
        elif is_later and action == "player edit" and "guest" in before:
            column = "joined" if before["guest"][0] else "guest_since"
            if days.pop(("guest_since", ids[0]), None) is None:
                days[column, ids[0]] = day
        elif is_later and action in ("player add", "player import") and not before:
            days |= {("added_on", player): day for player in ids}
    for (column, player), day in days.items():
        op.execute(f"UPDATE players SET {column} = '{day}' WHERE id = {player}")


def create_tables() -> list[sa.Table]:
    def table(name: str, *columns: sa.Column[Any], **references: str) -> sa.Table:
        return op.create_table(
            name,
            sa.Column("id", sa.Integer(), autoincrement=False),
            *columns,
            *(
                sa.ForeignKeyConstraint([column], [f"{to}.id"], name=f"fk_{name}_{column}")
                for column, to in references.items()
            ),
            sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
        )

    sources = table(
        "sources",
        sa.Column("pool_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("named", sa.Boolean(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("undated", sa.Boolean(), nullable=False),
        sa.Column("both_sides", sa.Boolean()),
        sa.Column("has_rematches", sa.Boolean(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("size", sa.Integer()),
        sa.Column("checksum", sa.Text()),
        sa.Column("notes", sa.Text()),
        pool_id="pools",
        entry_id="journal",
    )
    days = table(
        "source_days",
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date()),
        sa.Column("state", sa.String(20), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("games", sa.Text(), nullable=False),
        sa.Column("rows", sa.Text(), nullable=False),
        source_id="sources",
    )
    imports = table(
        "imports",
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("pool_id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Integer()),
        sa.Column("file_name", sa.Text()),
        sa.Column("day", sa.Date()),
        sa.Column("digest", sa.Text()),
        sa.Column("repeats", sa.Text(), nullable=False),
        entry_id="journal",
        pool_id="pools",
        source_id="sources",
    )
    table(
        "group_members",
        sa.Column("player_id", sa.Integer(), nullable=False, index=True),
        sa.Column("name", sa.Text(), nullable=False),
        player_id="players",
    )
    table(
        "proposals",
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("pool", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False, index=True),
        sa.Column("sides", sa.Text(), nullable=False),
        sa.Column("outcome", sa.String(20), nullable=False),
        sa.Column("score", sa.Text()),
        sa.Column("game", sa.Integer()),
        sa.Column("number", sa.Integer()),
        sa.Column("last_game", sa.Integer(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False, index=True),
        sa.Column("verdict", sa.String(20), nullable=False, index=True),
    )
    op.create_table(
        "links",
        sa.Column("key", sa.Text()),
        sa.Column("officer", sa.Text()),
        sa.Column("entry", sa.Integer()),
        sa.PrimaryKeyConstraint("key", name="pk_links"),
    )
    key = "pool_id", "player_id", "entry_id", "position"
    op.create_table(
        "repricings",
        *(sa.Column(name, sa.Integer(), autoincrement=False) for name in key),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("game_id", sa.Integer()),
        sa.Column("delta", sa.Integer(), nullable=False),
        sa.Column("own", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["journal.id"], name="fk_repricings_entry_id"),
        sa.PrimaryKeyConstraint(*key, name="pk_repricings"),
    )
    op.create_table(
        "seats",
        sa.Column("game_id", sa.Integer(), autoincrement=False),
        sa.Column("player_id", sa.Integer(), autoincrement=False, index=True),
        sa.Column("spelling_id", sa.Integer()),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_seats_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "player_id", name="pk_seats"),
        sqlite_with_rowid=False,
    )
    return [sources, days, imports]


def as_message(summary: str) -> str:
    """The same words, with the players and the names of files set apart from ours."""
    parts: list[Any] = []
    for at, piece in enumerate(re.split(r"((?<=Imported ).*(?=: added ))", summary)):
        if at % 2:
            parts.append({"code": "core.joined", "values": {"parts": [piece]}})
        else:
            words = re.split(r"\{#(\d{1,9})\}", piece)
            parts += [{"player": int(word)} if n % 2 else word for n, word in enumerate(words)]
    message = {"code": "journal.stored", "values": {"parts": parts}}
    return json.dumps(message, ensure_ascii=False, separators=(",", ":"))


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def as_date(day: str | None) -> date | None:
    return date.fromisoformat(day) if day else None


@dataclass
class Sheet:
    """A source in the making. Days are ISO text."""

    row: Values
    length: int  # of its last file, in rows
    day_of: dict[int, str | None] = field(default_factory=dict)  # by game
    games: dict[str | None, dict[int, Values]] = field(default_factory=lambda: defaultdict(dict))
    days: dict[str | None, Values] = field(default_factory=dict)  # as stored


class History:
    """Goes through the old imports in order, and gives each what it would have written today."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.sheets: list[Sheet] = []
        self.sheet_of: dict[int, Sheet] = {}  # by import
        self.imports: list[Values] = []
        self.edits: dict[int, list[Values]] = defaultdict(list)  # by entry
        self.last_day_id = 0
        first: dict[str, int] = {}
        spellings = self.rows("SELECT id, key FROM spellings ORDER BY id")
        self.names = {spelling: first.setdefault(key, spelling) for spelling, key in spellings}
        self.events = dict(self.rows("SELECT id, name FROM events"))
        # The entries that put each import there: its own, and any that undid its undoing.
        self.put_by: dict[int, list[int]] = defaultdict(list)
        for entry, ids, _ in self.past("sources", "insert"):
            for number in ids:
                self.put_by[number].append(entry)
        self.first_values: dict[int, Values] = defaultdict(dict)  # by game, where it has changed
        self.changes: dict[int, dict[int, Values]] = defaultdict(dict)  # by entry and game
        for entry, ids, before in reversed(self.past("games", "update")):
            names = before.keys() & WRITTEN
            for game, now in self.games(ids).items() if names else ():
                after = {name: now[name] for name in names}
                self.changes[entry][game] = after | self.changes[entry].get(game, {})
            for at, game in enumerate(ids if names else ()):
                self.first_values[game] |= {name: before[name][at] for name in names}

    def rows(self, query: str) -> list[Any]:
        return list(map(tuple, self.connection.execute(sa.text(query))))

    def past(self, table: str, kind: str) -> list[tuple[int, list[int], Values]]:
        query = sa.select(EDITS.c.entry_id, EDITS.c.ids, EDITS.c.before)
        query = query.where(EDITS.c.table_name == table, EDITS.c.kind == kind)
        return [
            (entry, run_ids(json.loads(ids)), json.loads(before or "{}"))
            for entry, ids, before in self.connection.execute(
                query.order_by(EDITS.c.entry_id, EDITS.c.position)
            )
        ]

    def games(self, ids: Iterable[int]) -> dict[int, Values]:
        """Those that still exist, with `first_values` in place of what has changed."""
        found = {}
        columns = "source_id", "line", *WRITTEN
        for first, last in id_runs(list(ids)):
            query = (
                f"SELECT id, {', '.join(columns)} FROM games WHERE id BETWEEN {first} AND {last}"
            )
            for game, *cells in self.rows(f"{query} ORDER BY id"):
                values = dict(zip(columns, cells, strict=True))
                values["played_on"] = values["played_on"] and str(values["played_on"])
                found[game] = values | self.first_values.get(game, {})
        return found

    def add(self, old: Any) -> None:
        row = {name: getattr(old, name) for name in ("id", "entry_id", "pool_id", "file_name")}
        row |= {"repeats": old.repeats, "source_id": None, "day": None, "digest": None}
        self.imports.append(row)
        if old.file_name is None:
            return
        games = self.games(range(old.first_game_id, old.first_game_id + old.games))
        repeats = json.loads(old.repeats)
        changes = self.changes.get(old.entry_id, {})
        amended = {
            n: g for n, g in self.games(sorted(changes)).items() if g["source_id"] in repeats
        }
        sheet = self.sheet_of[old.id] = self.sheet_for(old, games, amended)
        days = set()
        for game in amended.keys() & sheet.day_of.keys():
            days.add(sheet.day_of[game])
            amended[game] = sheet.games[sheet.day_of[game]].pop(game)
        for game, values in (amended | games).items():
            values |= changes[game] if game in amended else {}
            day = sheet.day_of[game] = None if old.undated else values["played_on"]
            sheet.games[day][game] = values
            days.add(day)
        self.write_days(sheet, days, self.put_by[old.id])
        digest = sha256()
        for text_day, stored in sorted((str(day), each) for day, each in sheet.days.items()):
            digest.update(f"{text_day}{stored['rows']}".encode())
        row |= {"source_id": sheet.row["id"], "digest": digest.hexdigest()[:32]}
        if old.undated and games:
            row["day"] = as_date(games[max(games)]["played_on"])

    def sheet_for(self, old: Any, games: dict[int, Values], amended: dict[int, Values]) -> Sheet:
        """A file that repeated another was a copy of it, unless they only shared a few games."""
        format = FORMATS.get(PurePath(old.file_name).suffix.lower(), "")
        length = max((game["line"] or 1 for game in games.values()), default=1) - 1
        corrects = not games and any(game["outcome"] != "*" for game in amended.values())
        entries = self.put_by[old.id]
        for sheet in filter(None, map(self.sheet_of.get, json.loads(old.repeats)[::-1])):
            is_copy = corrects or 2 * (length - len(games)) > sheet.length
            if is_copy and (sheet.row["format"], sheet.row["undated"]) == (format, old.undated):
                self.record(entries, "sources", "update", [sheet.row], "entry_id")
                sheet.row["entry_id"], sheet.length = old.entry_id, length or sheet.length
                return sheet
        taken = {s.row["name"].casefold() for s in self.sheets if s.row["pool_id"] == old.pool_id}
        names = (f"{old.file_name} ({n})" if n > 1 else old.file_name for n in count(1))
        row = {
            "id": len(self.sheets) + 1,
            "pool_id": old.pool_id,
            "name": next(name for name in names if name.casefold() not in taken),
            "named": False,
            "format": format,
            "undated": bool(old.undated),
            "has_rematches": False,
            "entry_id": old.entry_id,
        }
        self.sheets.append(Sheet(row, length))
        self.record(entries, "sources", "insert", [row])
        return self.sheets[-1]

    def write_days(self, sheet: Sheet, days: set[str | None], entries: list[int]) -> None:
        replaced = [sheet.days.pop(day) for day in days if day in sheet.days]
        self.record(entries, "source_days", "delete", replaced, *next(iter(replaced), ()))
        for day in sorted(days, key=str):
            if games := dict(sorted(sheet.games[day].items())):
                self.last_day_id += 1
                sheet.days[day] = {
                    "id": self.last_day_id,
                    "source_id": sheet.row["id"],
                    "day": day,
                    "state": "listed",
                    "size": len(games),
                    "games": compact(id_runs(list(games))),
                    "rows": self.as_text(list(games.values())),
                }
        self.record(
            entries, "source_days", "insert", [sheet.days[d] for d in days & sheet.days.keys()]
        )

    def as_text(self, games: list[Values]) -> str:
        def checksum(text: str | None) -> int | None:
            return crc32(text.encode()) if text else None

        columns: dict[str, list[Any]] = {
            "white": [self.names.get(game["white_spelling_id"]) for game in games],
            "black": [self.names.get(game["black_spelling_id"]) for game in games],
            "outcome": [game["outcome"] for game in games],
            "coloured": [bool(game["coloured"]) for game in games],
            "round": [checksum(game["round"]) for game in games],
            "time": [game["time"] for game in games],
            "event": [
                game["event_id"] and checksum(name_key(self.events.get(game["event_id"], "")))
                for game in games
            ],
        }
        for name, default in (("coloured", True), ("round", None), ("time", None), ("event", None)):
            if columns[name].count(default) == len(games):
                del columns[name]
        return compact(columns)

    def record(
        self, entries: list[int], table: str, kind: str, rows: list[Values], *names: str
    ) -> None:
        """So that undoing an old import takes back its version too."""
        if rows := sorted(rows, key=lambda row: row["id"]):
            before = {name: [row[name] for row in rows] for name in names if name != "id"}
            ids = compact(id_runs([row["id"] for row in rows]))
            edit: Values = {"table_name": table, "kind": kind, "ids": ids}
            edit["before"] = compact(before) if before else None
            for entry in entries:
                self.edits[entry].append({"entry_id": entry, **edit})

    def store(self, sources: sa.Table, days: sa.Table, imports: sa.Table) -> None:
        stored_days = [row for sheet in self.sheets for row in sheet.days.values()]
        last_ids = {"sources": len(self.sheets), "source_days": self.last_day_id}
        for table, rows in (
            (sources, [sheet.row for sheet in self.sheets]),
            (days, [row | {"day": as_date(row["day"])} for row in stored_days]),
            (imports, self.imports),
            (
                sa.table("counters", sa.column("table_name"), sa.column("last_id")),
                [{"table_name": name, "last_id": n} for name, n in last_ids.items() if n],
            ),
            # Ahead of the entry's own edits, so that an undo comes to them last.
            (
                EDITS,
                [
                    edit | {"position": position}
                    for edits in self.edits.values()
                    for position, edit in enumerate(edits, -len(edits))
                ],
            ),
        ):
            if rows:
                self.connection.execute(sa.insert(table), rows)
