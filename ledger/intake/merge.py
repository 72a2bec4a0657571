"""The merge: from the rows that a source remembers and those of its next version, to a plan."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from ledger.intake.comparing import pair_off, players, result
from ledger.intake.rows import Row
from ledger.outcome import Outcome
from ledger.store.models import RowState

# Ever less alike. The pairing decides only whether a game keeps its ID, never which are rated.
_SAME_DAY: list[Callable[[Row], Hashable]] = [
    lambda row: (row.day, result(row)),
    lambda row: (row.day, players(row)),
]
_ONE_NAME: list[Callable[[Row], Hashable]] = [
    lambda row: (row.day, row.white, row.outcome),
    lambda row: (row.day, row.black, row.outcome),
]


class Held(NamedTuple):
    """A row that a source remembers, and the game that it stands for."""

    row: Row
    game: int
    state: RowState = RowState.LISTED


@dataclass
class Plan:
    """The keys and `added` are the indices of the file's rows."""

    unchanged: dict[int, Held] = field(default_factory=dict)
    corrected: dict[int, Held] = field(default_factory=dict)
    added: Sequence[int] = ()
    missing: list[Held] = field(default_factory=list)
    scrolled: list[Held] = field(default_factory=list)  # whole days gone from the start
    aside: list[Held] = field(default_factory=list)  # not in the last version, nor in this
    dropped: list[Held] = field(default_factory=list)  # repeats, whose games other rows hold
    # Of the added rows: those that were once withdrawn, and edited copies of a row pasted twice.
    returning: dict[int, Held] = field(default_factory=dict)
    doubtful: dict[int, Held] = field(default_factory=dict)


def merge(
    last: Sequence[Held],
    file: Mapping[int, Row],
    *,
    last_day: date = date.max,
    scrolled_before: date = date.min,
) -> Plan:
    """Days that both have alike may be left out of `last` and `file`.

    `last_day` is the source's latest. Its days before `scrolled_before` are not missing.
    """
    plan, new = Plan(), dict(file)
    listed, kept, withdrawn = (
        {n: held.row for n, held in enumerate(last) if held.state is state} for state in RowState
    )

    def settle(pairs: Mapping[int, int], into: dict[int, Held]) -> None:
        for index, number in pairs.items():
            into[index] = last[number]
            del new[index]
            for rows in (listed, kept, withdrawn):
                rows.pop(number, None)

    same = _in_order(kept | listed, new)
    # A log with no dates has only its order to tell a row from next week's rematch.
    is_log = not any(row.day for row in file.values()) and 2 * len(same) > len(listed)
    if is_log:
        same = _without_lone_repeats(same, last)
    settle(same, plan.unchanged)
    if not is_log:
        settle(pair_off(new, listed, [tuple]), plan.unchanged)
        settle(pair_off(new, kept, [tuple]), plan.unchanged)
        settle(pair_off(new, withdrawn, [tuple]), plan.returning)

    # Of the rows of a game that was pasted twice, one is enough.
    spare, games = {}, {held.game for held in plan.unchanged.values()}
    for number in list(listed):
        if last[number].game in games:
            spare[number] = listed.pop(number)
        games.add(last[number].game)

    scrolled: set[date | None] = set()
    if is_log:
        edited = _in_place(listed, new, same)
        settle({n: old for n, old in edited.items() if new[n] == listed[old]}, plan.unchanged)
        settle({n: old for n, old in edited.items() if n in new}, plan.corrected)
    else:
        settle(pair_off(new, listed, _SAME_DAY), plan.corrected)
        settle(
            pair_off(new, {n: row for n, row in kept.items() if row.day}, _SAME_DAY), plan.corrected
        )
        plan.doubtful = {index: last[n] for index, n in pair_off(new, spare, _SAME_DAY).items()}
        scrolled = _scrolled_days(listed, new, scrolled_before, last_day)
        alike = pair_off(
            {index: row for index, row in new.items() if index not in plan.doubtful},
            {number: row for number, row in listed.items() if row.day not in scrolled},
            [*_ONE_NAME, result, players],
            lambda row, was: _may_have_become(row, was, last_day),
        )
        settle(alike, plan.corrected)
    plan.added = sorted([*new, *plan.returning])
    for number, row in listed.items():
        (plan.scrolled if row.day in scrolled else plan.missing).append(last[number])
    plan.aside = [last[number] for number in (*kept, *withdrawn)]
    plan.dropped = [last[number] for number in spare]
    return plan


def _in_order(old: Mapping[int, Row], new: Mapping[int, Row]) -> dict[int, int]:
    """Equal rows that keep their order within a day. It tells which of two rematches changed."""
    days: dict[date | None, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, rows in enumerate((old, new)):
        for number, row in rows.items():
            days[row.day][side].append(number)
    codes: dict[Row, int] = {}
    same: dict[int, int] = {}
    for numbers, indices in days.values():
        before = [codes.setdefault(old[n], len(codes)) for n in numbers]
        after = [codes.setdefault(new[index], len(codes)) for index in indices]
        for was, now, size in _matching_blocks(before, after):
            same.update(zip(indices[now : now + size], numbers[was : was + size], strict=True))
    return same


def _matching_blocks(before: list[int], after: list[int]) -> Iterable[Iterable[int]]:
    if len(before) < 2000:
        # It keeps runs whole, as a person edits them, but its time grows as their square.
        return SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    from rapidfuzz.distance import Levenshtein

    blocks = Levenshtein.opcodes(before, after, score_hint=8).as_matching_blocks()
    return [(block.a, block.b, block.size) for block in blocks]


def _without_lone_repeats(same: dict[int, int], last: Sequence[Held]) -> dict[int, int]:
    """A pasted night stays or goes as a block: one row that is like one of its rows is new."""
    first = {last[number].game: index for index, number in reversed(same.items())}
    repeats = {index for index, number in same.items() if first[last[number].game] != index}
    return {
        index: number
        for index, number in same.items()
        if index not in repeats or index - 1 in repeats or index + 1 in repeats
    }


def _in_place(old: dict[int, Row], new: dict[int, Row], same: Mapping[int, int]) -> dict[int, int]:
    """A log's edited rows: those that stand where rows that have gone used to."""
    gaps: dict[int, tuple[dict[int, Row], dict[int, Row]]] = defaultdict(lambda: ({}, {}))
    for side, (rows, anchors) in enumerate(((new, sorted(same)), (old, sorted(same.values())))):
        for number, row in rows.items():
            gaps[bisect(anchors, number)][side][number] = row
    edited: dict[int, int] = {}
    for position, (come, gone) in gaps.items():
        keys = [tuple, *_SAME_DAY, *_ONE_NAME]
        if position < len(same):
            edited |= pair_off(come, gone, [*keys, lambda row: None])
        else:  # new games follow at the end
            edited |= pair_off(dict(islice(come.items(), len(gone))), gone, keys)
    return edited


def _scrolled_days(
    listed: Mapping[int, Row], new: Mapping[int, Row], before: date, last_day: date
) -> set[date | None]:
    """A day whose pairings come back on another past date was misdated, and has not scrolled."""
    early: dict[date | None, Counter[Hashable]] = defaultdict(Counter)
    past: dict[date | None, Counter[Hashable]] = defaultdict(Counter)
    for rows, days, limit in ((listed, early, before), (new, past, last_day)):
        for row in rows.values():
            if row.day and (row.day < limit or (days is past and row.day == limit)):
                days[row.day][players(row)] += 1
    return {
        day
        for day, pairings in early.items()
        if not any(
            2 * (pairings & other).total() > (pairings | other).total() for other in past.values()
        )
    }


def _may_have_become(row: Row, was: Row, last_day: date) -> bool:
    """On a new day and with another result, it is the same two players' next game."""
    is_new_day = row.day is not None and row.day > last_day
    return not is_new_day or was.outcome is Outcome.PENDING or result(row) == result(was)
