"""A match that is written set by set: 11-9 7-11 11-4."""

import re

from ledger.core.score import Score
from ledger.formats.values.cells import folded

_SET = re.compile(
    r"(?P<bracket>[(\[])?(?P<first>\d{1,3}) ?[-:/] ?(?P<second>\d{1,3})(?(bracket)[)\]])"
    r"(?: ?\(\d\d?\))?"  # the loser's points in a tie-break, as in 7-6(4)
    r"(?:[ ,;|]+|(?=[(\[])|(?<=[)\]])|$)"
)
_TALLY_AND_SETS = re.compile(r"(\d) ?[-:] ?(\d) ?\(([^()]+)\)")
_MATCH_TIE_BREAK = 10  # points; played in place of a last set


def read_sets(text: str) -> Score | None:
    """Two or more sets, perhaps in brackets after their tally; None for any other text."""
    plain = folded(text)
    if tallied := _TALLY_AND_SETS.fullmatch(plain):
        score = read_sets(tallied[3])
        return score if score and score.points == (int(tallied[1]), int(tallied[2])) else None
    sets: list[tuple[int, int]] = []
    at = 0
    while found := _SET.match(plain, at):
        at, pair = found.end(), (int(found["first"]), int(found["second"]))
        if not (found["bracket"] and _is_tie_break(pair, sets)):
            sets.append(pair)
    if at < len(plain) or len(sets) < 2:
        return None
    while len(sets) > 1 and sets[-1] == (0, 0):
        sets.pop()  # a form's boxes for the sets that were not needed
    return Score.of_sets(sets)


def decide_nothing(score: Score) -> bool:
    """Whether these are sets of which each side won as many, or of which one has no winner."""
    return bool(score.sets) and any(a == b for a, b in (score.points, *score.sets))


def _is_tie_break(pair: tuple[int, int], before: list[tuple[int, int]]) -> bool:
    """Whether points in brackets tell how the set before ended, as in 7-6 (7-4)."""
    if not before or abs(before[-1][0] - before[-1][1]) != 1:
        return False
    is_level = 2 * sum(a > b for a, b in before) == len(before)
    return not (is_level and max(pair) >= _MATCH_TIE_BREAK)
