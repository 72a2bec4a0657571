"""Headings of the teams for which the players of a league card play, and of their colours."""

import re
from collections.abc import Sequence

from ledger.formats.columns.headers import (
    COLOUR_WORDS,
    LEAGUE_TEAM_WORDS,
    TEAM_WORDS,
    Headings,
    matching,
    sided_heading,
)
from ledger.formats.columns.keys import Key, Role, Sides

_TEAMS = Role.WHITE_TEAM, Role.BLACK_TEAM
_COLOURS = Role.WHITE_COLOUR, Role.BLACK_COLOUR
_IN_ORDER = {Sides.HOME_AWAY, Sides.NUMBERS, Sides.LETTERS}  # the first side is the same in each


def team_columns(keys: Sequence[str], found: Headings) -> dict[Key, int]:
    """The two teams beside the players. A player's club is a team only beside a board."""
    free = [key if at not in found.columns.values() else "" for at, key in enumerate(keys)]
    has_board = Role.BOARD in found.columns
    named: dict[tuple[Sides, int], int] = {}
    for at, key in enumerate(free):
        heading = sided_heading(key)
        is_team = heading and (heading.rank == 2 or key.isalpha()) and heading.detail == "name"
        if heading and is_team and (has_board or re.search(LEAGUE_TEAM_WORDS, key)):
            named.setdefault((heading.family, heading.side), at)
    twice = matching(free, TEAM_WORDS if has_board else LEAGUE_TEAM_WORDS)
    if len(twice) == 1:
        named.setdefault((Sides.OPPONENTS, 0), twice[0])
    for family in (found.sides, *(sorted(_IN_ORDER) if found.sides in _IN_ORDER else ())):
        if family and (family, 0) in named and (family, 1) in named:
            return {role: named[family, side] for side, role in enumerate(_TEAMS)}
    if len(twice) != 2:
        return {}
    is_reversed = found.columns[Role.BLACK] < found.columns[Role.WHITE]
    return dict(zip(_TEAMS, sorted(twice, reverse=is_reversed), strict=True))


def colour_column(keys: Sequence[str]) -> dict[Key, int]:
    """A heading that names no side is the first side's."""
    for at, key in enumerate(keys):
        rest = re.sub(f"^(?:{COLOUR_WORDS})|(?:{COLOUR_WORDS})$", "", key)
        heading = sided_heading(f"p{rest}" if rest.isdigit() else rest)
        if rest != key and (heading or not rest):
            return {_COLOURS[heading.side if heading else 0]: at}
    return {}
