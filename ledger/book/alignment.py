"""In a copy of a file, finding the games whose rows have had a cell changed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise

from ledger.book.matching import MOST_TRIED, Matcher, Who, may_be_one_game
from ledger.outcome import Status

_BEYOND_CHANCE = 3  # different results, repeated in the same order


def align(matcher: Matcher, games: Sequence[int]) -> None:
    """`games` are those that earlier copies brought, in order of entry."""
    gone = set(games) - matcher.taken - matcher.stored.void
    _by_position(matcher, gone)
    _by_likeness(matcher, gone, min(matcher.taken.intersection(games)))
    # Matching identical rows first can hand a game to the wrong one of several rematches.
    own = set(games)
    rows = [
        row
        for row in range(len(matcher.rows))
        if row not in matcher.game_of or matcher.game_of[row] in own
    ]
    if not _line_up(matcher, rows, games):
        for meetings in _changed_meetings(matcher):
            _line_up(matcher, meetings, sorted(map(matcher.game_of.__getitem__, meetings)))


def may_stand_for(matcher: Matcher, row: int, game: int) -> bool:
    if row in matcher.game_of or game in matcher.taken:
        return matcher.game_of.get(row) == game
    return _differ_in_one_cell(matcher, row, game)


def is_edited_throughout(matcher: Matcher, pairs: Mapping[int, int]) -> bool:
    """Whether these rows may be their games, though too few match to show a copy."""
    if not all(may_stand_for(matcher, row, game) for row, game in pairs.items()):
        return False
    if not matcher.taken.isdisjoint(pairs.values()):
        return True
    current = matcher.stored.current
    changed_names: set[Who] = set()
    results = set()
    for row, game in pairs.items():
        own = matcher.rows[row]
        if not may_be_one_game(own, current[game]):
            return False
        changed_names |= matcher.pair(own) ^ matcher.pair(current[game])
        if own.outcome.status is Status.PLAYED:
            results.add((own.white, own.black, own.outcome))
    # One name for another at most: a simul's next file also differs only in the opponents.
    return len(changed_names) <= 2 and len(results) >= _BEYOND_CHANCE


def _by_position(matcher: Matcher, gone: set[int]) -> None:
    """A row that stands where a game's row used to."""
    game_of, free = matcher.game_of, matcher.free_rows() if gone else []
    for step, rows in ((1, free), (-1, free[::-1])):
        for row in rows:
            if row not in game_of and row - step in game_of:
                game = game_of[row - step] + step
                if game in gone and _differ_in_one_cell(matcher, row, game):
                    matcher.match(row, game)
                    gone.remove(game)


def _by_likeness(matcher: Matcher, gone: set[int], first: int) -> None:
    """In a sorted copy, a row that moved elsewhere when its cell was changed.

    Games ahead of the `first` that the copy holds are left alone: a file of the last few weeks
    sheds those, and its new rows may be their rematches.
    """
    games_of: dict[Who, list[int]] = defaultdict(list)
    for game in sorted(game for game in gone if game > first):
        for who in matcher.pair(matcher.stored.current[game]):
            games_of[who].append(game)
    for row in matcher.free_rows() if games_of else ():
        players = matcher.pair(matcher.rows[row])
        near = {game for who in players for game in games_of[who][:MOST_TRIED]}
        for game in sorted(near - matcher.taken):
            if _differ_in_one_cell(matcher, row, game):
                matcher.match(row, game)
                break


def _changed_meetings(matcher: Matcher) -> list[list[int]]:
    """The rows of each two players on one day, where there are several and one has changed."""
    current = matcher.stored.current
    meetings: dict[tuple[date | None, frozenset[Who]], list[int]] = defaultdict(list)
    days = {current[matcher.game_of[row]].day for row in matcher.reworded}
    for row, game in matcher.game_of.items() if days else ():
        if current[game].day in days:
            meetings[current[game].day, matcher.pair(current[game])].append(row)
    return [
        sorted(rows)
        for rows in meetings.values()
        if len(rows) > 1 and not matcher.reworded.isdisjoint(rows)
    ]


def _line_up(matcher: Matcher, rows: Sequence[int], games: Sequence[int]) -> bool:
    """Pair the rows with the games in order, unless that supposes more edits than at present.

    Returns whether they are now in order.
    """
    present = list(map(matcher.game_of.get, rows))
    size = min(len(rows), len(games))
    if present[:size] == list(games[:size]):
        return True
    # Changed cells, deleted rows and moved rows; less the games that lining up would leave over.
    edits = (
        len(matcher.reworded.intersection(rows))
        + len(set(games[:size]) - matcher.taken)
        - len(matcher.taken.intersection(games[size:]))
        + sum(one > following for one, following in pairwise(filter(None, present)))
    )
    changed = set()
    for row, game in zip(rows, games, strict=False):
        if matcher.rows[row] not in matcher.stored.all_versions(game):
            changed.add(row)
            is_kept = matcher.game_of.get(row) == game
            may_move = game not in matcher.stored.void and _differ_in_one_cell(matcher, row, game)
            if len(changed) > edits or not (is_kept or may_move):
                return False
    matcher.release(row for row in rows if row in matcher.game_of)
    for row, game in zip(rows, games, strict=False):
        matcher.match(row, game)
    matcher.reworded -= set(rows) - changed
    return True


def _differ_in_one_cell(matcher: Matcher, row: int, game: int) -> bool:
    own = matcher.rows[row]
    for version in matcher.stored.all_versions(game):
        # Reversed colours are a change too, or a return game would pass for a corrected date.
        is_reversed = matcher.knows_colours(row, game) and matcher.is_swapped(own, version)
        agreements = (
            own.day == version.day,
            matcher.pair(own) == matcher.pair(version),
            matcher.facing(own, version) is version.outcome and not is_reversed,
            may_be_one_game(own, version),
        )
        if matcher.pair(own) & matcher.pair(version) - {None} and agreements.count(False) <= 1:
            return True
    return False
