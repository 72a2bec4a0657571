"""Rows that a file has twice: a night pasted again, or each game written from both sides."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from datetime import date
from itertools import chain

from ledger.core.errors import BadRows, Problem
from ledger.core.messages import Message
from ledger.core.questions import NEW, SAME, Question
from ledger.intake.asking import Asker, answer_each
from ledger.intake.comparing import pair_off, players, result, was_played
from ledger.intake.sources.rows import FileRows, Row, picked

Twins = dict[int, int]  # by a row, the row that it repeats

_LONGEST_NIGHT = 500


def is_written_from_both_sides(ask: Asker) -> bool | None:
    """Asks if every game of the file stands once from each side. None if it does not."""
    file = ask.file
    twins: Twins = {}
    for day in file.days:
        mirrored, unmatched = _mirrored(file.rows(file.days[day]))
        if unmatched:
            return None
        twins |= mirrored
    if len(twins) < 2:
        return None
    text = Message("sources.both_sides", file=file.file_name)
    return ask.answers.to(_question(file, f"sides@{file.file_name}", text, twins)) == SAME


def second_sides(file: FileRows) -> set[int]:
    """The rows to drop from such a file. Two sides of a game that disagree are a bad row."""
    dropped: set[int] = set()
    problems = []
    for indices in file.days.values():
        twins, unmatched = _mirrored(file.rows(indices))
        dropped.update(twins)
        first: dict[object, int] = {}
        for index, row in unmatched.items():
            if (other := first.setdefault(players(row), index)) != index:
                message = Message("sources.sides_disagree", other=file.described(other))
                problems.append(Problem(file.place(index), message))
    if problems:
        raise BadRows(problems)
    return dropped


def _mirrored(rows: Mapping[int, Row]) -> tuple[Twins, dict[int, Row]]:
    """Each second side with its first, and the played games that have no other side."""
    games = {n: row for n, row in rows.items() if row.white and row.black}
    one_way = {n: row for n, row in games.items() if str(row.white) < str(row.black)}
    other_way = {n: row for n, row in games.items() if n not in one_way}
    pairs = pair_off(one_way, other_way, [lambda row: (result(row), row.round, row.time)])
    paired = {*pairs, *pairs.values()}
    unmatched = {n: row for n, row in games.items() if n not in paired and was_played(row)}
    return {max(pair): min(pair) for pair in pairs.items()}, unmatched


def repeated_rows(
    ask: Asker, added: Sequence[int], nights: Collection[Sequence[int]], is_typed: bool
) -> Twins:
    """The added rows that the organiser says are repeats.

    `nights` are the rows of each earlier night of an undated file.
    """
    file = ask.file
    is_new: Container[int] = added if isinstance(added, range) else set(added)
    days = set(picked(file.read_days, added))
    same: Twins = {}
    found = chain(
        _pasted_in_log(file, added, is_new, nights) if nights and added else (),
        *(_within_day(file, day, is_new) for day in file.days if day in days),
    )
    settled: set[int] = set()
    for text, twins in _typed_twice(file) if is_typed else found:
        twins = {n: first for n, first in sorted(twins.items()) if n not in settled}
        if twins:
            whole = _question(file, f"block@{file.place(min(twins))}", text, twins)
            answers = answer_each(ask.answers, whole, [f"twice@{file.place(n)}" for n in twins])
            settled.update(twins)
            same |= {
                n: twins[n] for n, answer in zip(twins, answers, strict=True) if answer == SAME
            }
    return same


def _typed_twice(file: FileRows) -> Iterator[tuple[str, Twins]]:
    first: dict[Row, int] = {}
    for index, row in file.rows(range(len(file))).items():
        if first.setdefault(row, index) != index:
            yield Message("sources.typed_twice"), {index: first[row]}


def _within_day(
    file: FileRows, day: date | None, is_new: Container[int]
) -> Iterator[tuple[str, Twins]]:
    indices = file.days[day]
    if day is None:
        indices = [index for index in indices if index in is_new]
    whites = picked(file.games.white, indices)
    # Nearly every day is ruled out here, without a step for each row.
    if whites.count(whites[0]) == 1 and "time" in file.lacks:
        return
    first_white = [n for n, white in zip(indices, whites, strict=True) if white is whites[0]]
    opening = list(file.rows(first_white).values())
    if opening.count(opening[0]) == 1 and "time" in file.lacks:
        return
    rows = file.rows(indices)
    alike: dict[Row, list[int]] = defaultdict(list)
    for index, row in rows.items():
        alike[row].append(index)
    if copies := _copies(list(rows.values()), sum(index not in is_new for index in indices)):
        twins: Twins = {}
        for group in alike.values():
            twins |= _surplus(group, len(group) // copies or 1, is_new)
        yield Message("sources.pasted"), twins
    for row, group in alike.items():
        if row.time is not None and was_played(row):
            yield Message("sources.same_time"), _surplus(group, 1, is_new)


def _surplus(alike: Sequence[int], games: int, is_new: Container[int]) -> Twins:
    """The new ones of these equal rows that are left over, if they are only so many games."""
    ordered = sorted(alike, key=is_new.__contains__)
    return {n: ordered[at % games] for at, n in enumerate(ordered) if at >= games and n in is_new}


def _copies(rows: list[Row], known: int) -> int:
    """How many times a day stands in its rows, or 0. The last version had `known` of them."""
    for size in (known, *(len(rows) // n for n in range(5, 1, -1) if len(rows) % n == 0)):
        copies = len(rows) // size if size else 0
        block = rows[:size]
        if _are_several(block) and rows[size : 2 * size] == block:
            return next((n for n in range(copies, 1, -1) if rows[: n * size] == block * n), 0)
    # In a sorted sheet the copies are interleaved, which a few rematches could be by chance.
    counts = Counter(filter(was_played, rows))
    copies = min(counts.values(), default=0)
    is_even = copies > 1 and all(count % copies == 0 for count in counts.values())
    return copies if is_even and len(counts) > 2 and len(set(map(players, counts))) > 1 else 0


def _pasted_in_log(
    file: FileRows, added: Sequence[int], is_new: Container[int], nights: Collection[Sequence[int]]
) -> Iterator[tuple[str, Twins]]:
    """In an undated file: new rows that repeat those just beside them, or an earlier night's."""
    text, rows = Message("sources.pasted"), file.rows(range(len(file)))
    places: dict[Row, list[int]] = defaultdict(list)
    for index in range(max(0, added[0] - _LONGEST_NIGHT), len(rows)):
        places[rows[index]].append(index)
    stretches = set()  # each a period, and the first and last row of a stretch that repeats so
    for index in added[:_LONGEST_NIGHT]:
        for other in places[rows[index]]:
            size, first = abs(index - other), min(index, other)
            if 1 < size <= _LONGEST_NIGHT:
                last = first
                while rows.get(first - 1) == rows[first - 1 + size]:
                    first -= 1
                while rows.get(last + 1 + size) == rows[last + 1]:
                    last += 1
                stretches.add((size, first, last + size))
    for size, first, last in sorted(stretches, reverse=True):
        if last + 1 - first >= 2 * size and _are_several([rows[first + n] for n in range(size)]):
            columns = (range(start, last + 1, size) for start in range(first, first + size))
            yield text, {n: m for each in columns for n, m in _surplus(each, 1, is_new).items()}
    new = [rows[index] for index in added]
    for night in nights:
        block = [rows[index] for index in night]
        for start in range(len(new)) if _are_several(block) else ():
            if new[start] == block[0] and new[start : start + len(block)] == block:
                yield text, dict(zip(added[start:], night, strict=False))


def _are_several(rows: Sequence[Row]) -> bool:
    return len(set(filter(was_played, rows))) > 1


def _question(file: FileRows, key: str, text: str, twins: Twins) -> Question:
    rows = [(file.described(first), file.described(n)) for n, first in sorted(twins.items())]
    choices = {SAME: Message("sources.count_once"), NEW: Message("sources.further")}
    return Question(key, text, choices, (Message("sources.first"), Message("sources.again")), rows)
