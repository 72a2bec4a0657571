"""Rating lists with a date: "after this day's games, these were the ratings"."""

from collections.abc import Mapping
from datetime import date
from itertools import islice

from sqlalchemy import func, select

from ledger.core.messages import Message
from ledger.core.outcome import RATED
from ledger.core.questions import AFTER_GAMES, BEFORE_GAMES, Answers, Question
from ledger.journal.change import Change, EditKind
from ledger.journal.edits import past_edits
from ledger.rating import model
from ledger.store.bulk import among, read_rows
from ledger.store.models import Adjustment, Edit, Game, Opening, Seat
from ledger.store.pools import given_openings, today

_MOST_COMPARED = 200


def set_listed(change: Change, day: date, figures: Mapping[int, model.Opening]) -> set[int]:
    """Record each rating and count of games for that day. Returns whom it changed."""
    of_day = Adjustment.pool_id == change.pool.id, Adjustment.day == day
    stored = change.rows(Adjustment, *of_day, Adjustment.rating.is_not(None))
    columns = (stored[name] for name in ("id", "player_id", "rating", "games"))
    was = {
        player: (row, (rating, games)) for row, player, rating, games in zip(*columns, strict=True)
    }
    new = {
        player: each
        for player, each in figures.items()
        if each.rating is not None and (player not in was or was[player][1] != each[:2])
    }
    change.delete(Adjustment, [was[player][0] for player in new.keys() & was.keys()])
    shared = {"pool_id": change.pool.id, "day": day, "points": 0}
    change.insert_rows(
        Adjustment,
        [shared | {"player_id": p, "rating": e.rating, "games": e.games} for p, e in new.items()],
    )
    return set(new)


def day_by_counts(change: Change, counts: Mapping[int, int], answers: Answers) -> date | None:
    """An undated list whose counts are those of the ledger's games may hold those games already.

    Returns the day of the latest game, if the organiser says that it does.
    """
    counts = dict(islice(counts.items(), _MOST_COMPARED))
    played = dict.fromkeys(counts, 0)
    rated = Game.pool_id + 0 == change.pool.id, Game.outcome.in_(RATED), ~Game.void
    for side in (Game.white_id, Game.black_id, Seat.player_id):
        games = Game.__table__.join(Seat) if side is Seat.player_id else Game.__table__
        query = (
            select(side, func.count())
            .select_from(games)
            .where(among(side, counts), *rated)
            .group_by(side)
        )
        for player, count in read_rows(change.connection, query):
            played[player] += count
    matching = sum(played[player] == count for player, count in counts.items())
    if matching < 2 or 2 * matching <= sum(map(bool, played.values())):
        return None
    day = today(change.connection, change.pool)
    choices = {
        AFTER_GAMES: Message("players.list_after", day=day),
        BEFORE_GAMES: Message("players.list_before"),
    }
    question = Question(
        "list-date@counts", Message("players.counts_match", count=matching), choices
    )
    return day if answers.to(question) == AFTER_GAMES else None


def date_matching_list(change: Change, players: set[int], answers: Answers) -> None:
    """After an import of these players' games: date their list, if it holds those games."""
    given = given_openings(change.connection, change.pool, Opening.games > 0)
    counts = {player: given[player].games or 0 for player in sorted(given.keys() & players)}
    if not (day := counts and day_by_counts(change, counts, answers)):
        return
    of_pool = Opening.pool_id == change.pool.id, Opening.import_id.is_(None)
    theirs = set(change.ids(Opening, *of_pool, among(Opening.player_id, counts)))
    inserted = Edit.table_name == Opening.__tablename__, Edit.kind == EditKind.INSERT
    lists = [
        e.ids for e in past_edits(change.connection, *inserted) if not theirs.isdisjoint(e.ids)
    ]
    rows = change.ids(Opening, among(Opening.id, theirs.union(*lists)), Opening.rating.is_not(None))
    set_listed(change, day, given_openings(change.connection, change.pool, among(Opening.id, rows)))
    change.update(Opening, rows, rating=None, games=None)
    change.details.append(Message("players.list_dated", day=day))
