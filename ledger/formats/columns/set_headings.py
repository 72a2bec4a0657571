"""Headings of a column for each set, or for each side's points in each set."""

import re
from collections.abc import Sequence

from ledger.formats.columns.contents import Contents, Kind
from ledger.formats.columns.headers import SCORE_WORDS, sided_heading
from ledger.formats.columns.keys import Holds, Key, Part, Sides, other_side
from ledger.formats.grid.rows import filled
from ledger.formats.values.results import find_result

_WORDS = "set|game|satz|manche|manga|juego|jogo|frame"
_SET = re.compile(
    rf"(?:{_WORDS})(?P<number>[1-9])|(?P<ordinal>[1-9])(?:st|nd|rd|th|[º°]|er?)?(?:{_WORDS})"
    r"|(?:^[gs]|(?<=[12ab])[gs]|^(?=[wl].$).)(?P<short>[1-9])"
)


def set_columns(keys: Sequence[str], sides: Sides, below: Contents | None) -> dict[Key, int]:
    """Empty unless there are two sets or more."""
    found: dict[Part, int] = {}
    for at, key in enumerate(keys):
        if part := _part(key, sides):
            found.setdefault(part, at)
    whole: dict[Key, int] = {part: at for part, at in found.items() if part.holds is Holds.SET}
    if below:
        # Under "Game 1" and "Game 2", results of chess are two games and no match.
        cells = [cell for at in whole.values() for cell in filled(below.column(at))]
        is_chess = bool(cells) and all(map(find_result, cells))
        if is_chess or any(below.kind(at) in (Kind.NUMBER, Kind.TEXT) for at in whole.values()):
            whole = {}
    halves: dict[Key, int] = {
        part: at
        for part, at in found.items()
        if part.holds is Holds.SET_POINTS and other_side(part) in found
    }
    return halves if len(halves) > 2 else whole if len(whole) > 1 else {}


def _part(key: str, sides: Sides) -> Part | None:
    found = _SET.search(key)
    if not found:
        return None
    number = int(found[found.lastgroup or 0]) - 1
    rest = re.sub(f"^(?:{SCORE_WORDS})|(?:{SCORE_WORDS}|result)$", "", key.replace(found[0], "", 1))
    if key[0] in "wl" and len(key) == 2:
        rest = key[0]
    if not rest:
        return Part(Holds.SET, 0, number)
    rest = {"w": "winner", "l": "loser", "1": "p1", "2": "p2"}.get(rest, rest)
    heading = sided_heading(rest)
    if heading and heading.family in (sides, Sides.NUMBERS, Sides.LETTERS):
        return Part(Holds.SET_POINTS, heading.side, number)
    return None
