"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "answers",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_answers"),
    )
    op.create_table(
        "club",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("name", sa.Text()),
        sa.Column("salt", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_club"),
    )
    op.create_table(
        "counters",
        sa.Column("table_name", sa.Text(), autoincrement=False),
        sa.Column("last_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("table_name", name="pk_counters"),
    )
    op.create_table(
        "journal",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("undoes", sa.Integer()),
        sa.Column("players_moved", sa.Integer(), nullable=False),
        sa.Column("token", sa.Text()),
        sa.ForeignKeyConstraint(["undoes"], ["journal.id"], name="fk_journal_undoes"),
        sa.PrimaryKeyConstraint("id", name="pk_journal"),
    )
    op.create_index("ix_journal_token", "journal", ["token"])

    op.create_table(
        "periods",
        sa.Column("pool_id", sa.Integer(), autoincrement=False),
        sa.Column("period", sa.Date(), autoincrement=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("pool_id", "period", name="pk_periods"),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("born", sa.Integer()),
        sa.Column("born_after", sa.Integer()),
        sa.Column("guest", sa.Boolean(), nullable=False),
        sa.Column("anonymised", sa.Boolean(), nullable=False),
        sa.Column("merged_into", sa.Integer()),
        sa.ForeignKeyConstraint(["merged_into"], ["players.id"], name="fk_players_merged_into"),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
    )
    op.create_index("ix_players_merged_into", "players", ["merged_into"])

    op.create_table(
        "pools",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("calendar", sa.String(20), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_pools"),
    )
    op.create_table(
        "ratings",
        sa.Column("pool_id", sa.Integer(), autoincrement=False),
        sa.Column("player_id", sa.Integer(), autoincrement=False),
        sa.Column("period", sa.Date()),
        sa.Column("rating", sa.Integer()),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("period_games", sa.Integer(), nullable=False),
        sa.Column("peak", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("last_played", sa.Date()),
        sa.Column("opening", sa.Integer()),
        sa.Column("carry", sa.Text()),
        sa.PrimaryKeyConstraint("pool_id", "player_id", name="pk_ratings"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_ratings_pool_id_rating", "ratings", ["pool_id", "rating"])

    op.create_table(
        "shifts",
        sa.Column("pool_id", sa.Integer(), autoincrement=False),
        sa.Column("period", sa.Date(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("before", sa.Integer()),
        sa.Column("after", sa.Integer()),
        sa.Column("adjustment_id", sa.Integer()),
        sa.PrimaryKeyConstraint("pool_id", "period", "position", name="pk_shifts"),
    )
    op.create_index("ix_shifts_player_id", "shifts", ["player_id"])

    op.create_table(
        "snapshots",
        sa.Column("pool_id", sa.Integer(), autoincrement=False),
        sa.Column("period", sa.Date(), autoincrement=False),
        sa.Column("player_id", sa.Integer(), autoincrement=False),
        sa.Column("rating", sa.Integer()),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("period_games", sa.Integer(), nullable=False),
        sa.Column("peak", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("last_played", sa.Date()),
        sa.Column("opening", sa.Integer()),
        sa.Column("carry", sa.Text()),
        sa.PrimaryKeyConstraint("pool_id", "period", "player_id", name="pk_snapshots"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_snapshots_player_id_pool_id_period", "snapshots", ["player_id", "pool_id", "period"]
    )

    op.create_table(
        "adjustments",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("pool_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_adjustments_player_id"),
        sa.ForeignKeyConstraint(["pool_id"], ["pools.id"], name="fk_adjustments_pool_id"),
        sa.PrimaryKeyConstraint("id", name="pk_adjustments"),
    )
    op.create_index("ix_adjustments_player_id", "adjustments", ["player_id"])

    op.create_table(
        "events",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("pool_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("stated_start", sa.Date()),
        sa.Column("stated_end", sa.Date()),
        sa.Column("system", sa.String(20)),
        sa.Column("rounds", sa.Integer()),
        sa.Column("tiebreaks", sa.Text()),
        sa.Column("edition", sa.Integer()),
        sa.Column("scoring", sa.Text()),
        sa.ForeignKeyConstraint(["pool_id"], ["pools.id"], name="fk_events_pool_id"),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
    )
    op.create_table(
        "journal_edits",
        sa.Column("entry_id", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("ids", sa.Text(), nullable=False),
        sa.Column("before", sa.Text()),
        sa.ForeignKeyConstraint(["entry_id"], ["journal.id"], name="fk_journal_edits_entry_id"),
        sa.PrimaryKeyConstraint("entry_id", "position", name="pk_journal_edits"),
    )
    op.create_table(
        "list_moves",
        sa.Column("pool_id", sa.Integer(), autoincrement=False),
        sa.Column("period", sa.Date(), autoincrement=False),
        sa.Column("player_id", sa.Integer(), autoincrement=False),
        sa.Column("entry_id", sa.Integer(), autoincrement=False),
        sa.Column("delta", sa.Integer(), nullable=False),
        sa.Column("own", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["journal.id"], name="fk_list_moves_entry_id"),
        sa.PrimaryKeyConstraint("pool_id", "period", "player_id", "entry_id", name="pk_list_moves"),
    )
    op.create_table(
        "outside_ids",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("scheme", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_outside_ids_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_outside_ids"),
        sa.UniqueConstraint("scheme", "value", name="uq_outside_ids_scheme_value"),
    )
    op.create_index("ix_outside_ids_player_id", "outside_ids", ["player_id"])

    op.create_table(
        "publications",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("pool_id", sa.Integer(), nullable=False),
        sa.Column("period", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["journal.id"], name="fk_publications_entry_id"),
        sa.ForeignKeyConstraint(["pool_id"], ["pools.id"], name="fk_publications_pool_id"),
        sa.PrimaryKeyConstraint("id", name="pk_publications"),
        sa.UniqueConstraint(
            "pool_id", "period", "revision", name="uq_publications_pool_id_period_revision"
        ),
    )
    op.create_table(
        "rule_changes",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("pool_id", sa.Integer(), nullable=False),
        sa.Column("starts", sa.Date()),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["pool_id"], ["pools.id"], name="fk_rule_changes_pool_id"),
        sa.PrimaryKeyConstraint("id", name="pk_rule_changes"),
    )
    op.create_table(
        "sources",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("pool_id", sa.Integer(), nullable=False),
        sa.Column("file_name", sa.Text()),
        sa.Column("undated", sa.Boolean(), nullable=False),
        sa.Column("first_game_id", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("repeats", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["journal.id"], name="fk_sources_entry_id"),
        sa.ForeignKeyConstraint(["pool_id"], ["pools.id"], name="fk_sources_pool_id"),
        sa.PrimaryKeyConstraint("id", name="pk_sources"),
    )
    op.create_table(
        "spellings",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text()),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("preferred", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_spellings_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_spellings"),
    )
    op.create_index("ix_spellings_key", "spellings", ["key"])
    op.create_index("ix_spellings_player_id", "spellings", ["player_id"])

    op.create_table(
        "entrants",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("start_no", sa.Integer()),
        sa.Column("rating", sa.Integer()),
        sa.Column("bonus", sa.Text()),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_entrants_event_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_entrants_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_entrants"),
        sa.UniqueConstraint("event_id", "player_id", name="uq_entrants_event_id_player_id"),
    )
    op.create_index("ix_entrants_player_id", "entrants", ["player_id"])

    op.create_table(
        "event_spans",
        sa.Column("event_id", sa.Integer(), autoincrement=False),
        sa.Column("first_day", sa.Date()),
        sa.Column("last_day", sa.Date()),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["event_id"], ["events.id"], name="fk_event_spans_event_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("event_id", name="pk_event_spans"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("pool_id", sa.Integer(), nullable=False),
        sa.Column("played_on", sa.Date()),
        sa.Column("time", sa.Integer()),
        sa.Column("event_id", sa.Integer()),
        sa.Column("round", sa.Text()),
        sa.Column("white_id", sa.Integer()),
        sa.Column("black_id", sa.Integer()),
        sa.Column("outcome", sa.String(20), nullable=False),
        sa.Column("coloured", sa.Boolean(), nullable=False),
        sa.Column("void", sa.Boolean(), nullable=False),
        sa.Column("postdated", sa.Boolean(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("line", sa.Integer()),
        sa.Column("white_spelling_id", sa.Integer()),
        sa.Column("black_spelling_id", sa.Integer()),
        sa.CheckConstraint("white_id <> black_id", name=op.f("ck_games_two_players")),
        sa.ForeignKeyConstraint(["black_id"], ["players.id"], name="fk_games_black_id"),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_games_event_id"),
        sa.ForeignKeyConstraint(["pool_id"], ["pools.id"], name="fk_games_pool_id"),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name="fk_games_source_id"),
        sa.ForeignKeyConstraint(["white_id"], ["players.id"], name="fk_games_white_id"),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
    )
    op.create_index("ix_games_black_id", "games", ["black_id"])
    op.create_index(
        "ix_games_event_id", "games", ["event_id"], sqlite_where=sa.text("event_id IS NOT NULL")
    )
    op.create_index(
        "ix_games_pending", "games", ["pool_id", "outcome"], sqlite_where=sa.text("outcome = '*'")
    )
    op.create_index("ix_games_pool_id_played_on", "games", ["pool_id", "played_on"])
    op.create_index("ix_games_white_id", "games", ["white_id"])

    op.create_table(
        "openings",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("pool_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Integer()),
        sa.Column("rating", sa.Integer()),
        sa.Column("games", sa.Integer()),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_openings_player_id"),
        sa.ForeignKeyConstraint(["pool_id"], ["pools.id"], name="fk_openings_pool_id"),
        sa.ForeignKeyConstraint(["source_id"], ["sources.id"], name="fk_openings_source_id"),
        sa.PrimaryKeyConstraint("id", name="pk_openings"),
    )
    op.create_index("ix_openings_player_id", "openings", ["player_id"])

    op.create_table(
        "published_ratings",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("publication_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("period_games", sa.Integer(), nullable=False),
        sa.Column("k", sa.Integer(), nullable=False),
        sa.Column("provisional", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_published_ratings_player_id"
        ),
        sa.ForeignKeyConstraint(
            ["publication_id"], ["publications.id"], name="fk_published_ratings_publication_id"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_published_ratings"),
    )
    op.create_index("ix_published_ratings_player_id", "published_ratings", ["player_id"])
    op.create_index("ix_published_ratings_publication_id", "published_ratings", ["publication_id"])

    op.create_table(
        "game_changes",
        sa.Column("game_id", sa.Integer(), autoincrement=False),
        sa.Column("white_before", sa.Integer()),
        sa.Column("white_games", sa.Integer()),
        sa.Column("white_k", sa.Integer()),
        sa.Column("white_k_step", sa.Integer()),
        sa.Column("white_expected", sa.Integer()),
        sa.Column("white_delta", sa.Integer()),
        sa.Column("white_used", sa.Integer()),
        sa.Column("black_before", sa.Integer()),
        sa.Column("black_games", sa.Integer()),
        sa.Column("black_k", sa.Integer()),
        sa.Column("black_k_step", sa.Integer()),
        sa.Column("black_expected", sa.Integer()),
        sa.Column("black_delta", sa.Integer()),
        sa.Column("black_used", sa.Integer()),
        sa.Column("deferred_to", sa.Date()),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_game_changes_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name="pk_game_changes"),
    )
    op.create_table(
        "game_versions",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("played_on", sa.Date()),
        sa.Column("time", sa.Integer()),
        sa.Column("round", sa.Text()),
        sa.Column("outcome", sa.String(20), nullable=False),
        sa.Column("white_spelling_id", sa.Integer()),
        sa.Column("black_spelling_id", sa.Integer()),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_game_versions_game_id"),
        sa.PrimaryKeyConstraint("id", name="pk_game_versions"),
    )
    op.create_index("ix_game_versions_game_id", "game_versions", ["game_id"])
