"""In a copy of a file, finding the games whose rows have had a cell changed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise

from ledger.book.matching import MOST_TRIED, Matcher, Who, may_be_one_game
from ledger.outcome import Outcome, Status

BEYOND_CHANCE = 3  # different results, all repeated


def align(matcher: Matcher, games: Sequence[int]) -> None:
    """`games` are those that earlier copies brought, in order of entry."""
    gone = set(games) - matcher.taken - matcher.stored.void
    if gone and matcher.free_rows():
        overlap = _Overlap(matcher, games)
        _by_position(matcher, gone, overlap)
        _by_likeness(matcher, gone, overlap)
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
    stored = matcher.stored.current[game]
    if stored.outcome is Outcome.PENDING and matcher.pair(stored) == matcher.pair(
        matcher.rows[row]
    ):
        return may_be_one_game(matcher.rows[row], stored)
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
        if current[game].outcome.status is Status.PLAYED:
            results.add((own.white, own.black, own.outcome))
    # One name for another at most: a simul's next file also differs only in the opponents.
    return len(changed_names) <= 2 and len(results) >= BEYOND_CHANCE


def respelled(matcher: Matcher, games: Sequence[int]) -> dict[int, int]:
    """By row, the games that it repeats but for a new name, where the old one has left the file."""
    current, free = matcher.stored.current, matcher.free_rows()
    present = {who for row in matcher.rows for who in matcher.pair(row)}
    lacking: dict[tuple[date | None, frozenset[Who]], list[int]] = defaultdict(list)
    for game in games:
        if game not in matcher.taken and len(kept := matcher.pair(current[game]) & present) == 1:
            lacking[current[game].day, kept].append(game)
    found = {}
    for row in free if lacking else ():
        own = matcher.rows[row]
        kept = frozenset(who for who in matcher.pair(own) if not isinstance(who, str))
        near = lacking.get((own.day, kept), [])
        like = (game for game in near[:MOST_TRIED] if _differ_in_one_cell(matcher, row, game))
        if match := next(like, None):
            found[row] = match
            near.remove(match)
    return found


def _by_position(matcher: Matcher, gone: set[int], overlap: "_Overlap") -> None:
    """A row that stands where a game's row used to."""
    game_of, free = matcher.game_of, matcher.free_rows()
    for step, rows in ((1, free), (-1, free[::-1])):
        for row in rows:
            if row not in game_of and row - step in game_of:
                game = game_of[row - step] + step
                is_like = game in gone and _differ_in_one_cell(matcher, row, game)
                if is_like and not overlap.is_too_late(row, game):
                    matcher.match(row, game)
                    gone.remove(game)


def _by_likeness(matcher: Matcher, gone: set[int], overlap: "_Overlap") -> None:
    """In a sorted copy, a row that moved elsewhere when its cell was changed."""
    games_of: dict[Who, list[int]] = defaultdict(list)
    for game in sorted(gone):
        for who in matcher.pair(matcher.stored.current[game]):
            games_of[who].append(game)
    for row in matcher.free_rows() if games_of else ():
        players = matcher.pair(matcher.rows[row])
        # The latest, as a file of the last few weeks has shed any number of earlier ones.
        near = {game for who in players for game in games_of[who][-MOST_TRIED:]}
        for game in sorted(near - matcher.taken):
            if _differ_in_one_cell(matcher, row, game) and not overlap.parts(row, game):
                matcher.match(row, game)
                break


class _Overlap:
    """The games that a file shares with its earlier copies."""

    def __init__(self, matcher: Matcher, games: Sequence[int]) -> None:
        self.rows, self.stored = matcher.rows, matcher.stored
        held = matcher.taken.intersection(games)
        self.first, self.last = min(held), max(held)
        days = {self.rows[row].day for row, game in matcher.game_of.items() if game in held}
        self.first_day = min(filter(None, days), default=date.min)
        self.last_day = max(filter(None, days), default=date.max)

    def is_too_late(self, row: int, game: int) -> bool:
        """A result that was known two copies ago was not played after the last copy's games."""
        stored, new = self.stored, self.rows[row].day
        known = stored.current[game]
        return (
            stored.source[game] < stored.source[self.last]
            and known.outcome is not Outcome.PENDING
            and bool(new and known.day and new > self.last_day >= known.day)
        )

    def parts(self, row: int, game: int) -> bool:
        """Whether a row that is like a game is likelier to be its rematch."""
        old, new = self.stored.current[game].day, self.rows[row].day
        if not (old and new) or old == new:
            return game < self.first and not (old and self.first_day <= old < self.last_day)
        if self.is_too_late(row, game):
            return True
        if self.first < game < self.last and self.first_day <= old <= self.last_day:
            return False
        # Overlapping files each have games of their own, at opposite ends.
        early, late = sorted((old, new))
        reaches_both = early <= self.first_day and late >= self.last_day
        return reaches_both and (early, late) != (self.first_day, self.last_day)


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
