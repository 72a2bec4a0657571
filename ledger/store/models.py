"""The tables. Facts are what the organiser told us; derived rows follow from the facts alone.

Ratings, changes and K are in hundredths of a point. A period is stored as its first day.
"""

from datetime import date, datetime
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import (
    CheckConstraint,
    ColumnElement,
    Enum,
    ForeignKey,
    Index,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    literal_column,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from ledger.core.outcome import Outcome, System
from ledger.rating.model import ShiftKind
from ledger.rating.periods import Calendar

# Written out, not bound: only then does a database see that its partial index applies.
PENDING: ColumnElement[bool] = literal_column(f"outcome = '{Outcome.PENDING}'")


class RowState(StrEnum):
    LISTED = "listed"  # in the source's last version
    KEPT = "kept"  # no longer in it, though its game stays
    WITHDRAWN = "withdrawn"  # gone, and its game voided

    @property
    def holds(self) -> bool:
        return self is not RowState.WITHDRAWN


class Repriced(StrEnum):
    GAME = "game"
    SHIFT = "shift"
    ADDED = "added"  # a late game or shift, or all that changed before the recent months


class Verdict(StrEnum):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


def _spelled(kind: type[StrEnum]) -> Enum:
    return Enum(kind, native_enum=False, length=20, values_callable=lambda _: list(map(str, kind)))


def _key(*references: ForeignKey) -> Mapped[Any]:
    return mapped_column(*references, primary_key=True, autoincrement=False, sort_order=-1)


def _import(table: str) -> Any:
    """The reference has the name that upgraded ledgers have for it, as SQLite cannot rename one."""
    return mapped_column(ForeignKey("imports.id", name=f"fk_{table}_source_id"))


def _spelling() -> Mapped[Any]:
    # Not a foreign key: checking one would need two more indexes on every game.
    return mapped_column(info={"refers_to": "spellings"})


class Base(DeclarativeBase):
    __table__: ClassVar[Table]
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        Outcome: _spelled(Outcome),
        System: _spelled(System),
        Calendar: _spelled(Calendar),
        ShiftKind: _spelled(ShiftKind),
        RowState: _spelled(RowState),
        Repriced: _spelled(Repriced),
        Verdict: _spelled(Verdict),
    }


# The journal


class Counter(Base):
    """The last ID given out in each table, so that none is ever used twice."""

    __tablename__ = "counters"
    table_name: Mapped[str] = _key()
    last_id: Mapped[int]


class Entry(Base):
    __tablename__ = "journal"
    id: Mapped[int] = _key()
    at: Mapped[datetime]  # UTC
    action: Mapped[str]
    summary: Mapped[str]  # a `Message` as JSON
    reason: Mapped[str | None]
    undoes: Mapped[int | None] = mapped_column(ForeignKey("journal.id"))
    players_moved: Mapped[int]
    token: Mapped[str | None] = mapped_column(index=True)  # so that a form is acted on only once
    actor: Mapped[str | None]


class Edit(Base):
    """Rows that an entry inserted, updated or deleted, with what is needed to reverse that."""

    __tablename__ = "journal_edits"
    entry_id: Mapped[int] = _key(ForeignKey("journal.id"))
    position: Mapped[int] = _key()
    table_name: Mapped[str]
    kind: Mapped[str]
    ids: Mapped[str]  # JSON: [first, last] for each run of IDs
    before: Mapped[str | None]  # JSON: each column's old values, in order of ID


class ListMove(Base):
    """How far an entry moved a player's rating at the end of a period already published."""

    __tablename__ = "list_moves"
    pool_id: Mapped[int] = _key()
    period: Mapped[date] = _key()
    player_id: Mapped[int] = _key()
    entry_id: Mapped[int] = _key(ForeignKey("journal.id"))
    delta: Mapped[int]
    own: Mapped[bool]  # the entry was about this player; otherwise it is a knock-on


class Repricing(Base):
    """How far an entry changed what one game, or one day's shifts, had done to a player."""

    __tablename__ = "repricings"
    pool_id: Mapped[int] = _key()
    player_id: Mapped[int] = _key()
    entry_id: Mapped[int] = _key(ForeignKey("journal.id"))
    position: Mapped[int] = _key()
    day: Mapped[date]
    kind: Mapped[Repriced]
    game_id: Mapped[int | None]
    delta: Mapped[int]
    own: Mapped[bool]


class Link(Base):
    """It belongs to this copy of the ledger alone: no export, backup or undo carries it."""

    __tablename__ = "links"
    # The hash of an officer's secret. The members' key is for the wall, so it is kept as it is.
    key: Mapped[str] = _key()
    officer: Mapped[str | None]  # None for the members' link
    entry: Mapped[int | None]  # that made it, unless the ledger has gone back to a backup since


# Facts


class Fact(Base):
    __abstract__ = True
    id: Mapped[int] = _key()


class Club(Fact):
    __tablename__ = "club"
    name: Mapped[str | None]
    salt: Mapped[str]  # for the hashes by which leavers' spellings are recognised
    min_games: Mapped[int | None]
    active_months: Mapped[int | None]
    language: Mapped[str | None]


class Answer(Fact):
    """Something the organiser told us about a file, kept for later copies of it."""

    __tablename__ = "answers"
    key: Mapped[str]
    value: Mapped[str]


class Pool(Fact):
    __tablename__ = "pools"
    name: Mapped[str]
    calendar: Mapped[Calendar]


class RuleChange(Fact):
    __tablename__ = "rule_changes"
    pool_id: Mapped[int] = mapped_column(ForeignKey("pools.id"))
    starts: Mapped[date | None]  # None: from the beginning
    settings: Mapped[str]  # JSON, complete


class Player(Fact):
    __tablename__ = "players"
    name: Mapped[str] = mapped_column(index=True)
    born: Mapped[int | None]
    # For a leaver: the earliest birth year that the K of their games implies.
    born_after: Mapped[int | None]
    guest: Mapped[bool]
    anonymised: Mapped[bool]
    merged_into: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    added_on: Mapped[date | None]  # None if they came with their games, or before any
    joined: Mapped[date | None]
    left_on: Mapped[date | None]  # their first day off the list
    guest_since: Mapped[date | None]  # of a guest who was a member
    public_name: Mapped[str | None]


class GroupMember(Fact):
    __tablename__ = "group_members"
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    name: Mapped[str]  # the group's


class Spelling(Fact):
    __tablename__ = "spellings"
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    text: Mapped[str | None]  # None for a leaver, whose key is then a salted hash
    key: Mapped[str] = mapped_column(index=True)
    preferred: Mapped[bool]  # among namesakes, files mean this one


class OutsideId(Fact):
    __tablename__ = "outside_ids"
    __table_args__ = (UniqueConstraint("scheme", "value"),)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    scheme: Mapped[str]
    value: Mapped[str]


class Source(Fact):
    """A sheet or file that is followed from version to version."""

    __tablename__ = "sources"
    pool_id: Mapped[int] = mapped_column(ForeignKey("pools.id"))
    name: Mapped[str]
    named: Mapped[bool]  # by the organiser, rather than after its first file
    format: Mapped[str]
    undated: Mapped[bool]
    both_sides: Mapped[bool | None]  # it has each game twice; None if that was never asked
    has_rematches: Mapped[bool]  # its last version's repeated rows were said to be further games
    entry_id: Mapped[int] = mapped_column(ForeignKey("journal.id"))  # that last changed it
    # Of the last version's bytes, if it was large: by these a grown copy is known unread.
    size: Mapped[int | None]
    checksum: Mapped[str | None]
    notes: Mapped[str | None]  # checksums of its last version's notes, which are not given twice


class SourceDay(Fact):
    """The rows that a source has for one day, as they were read."""

    __tablename__ = "source_days"
    source_id: Mapped[int] = mapped_column(ForeignKey("sources.id"))
    day: Mapped[date | None]
    state: Mapped[RowState]
    size: Mapped[int]  # in games: a row that was pasted twice stands for one
    games: Mapped[str]  # JSON: [first, last] for each run of IDs; one game for each row
    rows: Mapped[str]  # JSON: see `ledger.intake.sources.rows`


class Import(Fact):
    """One version of a source or, with no source, one batch of typed games."""

    __tablename__ = "imports"
    entry_id: Mapped[int] = mapped_column(ForeignKey("journal.id"))
    pool_id: Mapped[int] = mapped_column(ForeignKey("pools.id"))
    source_id: Mapped[int | None] = mapped_column(ForeignKey("sources.id"))
    file_name: Mapped[str | None]
    day: Mapped[date | None]  # that was given for an undated file
    digest: Mapped[str | None]  # of its rows, by which an old copy is known
    repeats: Mapped[str]  # JSON: the earlier imports whose games it also holds


class Opening(Fact):
    """A rating that a player brings: the organiser's word, or else what one import reported."""

    __tablename__ = "openings"
    pool_id: Mapped[int] = mapped_column(ForeignKey("pools.id"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    import_id: Mapped[int | None] = _import("openings")
    rating: Mapped[int | None]
    games: Mapped[int | None]
    peak: Mapped[int | None]  # the highest rating before this one


class Adjustment(Fact):
    """A bonus or a penalty or, with a rating, one line of a dated list."""

    __tablename__ = "adjustments"
    pool_id: Mapped[int] = mapped_column(ForeignKey("pools.id"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    day: Mapped[date]
    points: Mapped[int]
    rating: Mapped[int | None]
    games: Mapped[int | None]


class Event(Fact):
    """What is None is worked out from the games."""

    __tablename__ = "events"
    pool_id: Mapped[int] = mapped_column(ForeignKey("pools.id"))
    name: Mapped[str]
    stated_start: Mapped[date | None]
    stated_end: Mapped[date | None]
    system: Mapped[System | None]
    rounds: Mapped[int | None]
    tiebreaks: Mapped[str | None]
    edition: Mapped[int | None]
    scoring: Mapped[str | None]  # win, draw, loss, pairing bye, absence: "1 1/2 0 1 0"
    list_period: Mapped[date | None]  # whose list gives its entrants' ratings
    team_details: Mapped[str | None]  # JSON
    rating_limit: Mapped[int | None]


class Entrant(Fact):
    __tablename__ = "entrants"
    __table_args__ = (UniqueConstraint("event_id", "player_id"),)
    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    start_no: Mapped[int | None]
    rating: Mapped[int | None]  # whole points, as the file reported; None: unrated there
    bonus: Mapped[str | None]  # a fraction


class Game(Fact):
    """A game, forfeit, bye or fixture. Its ID is also its order of entry."""

    __tablename__ = "games"
    __table_args__ = (
        CheckConstraint("white_id <> black_id", name="two_players"),
        Index(None, "pool_id", "played_on"),
        Index(None, "event_id", sqlite_where=text("event_id IS NOT NULL")),
        # Partial on SQLite only: naming the other dialect here would make every command load it.
        Index("ix_games_pending", "pool_id", "outcome", sqlite_where=PENDING),
    )
    pool_id: Mapped[int] = mapped_column(ForeignKey("pools.id"))
    played_on: Mapped[date | None]
    time: Mapped[int | None]  # seconds after midnight
    event_id: Mapped[int | None] = mapped_column(ForeignKey("events.id"))
    round: Mapped[str | None]
    white_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    black_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    outcome: Mapped[Outcome]
    coloured: Mapped[bool]  # False: who had White is not known
    void: Mapped[bool]
    postdated: Mapped[bool]  # dated after the day it was entered, so it does not set "today"
    import_id: Mapped[int] = _import("games")
    line: Mapped[int | None]
    white_spelling_id: Mapped[int | None] = _spelling()
    black_spelling_id: Mapped[int | None] = _spelling()
    by_round: Mapped[bool | None]  # its day's rounds are sorted even if they are not understood
    extras: Mapped[str | None]  # JSON: see `ledger.core.extras`


class Proposal(Fact):
    """A result that a member reported. Its arrival is not in the journal; its verdict is.

    It holds no name, and has no foreign keys, so that it stands in the way of no undo or merge.
    """

    __tablename__ = "proposals"
    at: Mapped[datetime]  # UTC
    pool: Mapped[int]
    day: Mapped[date] = mapped_column(index=True)
    sides: Mapped[str]  # JSON: each side's players
    outcome: Mapped[Outcome]
    score: Mapped[str | None]
    game: Mapped[int | None]  # the stored game that it is of
    number: Mapped[int | None]  # or else which of these sides' new games of that day
    last_game: Mapped[int]  # the highest ID at the time: a later game may be this one, typed in
    sender: Mapped[str]  # a hash of the phone's random cookie
    token: Mapped[str] = mapped_column(index=True)  # so that a form sent twice is one report
    verdict: Mapped[Verdict] = mapped_column(index=True)


class Publication(Fact):
    __tablename__ = "publications"
    __table_args__ = (UniqueConstraint("pool_id", "period", "revision"),)
    pool_id: Mapped[int] = mapped_column(ForeignKey("pools.id"))
    period: Mapped[date]
    last_day: Mapped[date]
    revision: Mapped[int]
    entry_id: Mapped[int] = mapped_column(ForeignKey("journal.id"))
    applies_from: Mapped[date | None]


class PublishedRating(Fact):
    __tablename__ = "published_ratings"
    publication_id: Mapped[int] = mapped_column(ForeignKey("publications.id"), index=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    rank: Mapped[int]
    rating: Mapped[int]
    change: Mapped[int]
    games: Mapped[int]
    period_games: Mapped[int]
    k: Mapped[int]
    provisional: Mapped[bool]


# Derived rows. Their columns follow the order of the processor's tuples.


class GameChange(Base):
    """What one game did to both players: `ledger.rating.model.Side`, twice."""

    __tablename__ = "game_changes"
    game_id: Mapped[int] = _key(ForeignKey("games.id", ondelete="CASCADE"))
    white_before: Mapped[int | None]
    white_games: Mapped[int | None]
    white_k: Mapped[int | None]
    white_k_step: Mapped[int | None]
    white_expected: Mapped[int | None]  # millionths
    white_delta: Mapped[int | None]
    white_used: Mapped[int | None]
    black_before: Mapped[int | None]
    black_games: Mapped[int | None]
    black_k: Mapped[int | None]
    black_k_step: Mapped[int | None]
    black_expected: Mapped[int | None]
    black_delta: Mapped[int | None]
    black_used: Mapped[int | None]
    deferred_to: Mapped[date | None]
    others: Mapped[str | None]  # JSON: the same for each further player


class Seat(Base):
    """A player whom a game's extras name."""

    __tablename__ = "seats"
    __table_args__ = ({"sqlite_with_rowid": False},)
    game_id: Mapped[int] = _key(ForeignKey("games.id", ondelete="CASCADE"))
    player_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False, index=True)
    spelling_id: Mapped[int | None]


class Shift(Base):
    """A move that belongs to no game: an adjustment, a period's rounding, a first rating."""

    __tablename__ = "shifts"
    pool_id: Mapped[int] = _key()
    period: Mapped[date] = _key()
    position: Mapped[int] = _key()
    player_id: Mapped[int] = mapped_column(index=True)
    day: Mapped[date]
    kind: Mapped[ShiftKind]
    games: Mapped[int]
    before: Mapped[int | None]
    after: Mapped[int | None]
    adjustment_id: Mapped[int | None]
    listed_games: Mapped[int | None]


class PlayerAtPeriodEnd(Base):
    __abstract__ = True
    rating: Mapped[int | None]
    change: Mapped[int]
    games: Mapped[int]
    period_games: Mapped[int]
    peak: Mapped[int]
    losses: Mapped[int]
    draws: Mapped[int]
    wins: Mapped[int]
    last_played: Mapped[date | None]
    opening: Mapped[int | None]
    carry: Mapped[str | None]


class Snapshot(PlayerAtPeriodEnd):
    """Kept only for the periods in which the player was active."""

    __tablename__ = "snapshots"
    __table_args__ = (Index(None, "player_id", "pool_id", "period"), {"sqlite_with_rowid": False})
    pool_id: Mapped[int] = _key()
    period: Mapped[date] = _key()
    player_id: Mapped[int] = _key()


class Rating(PlayerAtPeriodEnd):
    """Each player's latest snapshot or, with no period, their opening rating."""

    __tablename__ = "ratings"
    __table_args__ = (Index(None, "pool_id", "rating"), {"sqlite_with_rowid": False})
    pool_id: Mapped[int] = _key()
    player_id: Mapped[int] = _key()
    period: Mapped[date | None]


class Period(Base):
    __tablename__ = "periods"
    pool_id: Mapped[int] = _key()
    period: Mapped[date] = _key()
    games: Mapped[int]
    players: Mapped[int]


class EventSpan(Base):
    """An event's stated dates, widened to hold its games."""

    __tablename__ = "event_spans"
    event_id: Mapped[int] = _key(ForeignKey("events.id", ondelete="CASCADE"))
    first_day: Mapped[date | None]
    last_day: Mapped[date | None]
    games: Mapped[int]


FACTS = {model.__tablename__: model for model in Fact.__subclasses__()}
DERIVED = (GameChange, Shift, Snapshot, Rating, Period, EventSpan, Seat)
