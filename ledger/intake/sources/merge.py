"""The merge: from the rows that a source remembers and those of its next version, to a plan."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from ledger.core.outcome import Outcome
from ledger.intake.comparing import pair_off, players, result
from ledger.intake.sources.rows import Row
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
    # Of the added rows: those that were once withdrawn, and those that may be a pasted copy.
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
    settle(same, plan.unchanged)
    if not is_log:
        settle(pair_off(new, listed, [tuple]), plan.unchanged)
        settle(pair_off(new, kept, [tuple]), plan.unchanged)
        settle(pair_off(new, withdrawn, [tuple]), plan.returning)

    # Of the rows of a game that was pasted twice, one is enough.
    games = {held.game for held in plan.unchanged.values()}
    for number in list(listed):
        if last[number].game in games:
            plan.dropped.append(last[number])
            del listed[number]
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
        scrolled = _scrolled_days(listed, new, scrolled_before, last_day)
        # A row that repeats another may have been pasted, and that is asked about new rows.
        counts = Counter(file.values())
        alike = pair_off(
            {index: row for index, row in new.items() if counts[row] == 1},
            {number: row for number, row in listed.items() if row.day not in scrolled},
            [*_ONE_NAME, result, players],
            lambda row, was: _may_have_become(row, was, last_day),
        )
        settle(alike, plan.corrected)
    _doubt_repeats(plan, new)
    plan.added = sorted({*new, *plan.returning, *plan.doubtful})
    for number, row in listed.items():
        (plan.scrolled if row.day in scrolled else plan.missing).append(last[number])
    plan.aside = [last[number] for number in (*kept, *withdrawn)]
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


def _doubt_repeats(plan: Plan, new: Mapping[int, Row]) -> None:
    """Once a pasted night has been touched, what is left of the copy may be further games."""
    dropped = dict(enumerate(held.row for held in plan.dropped))
    plan.doubtful = {n: plan.dropped[old] for n, old in pair_off(new, dropped, _SAME_DAY).items()}
    days, games = {row.day for row in dropped.values()}, set()
    for index, held in sorted(plan.unchanged.items()) if days else ():
        if held.game in games and held.row.day in days:
            plan.doubtful[index] = plan.unchanged.pop(index)
        games.add(held.game)


def _in_place(old: dict[int, Row], new: dict[int, Row], same: Mapping[int, int]) -> dict[int, int]:
    """A log's edited rows: those that stand where rows that have gone used to."""
    gaps: dict[int, tuple[dict[int, Row], dict[int, Row]]] = defaultdict(lambda: ({}, {}))
    for side, (rows, anchors) in enumerate(((new, sorted(same)), (old, sorted(same.values())))):
        for number, row in rows.items():
            gaps[bisect(anchors, number)][side][number] = row
    edited: dict[int, int] = {}
    for position, (come, gone) in gaps.items():
        keys = [tuple, *_SAME_DAY, *_ONE_NAME]
        if position == len(same):  # new games follow at the end
            edited |= pair_off(dict(islice(come.items(), len(gone))), gone, keys)
        elif len(come) == len(gone):
            edited |= pair_off(come, gone, [*keys, lambda row: None])
        elif len(come) <= len(gone) + 1:
            edited |= pair_off(come, gone, keys)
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
