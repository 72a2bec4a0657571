"""Storing the rows that are new games. A first import brings a million, so it works by column."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import compress
from typing import Any

from ledger.core.memo import Memo
from ledger.core.messages import Message
from ledger.core.outcome import BYES, Outcome, Status
from ledger.intake.people.in_file import PeopleInFile
from ledger.intake.sources.rows import picked
from ledger.intake.summary import Tally
from ledger.journal.change import Change
from ledger.store.large_loads import claim_if_unused, large_load
from ledger.store.models import Game, Seat

_PROPER = frozenset(Outcome).difference(BYES)
_LARGE_LOAD = 10_000


def store_games(
    change: Change,
    pool_id: int,
    import_id: int,
    ids: range,
    rows: Sequence[int],
    in_file: PeopleInFile,
    event_of: Mapping[int, int | None],
    tally: Tally,
) -> None:
    games, count, today = in_file.games, len(rows), date.today()
    if not count:
        return
    is_future: Memo[date | None, bool] = Memo(lambda day: day is not None and day > today)
    people = [picked(side, rows) for side in (games.white, games.black)]
    white, black = (list(map(in_file.player_of.get, side)) for side in people)
    # In a first import, each player has one spelling, and it has their number.
    spellings = [white, black]
    spelling_of = {person: spelled.id for person, spelled in in_file.spelled.items()}
    if spelling_of != in_file.player_of:
        spellings = [list(map(spelling_of.get, side)) for side in people]
    days, outcomes = picked(games.day, rows), picked(games.outcome, rows)
    columns: dict[str, Sequence[Any]] = {
        "id": ids,
        "pool_id": [pool_id] * count,
        "played_on": days,
        "time": picked(games.time, rows),
        "event_id": list(map(event_of.get, rows)) if event_of else [None] * count,
        "round": picked(games.round, rows),
        "white_id": white,
        "black_id": black,
        "outcome": outcomes,
        "coloured": picked(games.coloured, rows),
        "void": [False] * count,
        "by_round": [None] * count,
        "postdated": list(map(is_future.__getitem__, days)),
        "import_id": [import_id] * count,
        "line": picked(games.line, rows),
        "white_spelling_id": spellings[0],
        "black_spelling_id": spellings[1],
        "extras": list(map(in_file.extras, rows)) if in_file.file.has_extras else [None] * count,
    }
    is_most = count >= _LARGE_LOAD and 3 * count > ids[-1]
    scattered = [
        Game.white_id,
        Game.black_id,
        Seat.player_id,
        *([Game.event_id] if event_of else []),
    ]
    change.progress(Message("imports.storing"), 0, count)
    if is_most:
        claim_if_unused(change.connection)
    with large_load(change.connection, *(scattered if is_most else [])):
        change.insert_columns(Game, columns)
    change.progress(Message("imports.storing"), count, count)

    tally.ids.append(ids)
    tally.outcomes.update(outcomes)
    if event_of:
        tally.events.update(compress(columns["event_id"], map(_PROPER.__contains__, outcomes)))
    if in_file.file.has_extras and not event_of:
        tally.has_loose_matches |= any(own and own.teams for own in picked(games.particulars, rows))
    tally.sides.append((white, black))
    for index in compress(rows, columns["postdated"]):
        if games.outcome[index].status is Status.PLAYED and (day := games.day[index]):
            tally.future.append((in_file.file.place(index), day))
